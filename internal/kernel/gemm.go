package kernel

import (
	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
)

// A Form says how Mul treats its operands. Forms combine with |.
type Form uint8

// The forms. Zero is the plain c = ab.
const (
	Accumulate Form = 1 << iota // add the product to c
	TransposeA                  // use the transpose of a
	TransposeB                  // use the transpose of b
	SparseA                     // much of a is zero and b is finite: the same sums, sooner on some paths
)

const (
	tileRows   = 6   // as in the generator
	tileCols   = 64  // for AVX-512; a quarter of it for AVX2 and NEON
	panelDepth = 128 // rows of b taken at a time, so that they stay in the first-level cache
)

// Mul sets c to the product of a and b, which must not overlap it. It returns
// the number of floating-point operations that took.
func Mul(c, a, b Matrix, form Form) int {
	depth := a.Cols
	if form&TransposeA != 0 {
		depth = a.Rows
		a.check(depth, c.Rows)
	} else {
		a.check(c.Rows, depth)
	}
	if form&TransposeB != 0 {
		b.check(c.Cols, depth)
	} else {
		b.check(depth, c.Cols)
	}
	c.check(c.Rows, c.Cols)
	switch {
	case c.Rows == 0 || c.Cols == 0:
	case active == Portable || depth == 0:
		mulPortable(c, a, b, depth, form)
	case c.Rows > 1 && c.Stride == 1 && b.Stride == 1 && form&(TransposeA|TransposeB) == TransposeA:
		// A column fills one lane of each vector, and its transpose all of them.
		Mul(Shape(c.Data, 1, c.Rows), Shape(b.Data, 1, depth), a, form&Accumulate)
	case form&SparseA != 0 && mulSparse(c, a, b, depth, form):
	case form&TransposeB != 0:
		mulTransposed(c, a, b, form)
	default:
		for k := 0; k < depth; k += panelDepth {
			mulPanel(c, a, b.RowRange(k, min(k+panelDepth, depth)), k, form)
		}
	}
	return 2 * c.Rows * c.Cols * depth
}

func mulPortable(c, a, b Matrix, depth int, form Form) {
	transposed := func(f Form) blas.Transpose {
		if form&f != 0 {
			return blas.Trans
		}
		return blas.NoTrans
	}
	if depth == 0 { // BLAS wants data and strides even of an empty matrix
		for i := 0; i < c.Rows && form&Accumulate == 0; i++ {
			clear(c.Row(i))
		}
		return
	}
	gonum.Implementation{}.Sgemm(transposed(TransposeA), transposed(TransposeB), c.Rows, c.Cols, depth,
		1, a.Data, a.Stride, b.Data, b.Stride, float32(form&Accumulate), c.Data, c.Stride)
}

// mulTransposed turns b round a panel at a time, since tiles read its rows.
func mulTransposed(c, a, b Matrix, form Form) {
	var space [panelDepth*tileCols + LineFloats]float32
	for k := 0; k < b.Cols; k += panelDepth {
		for j := 0; j < b.Rows; j += tileCols {
			part := b.view(j, k, min(tileCols, b.Rows-j), min(panelDepth, b.Cols-k))
			panel := Matrix{part.Cols, part.Rows, tileCols, aligned(space[:])}
			Transpose(panel, part)
			mulPanel(c.ColRange(j, j+panel.Cols), a, panel, k, form)
		}
	}
}

// mulPanel multiplies by the rows of the right operand from k on, which are b.
func mulPanel(c, a, b Matrix, k int, form Form) {
	aRow, aStep := a.Stride, 1
	if form&TransposeA != 0 {
		aRow, aStep = aStep, aRow
	}
	width := tileCols
	if active != AVX512 {
		width /= 4
	}
	add := k > 0 || form&Accumulate != 0
	for j := 0; j < c.Cols; j += width {
		cols := min(width, c.Cols-j)
		for i, rows := 0, 0; i < c.Rows; i += rows {
			rows = min(tileRows, c.Rows-i)
			if left := c.Rows - i; left == tileRows+1 || left == tileRows+2 {
				rows = 4 // a tile of one or two rows would wait on its loads
			}
			pc, pa, pb := &c.Data[i*c.Stride+j], &a.Data[i*aRow+k*aStep], &b.Data[j]
			switch active {
			case AVX512:
				tileAVX512(pc, pa, pb, rows, cols, b.Rows, c.Stride, aRow, aStep, b.Stride, add)
			case NEON:
				tileNEON(pc, pa, pb, rows, cols, b.Rows, c.Stride, aRow, aStep, b.Stride, add)
			default:
				tileAVX2(pc, pa, pb, rows, cols, b.Rows, c.Stride, aRow, aStep, b.Stride, add)
			}
		}
	}
}
