package kernel

import "slices"

// A Table is a matrix of non-negative numbers, laid out to be normalised.
type Table struct {
	rows, columns int
	stride        int       // rows, with padding
	cells         []float64 // column after column
}

// Reset makes t a matrix of zeros, reusing its memory. Both sizes must be positive.
func (t *Table) Reset(rows, columns int) {
	t.rows, t.columns, t.stride = rows, columns, WholeVectors(rows)
	size := t.stride * columns
	t.cells = slices.Grow(t.cells[:0], size)[:size]
	clear(t.cells)
}

// Column returns column j, which may be changed in place.
func (t *Table) Column(j int) []float64 { return t.cells[j*t.stride:][:t.rows] }

// NormalizeColumns scales each column, whose sum must be positive, to sum to one.
func (t *Table) NormalizeColumns() { t.normalizeColumns() }

// NormalizeRows scales each row, whose sum must exceed 1e-300, to sum to one.
func (t *Table) NormalizeRows() { t.normalizeRows() }

// Ascends reports whether every row ascends when its columns are taken in the
// given order: no cell times slack is below an earlier one. Cells up to floor
// are let off.
func (t *Table) Ascends(order []int, slack, floor float64) bool {
	for _, j := range order {
		if uint(j) >= uint(t.columns) {
			panic("kernel: no such column")
		}
	}
	return t.ascends(order, slack, floor)
}

func (t *Table) normalizeColumnsPortable() {
	for j := range t.columns {
		normalize(t.Column(j), 1)
	}
}

func (t *Table) normalizeRowsPortable() {
	for i := range t.rows {
		normalize(t.cells[i:], t.stride)
	}
}

// normalize scales x[0], x[step], ... to sum to one.
func normalize(x []float64, step int) {
	sum := 0.0
	for i := 0; i < len(x); i += step {
		sum += x[i]
	}
	factor := 1 / sum
	for i := 0; i < len(x); i += step {
		x[i] *= factor
	}
}

func (t *Table) ascendsPortable(order []int, slack, floor float64) bool {
	for i := range t.rows {
		highest := 0.0
		for _, j := range order {
			cell := t.cells[j*t.stride+i]
			if min(highest-cell*slack, cell-floor) > 0 {
				return false
			}
			highest = max(highest, cell)
		}
	}
	return true
}
