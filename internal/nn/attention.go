package nn

import "pragrank/internal/kernel"

// Attend adds to each row of dst the mean of the rows of values, weighted by the
// softmax of scale times the products of that row's query with the keys. It
// serves one sequence and one head: pass views of a batch, which then needs no
// padding. Nothing may have read dst yet.
func (t *Tape) Attend(dst, queries, keys, values Tensor, scale float32) {
	weights := t.scratch(queries.Value.Rows, keys.Value.Rows)
	t.mul(weights, queries.Value, keys.Value, kernel.TransposeB)
	kernel.Affine(weights.Data, scale, 0)
	for i := range weights.Rows {
		kernel.Softmax(weights.Row(i))
	}
	t.mul(dst.Value, weights, values.Value, kernel.Accumulate)
	t.record(step{out: dst, x: queries, y: keys, z: values, saved: weights, factor: scale, backward: attendBackward})
}

func attendBackward(t *Tape, s *step) {
	queries, keys, values, weights := s.x, s.y, s.z, s.saved
	t.mul(values.Grad, weights, s.out.Grad, kernel.Accumulate|kernel.TransposeA)
	d := t.scratch(weights.Rows, weights.Cols)
	t.mul(d, s.out.Grad, values.Value, kernel.TransposeB)
	for i := range d.Rows {
		kernel.Affine(d.Row(i), s.factor, -s.factor*kernel.Inner(d.Row(i), weights.Row(i)))
	}
	kernel.Product(d.Data, weights.Data)
	t.mul(queries.Grad, d, keys.Value, kernel.Accumulate)
	t.mul(keys.Grad, d, queries.Value, kernel.Accumulate|kernel.TransposeA)
}
