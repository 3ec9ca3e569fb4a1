package kernel

import "math/bits"

//go:generate go run -C gen ./bits -out ../bits_amd64.s -stubs ../bits_amd64.go -pkg kernel

// ColumnStep divides the number of columns of a Bits.
const ColumnStep = 16

// Bits is a matrix of bits, stored by rows. Its methods take the numbers of the
// rows to read, and the assembly trusts those to be in range.
type Bits struct {
	words   []uint64
	stride  int // words in a row; even, because columns are counted 128 at a time
	columns int
}

// NewBits returns a matrix of zeros with at least the given number of columns.
func NewBits(rows, columns int) Bits {
	columns = max(1, (columns+ColumnStep-1)/ColumnStep) * ColumnStep
	stride := (columns + 127) / 128 * 2
	return Bits{make([]uint64, rows*stride), stride, columns}
}

// Row returns row i, in which column j is bit j%64 of word j/64.
func (m Bits) Row(i int) []uint64 { return m.words[i*m.stride : (i+1)*m.stride] }

// Columns returns the length of the weights that SumRows takes.
func (m Bits) Columns() int { return m.columns }

// Counters returns the length of the counts that CountColumns takes.
func (m Bits) Counters() int { return 64 * m.stride }

// Bytes returns the memory that the matrix takes.
func (m Bits) Bytes() int { return 8 * len(m.words) }

// CountColumns sets counts[j] to the number of the given rows that have column j.
func (m Bits) CountColumns(counts, rows []int32) {
	counts = counts[:m.Counters()]
	clear(counts)
	// The assembly counts in bytes.
	for ; len(rows) > 0; rows = rows[min(len(rows), 255):] {
		m.countColumnsFast(counts, rows[:min(len(rows), 255)])
	}
}

func (m Bits) countColumns(counts, rows []int32) {
	for _, row := range rows {
		for i, word := range m.Row(int(row)) {
			for ; word != 0; word &= word - 1 {
				counts[64*i+bits.TrailingZeros64(word)]++
			}
		}
	}
}

// SumRows sets sums[i] to the sum of weights[j] over the columns j of row
// rows[i]. The other weights may be anything, NaN included.
func (m Bits) SumRows(sums []float64, rows []int32, weights []float64) {
	sums, weights = sums[:len(rows)], weights[:m.columns]
	// The assembly takes rows in fours; the last few are padded with row 0.
	whole := len(rows) &^ 3
	if whole > 0 {
		m.sumRowsFast(sums, rows[:whole], weights)
	}
	if rest := rows[whole:]; m.areSparse(rest) {
		m.sumRows(sums[whole:], rest, weights)
	} else {
		var lastRows [4]int32
		var lastSums [4]float64
		copy(lastRows[:], rows[whole:])
		m.sumRowsFast(lastSums[:], lastRows[:], weights)
		copy(sums[whole:], lastSums[:])
	}
}

// areSparse reports whether visiting the rows' ones costs less than a pass of the assembly.
func (m Bits) areSparse(rows []int32) bool {
	ones := 0
	for _, row := range rows {
		for _, word := range m.Row(int(row)) {
			ones += bits.OnesCount64(word)
		}
	}
	return 8*ones < m.columns
}

func (m Bits) sumRows(sums []float64, rows []int32, weights []float64) {
	for r, row := range rows {
		sum := 0.0
		for i, word := range m.Row(int(row)) {
			for ; word != 0; word &= word - 1 {
				sum += weights[64*i+bits.TrailingZeros64(word)]
			}
		}
		sums[r] = sum
	}
}

// Divide sets dst[j] to numerators[j]/counts[j]. The length of dst must be a
// positive multiple of ColumnStep.
func Divide(dst, numerators []float64, counts []int32) {
	if len(dst) == 0 || len(dst)%ColumnStep != 0 {
		panic("kernel: Divide needs a multiple of ColumnStep numbers")
	}
	divideFast(dst, numerators[:len(dst)], counts[:len(dst)])
}

func divide(dst, numerators []float64, counts []int32) {
	for j := range dst {
		dst[j] = numerators[j] / float64(counts[j])
	}
}
