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
	switch active {
	case AVX512:
		sumRowsAVX512(&sums[0], &m.words[0], m.stride, rows, weights)
	case AVX2:
		sumRowsAVX2(&sums[0], &m.words[0], m.stride, rows, weights)
	default:
		m.sumRows(sums, rows, weights)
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
