// Package scorer is the network of the ranking paper's Appendix E. It maps a
// program to a score, and learns from pairs of a better and a worse program.
//
// A program is given as the places of the ones in its one-hot productions.
package scorer

import (
	"math"
	"math/rand/v2"

	"pragrank/internal/nn"
)

const (
	width = 128
	rate  = 1e-3
)

// A Scorer is one network and its optimiser. It is for one goroutine at a time.
type Scorer struct {
	params          nn.Params
	layers          [4]nn.Dense
	tape, predictor *nn.Tape
	adam            *nn.Adam
	batch           [][]int32
}

// New returns an untrained network on the given number of inputs.
func New(inputs int, rng *rand.Rand) *Scorer { return sized(inputs, width, rng) }

func sized(inputs, width int, rng *rand.Rand) *Scorer {
	s := new(Scorer)
	sizes := []int{inputs, width, width, width, 1}
	for i := range s.layers {
		s.layers[i] = s.params.Dense(sizes[i], sizes[i+1], rng)
	}
	s.tape, s.predictor, s.adam = nn.NewTape(&s.params), nn.NewPredictor(&s.params), nn.NewAdam(&s.params, rate)
	return s
}

func (s *Scorer) forward(t *nn.Tape, programs [][]int32) nn.Tensor {
	t.Reset()
	x := t.SparseDense(s.layers[0], programs)
	for _, layer := range s.layers[1:] {
		x = t.Dense(layer, t.ReLU(x))
	}
	return x
}

// Step takes one step of Adam towards scoring each better[i] above worse[i].
// It returns the mean pairwise logistic loss before the step.
func (s *Scorer) Step(better, worse [][]int32) float64 {
	if len(better) != len(worse) || len(better) == 0 {
		panic("scorer: a step needs one or more whole pairs")
	}
	loss := s.loss(s.tape, better, worse)
	s.tape.Backward()
	s.adam.Step(s.tape.Grads)
	return loss
}

func (s *Scorer) loss(t *nn.Tape, better, worse [][]int32) float64 {
	s.batch = append(append(s.batch[:0], better...), worse...)
	scores, n := s.forward(t, s.batch), len(better)
	loss := 0.0
	for i := range n {
		// Beyond this margin the gradient is nothing, and would turn subnormal.
		margin := min(float64(scores.Value.Data[i]-scores.Value.Data[n+i]), 30)
		odds := math.Exp(margin)
		loss += math.Log1p(odds) - margin
		slope := float32(1 / (1 + odds) / float64(n))
		scores.Grad.Data[i], scores.Grad.Data[n+i] = -slope, slope
	}
	return loss / float64(n)
}

// Score sets dst[i] to the score of programs[i]. Higher is better.
func (s *Scorer) Score(programs [][]int32, dst []float64) {
	const chunk = 96 // rows whose activations stay in cache
	for lo := 0; lo < len(programs); lo += chunk {
		scores := s.forward(s.predictor, programs[lo:min(lo+chunk, len(programs))])
		for i, x := range scores.Value.Data {
			dst[lo+i] = float64(x)
		}
	}
}
