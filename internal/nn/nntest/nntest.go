// Package nntest checks gradients against finite differences.
package nntest

import (
	"math"
	"testing"

	"pragrank/internal/nn"
)

// CheckGradients compares, for every weight in p, what Backward gives with the
// central difference of loss. That function computes on a tape that has been
// reset, and writes the loss's gradient into its last result.
func CheckGradients(t *testing.T, p *nn.Params, loss func(*nn.Tape) float64) {
	t.Helper()
	tape, probe := nn.NewTape(p), nn.NewTape(p)
	loss(tape)
	tape.Backward()
	slope := func(i int, step float32) float64 {
		defer func(w float32) { p.Values[i] = w }(p.Values[i])
		p.Values[i] += step
		probe.Reset()
		above := loss(probe)
		p.Values[i] -= 2 * step
		probe.Reset()
		return (above - loss(probe)) / float64(2*step)
	}
	largest := 0.0
	for i, g := range tape.Grads {
		got := float64(g)
		largest = max(largest, math.Abs(got))
		agrees := func(want float64) bool { return math.Abs(got-want) <= 1e-3+0.01*math.Abs(want) }
		// A long step drowns rounding; a short one stays clear of a ReLU's corner.
		if want := slope(i, 1e-2); !agrees(want) && !agrees(slope(i, 1e-3)) && !agrees(slope(i, 2e-4)) {
			t.Fatalf("gradient of weight %d = %v, finite differences give %v", i, got, want)
		}
	}
	if largest < 0.05 {
		t.Fatalf("the largest gradient is %v, too small to check", largest)
	}
}
