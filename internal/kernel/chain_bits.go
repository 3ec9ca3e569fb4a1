package kernel

import (
	"math/bits"
	"slices"
)

//go:generate go run -C gen ./chain -out ../chain_amd64.s -stubs ../chain_amd64.go -pkg kernel

// WholeVectors rounds n up to a whole number of the widest float64 vectors.
func WholeVectors(n int) int { return (n + 7) &^ 7 }

// A BitMatrix is a boolean matrix laid out to be multiplied by a vector.
type BitMatrix struct {
	rows, columns int
	stride        int      // rows, with padding
	words         []uint64 // word k of row i is at k*stride + i
}

// Reset makes m a matrix of zeros, reusing its memory.
func (m *BitMatrix) Reset(rows, columns int) {
	m.rows, m.columns, m.stride = rows, columns, WholeVectors(rows)
	size := m.stride * ((columns + 63) / 64)
	m.words = slices.Grow(m.words[:0], size)[:size]
	clear(m.words)
}

// SetRow sets row i, whose column j is bit j%64 of row[j/64].
func (m *BitMatrix) SetRow(i int, row []uint64) {
	for k, word := range row {
		m.words[k*m.stride+i] = word
	}
}

// Row appends to dst the columns that row i has.
func (m *BitMatrix) Row(dst []int, i int) []int {
	for k := 0; 64*k < m.columns; k++ {
		for word := m.words[k*m.stride+i]; word != 0; word &= word - 1 {
			dst = append(dst, 64*k+bits.TrailingZeros64(word))
		}
	}
	return dst
}

// InverseSums sets dst[i] to one over the sum of x[j] for the columns j that
// row i has: +Inf for an empty row. Both slices need the capacity of
// WholeVectors, and dst's padding may be overwritten.
func (m *BitMatrix) InverseSums(dst, x []float64) {
	dst, x = dst[:m.stride], x[:WholeVectors(m.columns)]
	if m.columns == 0 {
		m.inverseSumsPortable(dst, x)
		return
	}
	m.inverseSums(dst, x)
}

func (m *BitMatrix) inverseSumsPortable(dst, x []float64) {
	for i := range m.rows {
		sum := 0.0
		for k := 0; 64*k < m.columns; k++ {
			x := x[64*k:]
			for word := m.words[k*m.stride+i]; word != 0; word &= word - 1 {
				sum += x[bits.TrailingZeros64(word)]
			}
		}
		dst[i] = 1 / sum
	}
}
