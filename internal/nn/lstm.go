package nn

import (
	"math"
	"math/rand/v2"
	"slices"

	"pragrank/internal/kernel"
)

// An LSTM is one recurrent layer. A row of its state is the output, then the cell.
type LSTM struct {
	Input     Dense
	Recurrent Param
}

// LSTM adds a layer whose forget gates start mostly open.
func (p *Params) LSTM(in, width int, rng *rand.Rand) LSTM {
	layer := LSTM{p.Dense(in, 4*width, rng), p.Uniform(width, 4*width, 1/math.Sqrt(float64(width)), rng)}
	kernel.Affine(p.Matrix(layer.Input.Bias).Data[width:2*width], 1, 1)
	return layer
}

// A recurrence lays a batch out by time, longest sequence first. The sequences
// still running at any time are then adjacent rows, and none is padded.
type recurrence struct {
	sequences [][]int32
	order     []int32 // the sequences, longest first
	firstOut  []int32 // for each sequence, its first row of the outputs
	firstRow  []int32 // for each time and one more, its first row of states and gates
	states    Tensor  // before each step
	final     Tensor  // after each sequence
}

func (t *Tape) layOut(sequences [][]int32, width int) recurrence {
	r := recurrence{sequences: sequences, order: t.Ints(len(sequences)), firstOut: t.Ints(len(sequences))}
	rows, longest := 0, 0
	for i, s := range sequences {
		r.order[i], r.firstOut[i] = int32(i), int32(rows)
		rows, longest = rows+len(s), max(longest, len(s))
	}
	slices.SortStableFunc(r.order, func(a, b int32) int { return len(sequences[b]) - len(sequences[a]) })
	r.firstRow = t.Ints(longest + 1)
	r.firstRow[0] = 0
	running := len(sequences)
	for time := range longest {
		for len(sequences[r.order[running-1]]) <= time {
			running--
		}
		r.firstRow[time+1] = r.firstRow[time] + int32(running)
	}
	r.states, r.final = t.result(rows, 2*width), t.result(len(sequences), 2*width)
	return r
}

// state locates the state of the sequence of the given rank before a time.
func (r *recurrence) state(time, rank int) (*Tensor, int) {
	if i := r.order[rank]; time == len(r.sequences[i]) {
		return &r.final, int(i)
	}
	return &r.states, int(r.firstRow[time]) + rank
}

func (r *recurrence) rows(time int) (lo, hi int) {
	return int(r.firstRow[time]), int(r.firstRow[time+1])
}

// LSTM runs a layer over sequences that name rows of inputs, each from its row
// of start. It returns the outputs, sequence after sequence, and the last states.
// An input that occurs many times, as a word does, is projected only once.
func (t *Tape) LSTM(layer LSTM, inputs Tensor, sequences [][]int32, start Tensor) (outputs, final Tensor) {
	projected, weight := t.Dense(layer.Input, inputs), t.Param(layer.Recurrent)
	n := weight.Value.Rows
	r := t.layOut(sequences, n)
	states := r.states.Value
	outputs, gates := t.result(states.Rows, n), t.scratch(states.Rows, 4*n)
	for rank, i := range r.order {
		first, row := r.state(0, rank)
		copy(first.Value.Row(row), start.Value.Row(int(i)))
	}
	for time := range len(r.firstRow) - 1 {
		lo, hi := r.rows(time)
		t.mul(gates.RowRange(lo, hi), states.RowRange(lo, hi).ColRange(0, n), weight.Value, 0)
		for rank, i := range r.order[:hi-lo] {
			next, row := r.state(time+1, rank)
			after, g := next.Value.Row(row), gates.Row(lo+rank)
			addTo(g, projected.Value.Row(int(sequences[i][time])))
			kernel.LSTM(after[:n], after[n:], g, states.Row(lo + rank)[n:])
			copy(outputs.Value.Row(int(r.firstOut[i])+time), after)
		}
	}
	t.record(step{out: outputs, x: projected, y: weight, z: start, saved: gates, recurrence: r, backward: lstmBackward})
	return outputs, r.final
}

func lstmBackward(t *Tape, s *step) {
	projected, weight, start, gates, r := s.x, s.y, s.z, s.saved, &s.recurrence
	n := weight.Value.Rows
	transposed := t.scratch(4*n, n)
	kernel.Transpose(transposed, weight.Value)
	for time := len(r.firstRow) - 2; time >= 0; time-- {
		lo, hi := r.rows(time)
		for rank, i := range r.order[:hi-lo] {
			next, row := r.state(time+1, rank)
			dAfter, dCell, g := next.Grad.Row(row), r.states.Grad.Row(lo + rank)[n:], gates.Row(lo+rank)
			addTo(dAfter[:n], s.out.Grad.Row(int(r.firstOut[i])+time))
			copy(dCell, dAfter[n:])
			kernel.LSTMGrad(dAfter[:n], dCell, next.Value.Row(row)[n:], g, r.states.Value.Row(lo + rank)[n:])
			addTo(projected.Grad.Row(int(r.sequences[i][time])), g)
		}
		t.mul(r.states.Grad.RowRange(lo, hi).ColRange(0, n), gates.RowRange(lo, hi), transposed, 0)
	}
	t.mul(weight.Grad, r.states.Value.ColRange(0, n), gates, kernel.Accumulate|kernel.TransposeA)
	for rank, i := range r.order {
		first, row := r.state(0, rank)
		addTo(start.Grad.Row(int(i)), first.Grad.Row(row))
	}
}
