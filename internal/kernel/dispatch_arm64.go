//go:build !noasm

package kernel

// Every arm64 processor that Go runs on has NEON.
func fastest() Path { return NEON }

func (m Bits) countColumnsFast(counts, rows []int32) {
	if active == NEON {
		countColumnsNEON(&counts[0], &m.words[0], m.stride, rows)
	} else {
		m.countColumns(counts, rows)
	}
}

func (m Bits) sumRowsFast(sums []float64, rows []int32, weights []float64) {
	if active == NEON {
		sumRowsNEON(&sums[0], &m.words[0], m.stride, rows, weights)
	} else {
		m.sumRows(sums, rows, weights)
	}
}

func divideFast(dst, numerators []float64, counts []int32) {
	if active == NEON {
		divideNEON(dst, &numerators[0], &counts[0])
	} else {
		divide(dst, numerators, counts)
	}
}

func (m *BitMatrix) inverseSums(dst, x []float64) {
	if active == NEON && m.rows > 0 {
		inverseSumsNEON(&dst[0], &m.words[0], m.stride, &x[0], m.columns)
	} else {
		m.inverseSumsPortable(dst, x)
	}
}

func (t *Table) normalizeColumns() {
	if active == NEON {
		normalizeColumnsNEON(&t.cells[0], t.stride, t.columns)
	} else {
		t.normalizeColumnsPortable()
	}
}

func (t *Table) normalizeRows() {
	if active == NEON {
		normalizeRowsNEON(&t.cells[0], t.stride, t.columns)
	} else {
		t.normalizeRowsPortable()
	}
}

func (t *Table) ascends(order []int, slack, floor float64) bool {
	if active == NEON {
		return worstDescentNEON(&t.cells[0], t.stride, order, slack, floor) <= 0
	}
	return t.ascendsPortable(order, slack, floor)
}
