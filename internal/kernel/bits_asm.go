//go:build amd64 && !noasm

package kernel

func (m Bits) countColumnsFast(counts, rows []int32) {
	switch active {
	case AVX512:
		countColumnsAVX512(&counts[0], &m.words[0], m.stride, rows)
	case AVX2:
		countColumnsAVX2(&counts[0], &m.words[0], m.stride, rows)
	default:
		m.countColumns(counts, rows)
	}
}

func (m Bits) sumRowsFast(sums []float64, rows []int32, weights []float64) {
	if active == AVX2 && len(rows) >= tableRows {
		m.sumRowsByTables(sums, rows, weights)
		return
	}
	switch active {
	case AVX512:
		sumRowsAVX512(&sums[0], &m.words[0], m.stride, rows, weights)
	case AVX2:
		sumRowsAVX2(&sums[0], &m.words[0], m.stride, rows, weights)
	default:
		m.sumRows(sums, rows, weights)
	}
}

// From so many rows on, tables of partial sums repay their making. AVX-512's masks beat them.
const tableRows = 128

func (m Bits) sumRowsByTables(sums []float64, rows []int32, weights []float64) {
	clear(sums[:len(rows)])
	var part [64]float64 // no row has a column past the last weight
	for i := 0; 64*i < len(weights); i++ {
		copy(part[:], weights[64*i:])
		addWordSums(&sums[0], &m.words[i], m.stride, rows, &part)
	}
}

func divideFast(dst, numerators []float64, counts []int32) {
	switch active {
	case AVX512:
		divideAVX512(dst, &numerators[0], &counts[0])
	case AVX2:
		divideAVX2(dst, &numerators[0], &counts[0])
	default:
		divide(dst, numerators, counts)
	}
}
