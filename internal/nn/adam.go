package nn

import (
	"math"

	"pragrank/internal/kernel"
)

// Adam is the optimiser of Kingma and Ba, with their decays and epsilon.
type Adam struct {
	Rate  float64 // may change between steps
	Clip  float64 // longer gradients are scaled to this norm; zero for no limit
	Decay float64 // each step shrinks the weights by Rate times this share

	// With the weights, these are all that resuming needs.
	Steps        int
	Mean, Square []float32

	params *Params
}

// NewAdam returns an optimiser of p.
func NewAdam(p *Params, rate float64) *Adam {
	return &Adam{Rate: rate, Mean: kernel.Floats(len(p.Values)), Square: kernel.Floats(len(p.Values)), params: p}
}

// Step moves the weights against grads, and clears grads.
func (a *Adam) Step(grads []float32) {
	scale := 1.0
	if a.Clip > 0 {
		scale = min(1, a.Clip/math.Sqrt(float64(kernel.Inner(grads, grads))))
	}
	a.Steps++
	steps := float64(a.Steps)
	root := math.Sqrt(1 - math.Pow(0.999, steps))
	rate := a.Rate * root / (1 - math.Pow(0.9, min(steps, 1000))) // further powers vanish, slowly
	kernel.Adam(a.params.Values, grads, a.Mean, a.Square,
		float32(scale), float32(rate), float32(1e-8*root), float32(1-a.Rate*a.Decay))
}
