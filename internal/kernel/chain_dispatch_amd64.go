//go:build !noasm

package kernel

// sumVectors is the most vectors of rows that one call of the assembly takes.
const sumVectors = 8

func (m *BitMatrix) inverseSums(dst, x []float64) {
	switch active {
	case AVX512:
		for i := 0; i < m.stride; i += 8 * sumVectors {
			inverseSumsAVX512(&dst[i], (m.stride-i)/8, &m.words[i], m.stride, &x[0], m.columns)
		}
	case AVX2:
		for i := 0; i < m.stride; i += 4 * sumVectors {
			inverseSumsAVX2(&dst[i], (m.stride-i)/4, &m.words[i], m.stride, &x[0], m.columns)
		}
	default:
		m.inverseSumsPortable(dst, x)
	}
}

func (t *Table) normalizeColumns() {
	switch active {
	case AVX512:
		normalizeColumnsAVX512(&t.cells[0], t.stride, t.columns)
	case AVX2:
		normalizeColumnsAVX2(&t.cells[0], t.stride, t.columns)
	default:
		t.normalizeColumnsPortable()
	}
}

func (t *Table) normalizeRows() {
	switch active {
	case AVX512:
		normalizeRowsAVX512(&t.cells[0], t.stride, t.columns)
	case AVX2:
		normalizeRowsAVX2(&t.cells[0], t.stride, t.columns)
	default:
		t.normalizeRowsPortable()
	}
}

func (t *Table) ascends(order []int, slack, floor float64) bool {
	switch active {
	case AVX512:
		return worstDescentAVX512(&t.cells[0], t.stride, &order[0], len(order), slack, floor) <= 0
	case AVX2:
		return worstDescentAVX2(&t.cells[0], t.stride, &order[0], len(order), slack, floor) <= 0
	default:
		return t.ascendsPortable(order, slack, floor)
	}
}
