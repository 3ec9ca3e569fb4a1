package nn

import "pragrank/internal/kernel"

// Dense applies a layer to each row of x.
func (t *Tape) Dense(layer Dense, x Tensor) Tensor {
	weight, bias := t.Param(layer.Weight), t.Param(layer.Bias)
	out := t.result(x.Value.Rows, weight.Value.Cols)
	for i := range out.Value.Rows {
		copy(out.Value.Row(i), bias.Value.Data)
	}
	t.mul(out.Value, x.Value, weight.Value, kernel.Accumulate|x.sparse)
	return t.record(step{out: out, x: x, y: weight, z: bias, backward: func(t *Tape, s *step) {
		for i := range s.out.Grad.Rows {
			addTo(s.z.Grad.Data, s.out.Grad.Row(i))
		}
		t.mul(s.y.Grad, s.x.Value, s.out.Grad, kernel.Accumulate|kernel.TransposeA|s.x.sparse)
		t.mul(s.x.Grad, s.out.Grad, s.y.Value, kernel.Accumulate|kernel.TransposeB|s.out.sparse)
	}})
}

// Similarity returns the inner product of each row of x with each row of y.
func (t *Tape) Similarity(x, y Tensor) Tensor {
	out := t.result(x.Value.Rows, y.Value.Rows)
	t.mul(out.Value, x.Value, y.Value, kernel.TransposeB)
	return t.record(step{out: out, x: x, y: y, backward: func(t *Tape, s *step) {
		t.mul(s.x.Grad, s.out.Grad, s.y.Value, kernel.Accumulate)
		t.mul(s.y.Grad, s.out.Grad, s.x.Value, kernel.Accumulate|kernel.TransposeA)
	}})
}

// Gather returns the rows of x that ids name: an embedding, if x is a Param.
func (t *Tape) Gather(x Tensor, ids []int32) Tensor {
	out := t.result(len(ids), x.Value.Cols)
	for i, id := range ids {
		copy(out.Value.Row(i), x.Value.Row(int(id)))
	}
	return t.record(step{out: out, x: x, ids: ids, backward: func(_ *Tape, s *step) {
		for i, id := range s.ids {
			addTo(s.x.Grad.Row(int(id)), s.out.Grad.Row(i))
		}
	}})
}

// SparseDense is Dense on rows of zeros and ones, each given as the list of the
// places of its ones.
func (t *Tape) SparseDense(layer Dense, ones [][]int32) Tensor {
	weight, bias := t.Param(layer.Weight), t.Param(layer.Bias)
	out := t.result(len(ones), weight.Value.Cols)
	for i, ids := range ones {
		row := out.Value.Row(i)
		copy(row, bias.Value.Data)
		kernel.AddRows(row, weight.Value, ids)
	}
	return t.record(step{out: out, y: weight, z: bias, lists: ones, backward: func(_ *Tape, s *step) {
		for i, ids := range s.lists {
			row := s.out.Grad.Row(i)
			addTo(s.z.Grad.Data, row)
			kernel.AddToRows(s.y.Grad, ids, row)
		}
	}})
}

// AddTo adds x, which has the shape of dst or is one row for all of its rows,
// into dst. Nothing may have read dst yet.
func (t *Tape) AddTo(dst, x Tensor) {
	for i := range dst.Value.Rows {
		addTo(dst.Value.Row(i), x.Value.Row(i%x.Value.Rows))
	}
	t.record(step{out: dst, x: x, backward: func(_ *Tape, s *step) {
		for i := range s.out.Grad.Rows {
			addTo(s.x.Grad.Row(i%s.x.Grad.Rows), s.out.Grad.Row(i))
		}
	}})
}

// Join returns the columns of x followed by those of y.
func (t *Tape) Join(x, y Tensor) Tensor {
	n := x.Value.Cols
	out := t.Zeros(x.Value.Rows, n+y.Value.Cols)
	t.AddTo(out.ColRange(0, n), x)
	t.AddTo(out.ColRange(n, out.Value.Cols), y)
	return out
}
