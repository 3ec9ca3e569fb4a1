//go:build (!amd64 && !arm64) || noasm

package kernel

func (m Bits) countColumnsFast(counts, rows []int32) { m.countColumns(counts, rows) }

func (m Bits) sumRowsFast(sums []float64, rows []int32, weights []float64) {
	m.sumRows(sums, rows, weights)
}

func divideFast(dst, numerators []float64, counts []int32) { divide(dst, numerators, counts) }
