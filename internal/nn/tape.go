package nn

import (
	"slices"

	"pragrank/internal/kernel"
)

// A Tensor is a matrix and the gradient of the loss with respect to it. Those
// that a Tape returns are valid until its Reset.
type Tensor struct {
	Value kernel.Matrix
	Grad  kernel.Matrix // without data on a tape that only predicts

	// kernel.SparseA once ReLU has left many zeros in Value, as it will in Grad. It changes no sum.
	sparse kernel.Form
}

// RowRange returns a view of the rows from lo up to hi.
func (x Tensor) RowRange(lo, hi int) Tensor {
	if x.Value = x.Value.RowRange(lo, hi); x.Grad.Data != nil {
		x.Grad = x.Grad.RowRange(lo, hi)
	}
	return x
}

// ColRange returns a view of the columns from lo up to hi.
func (x Tensor) ColRange(lo, hi int) Tensor {
	if x.Value = x.Value.ColRange(lo, hi); x.Grad.Data != nil {
		x.Grad = x.Grad.ColRange(lo, hi)
	}
	return x
}

// A Tape computes on one goroutine. Slices passed to its operations must stay
// unchanged until Backward.
type Tape struct {
	// Grads is laid out as Params.Values. Backward adds to it and Adam clears it.
	Grads []float32
	// Operations counts the floating-point operations of all matrix products.
	Operations int64

	params *Params
	steps  []step
	floats arena[float32]
	ints   arena[int32]
}

// A step is a recorded operation. Its backward function captures nothing and
// finds its operands here, so that recording one does not allocate.
type step struct {
	backward   func(t *Tape, s *step)
	out        Tensor
	x, y, z    Tensor
	saved      kernel.Matrix
	ids        []int32
	lists      [][]int32
	factor     float32
	recurrence recurrence
}

// NewTape returns a tape for training.
func NewTape(p *Params) *Tape {
	t := NewPredictor(p)
	t.Grads = kernel.Floats(len(p.Values))
	return t
}

// NewPredictor returns a tape that keeps no gradients and drops nothing out.
func NewPredictor(p *Params) *Tape {
	return &Tape{
		params: p,
		floats: arena[float32]{make: kernel.Floats},
		ints:   arena[int32]{make: func(n int) []int32 { return make([]int32, n) }},
	}
}

// Training reports whether the tape keeps gradients.
func (t *Tape) Training() bool { return t.Grads != nil }

// Reset forgets the operations and reuses the memory of their results.
func (t *Tape) Reset() { t.steps, t.floats.used, t.ints.used = t.steps[:0], 0, 0 }

// Backward takes the gradients that a loss wrote into the last results back
// through every operation, and into Grads.
func (t *Tape) Backward() {
	for i := range slices.Backward(t.steps) {
		t.steps[i].backward(t, &t.steps[i])
	}
}

// Param returns weights as an operand.
func (t *Tape) Param(w Param) Tensor {
	x := Tensor{Value: t.params.Matrix(w)}
	if t.Training() {
		x.Grad = w.in(t.Grads)
	}
	return x
}

// Zeros returns a tensor for the caller to fill.
func (t *Tape) Zeros(rows, cols int) Tensor {
	x := t.result(rows, cols)
	clear(x.Value.Data)
	return x
}

// Ints returns space for n indices, of any content, that lasts until Reset.
func (t *Tape) Ints(n int) []int32 { return t.ints.take(n) }

// result returns a tensor whose values are yet to be set.
func (t *Tape) result(rows, cols int) Tensor {
	x := Tensor{Value: t.scratch(rows, cols)}
	if t.Training() {
		x.Grad = t.scratch(rows, cols)
		clear(x.Grad.Data)
	}
	return x
}

func (t *Tape) scratch(rows, cols int) kernel.Matrix {
	return kernel.Shape(t.floats.take(wholeLines(rows*cols)), rows, cols)
}

func (t *Tape) record(s step) Tensor {
	if t.Training() {
		t.steps = append(t.steps, s)
	}
	return s.out
}

func (t *Tape) mul(c, a, b kernel.Matrix, form kernel.Form) {
	t.Operations += int64(kernel.Mul(c, a, b, form))
}

// An arena hands out parts of one block, and moves on to a larger block when
// that is full.
type arena[T any] struct {
	make  func(n int) []T
	block []T
	used  int
}

func (a *arena[T]) take(n int) []T {
	if a.used += n; a.used > len(a.block) {
		a.block = a.make(2 * a.used)
	}
	return a.block[a.used-n : a.used : a.used]
}

// spans calls f on matching parts of two matrices of one shape: on the whole
// if neither has gaps, otherwise row by row.
func spans(a, b kernel.Matrix, f func(a, b []float32)) {
	if a.Rows != b.Rows || a.Cols != b.Cols {
		panic("nn: tensors of different shapes")
	}
	if a.Stride == a.Cols && b.Stride == b.Cols {
		f(a.Data, b.Data)
		return
	}
	for i := range a.Rows {
		f(a.Row(i), b.Row(i))
	}
}

func addTo(dst, src []float32) { kernel.Axpy(dst, 1, src) }
