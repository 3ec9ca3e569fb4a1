// Package nn trains small neural networks on package kernel.
//
// A network's weights are one flat vector, Params. Its layers only name parts
// of that vector, so goroutines share them. Each goroutine computes on a Tape of
// its own, which records the operations and replays them backwards:
//
//	t.Reset()
//	y := t.Dense(output, t.ReLU(t.Dense(hidden, x)))
//	loss := nn.CrossEntropy(y, labels, 1)
//	t.Backward()
//	adam.Step(t.Grads)
//
// Once a tape has seen its largest batch, a step allocates nothing.
package nn

import (
	"math"
	"math/rand/v2"

	"pragrank/internal/kernel"
)

// Params holds all the weights of a network. The zero value has none.
type Params struct {
	// Values may be read, or overwritten to restore a snapshot, between steps.
	Values []float32
}

// A Param names one matrix of weights in a Params.
type Param struct{ offset, rows, cols int }

// Constant adds a matrix filled with x. Add all weights before making a Tape.
func (p *Params) Constant(rows, cols int, x float32) Param {
	w := Param{len(p.Values), rows, cols}
	end := w.offset + wholeLines(rows*cols)
	if end > cap(p.Values) { // append would lose the alignment
		p.Values = append(kernel.Floats(2 * end)[:0], p.Values...)
	}
	p.Values = p.Values[:end]
	kernel.Affine(p.Matrix(w).Data, 0, x)
	return w
}

// Uniform adds a matrix drawn uniformly between -limit and limit. A nil rng
// leaves zeros, for weights that are about to be loaded.
func (p *Params) Uniform(rows, cols int, limit float64, rng *rand.Rand) Param {
	w := p.Constant(rows, cols, 0)
	if rng != nil {
		data := p.Matrix(w).Data
		for i := range data {
			data[i] = float32(limit * (2*rng.Float64() - 1))
		}
	}
	return w
}

// Matrix returns the current values of w.
func (p *Params) Matrix(w Param) kernel.Matrix { return w.in(p.Values) }

func (w Param) in(flat []float32) kernel.Matrix { return kernel.Shape(flat[w.offset:], w.rows, w.cols) }

// wholeLines rounds a count of floats up, so that what follows stays aligned.
func wholeLines(n int) int { return (n + kernel.LineFloats - 1) &^ (kernel.LineFloats - 1) }

// A Dense layer maps each row x to x·Weight + Bias.
type Dense struct{ Weight, Bias Param }

// Dense adds a layer, drawn uniformly within 1/√in as PyTorch draws it.
func (p *Params) Dense(in, out int, rng *rand.Rand) Dense {
	limit := 1 / math.Sqrt(float64(in))
	return Dense{p.Uniform(in, out, limit, rng), p.Uniform(1, out, limit, rng)}
}
