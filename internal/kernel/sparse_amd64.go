//go:build !noasm

package kernel

import "sync"

const (
	sparseStep = 64  // divides the depth of a sparse tile
	sparseCols = 128 // the width of one, for AVX-512; half of it for AVX2
	sparseRows = 128 // of a, turned round at a time
)

// A sparseSpace holds operands that had to be laid out anew.
type sparseSpace struct{ a, b []float32 }

var sparseSpaces = sync.Pool{New: func() any {
	return &sparseSpace{Floats(sparseRows * panelDepth), Floats(panelDepth * sparseCols)}
}}

// mulSparse is Mul without the terms in which a is zero. It does nothing, and
// returns false, unless the product is one panel of whole tiles.
func mulSparse(c, a, b Matrix, depth int, form Form) bool {
	width, tile := sparseCols, sparseTileAVX512
	if active == AVX2 {
		width, tile = sparseCols/2, sparseTileAVX2
	}
	if depth%sparseStep != 0 || depth > panelDepth || c.Cols%width != 0 || c.Rows > sparseRows {
		return false
	}
	space := sparseSpaces.Get().(*sparseSpace)
	defer sparseSpaces.Put(space)
	if form&TransposeA != 0 {
		turned := Shape(space.a, c.Rows, depth)
		Transpose(turned, a)
		a = turned
	}
	add := form&Accumulate != 0
	for j := 0; j < c.Cols; j += width {
		panel := Shape(space.b, depth, width)
		if form&TransposeB != 0 {
			Transpose(panel, b.RowRange(j, j+width))
		} else {
			panel = b.ColRange(j, j+width)
		}
		tile(&c.Data[j], &a.Data[0], &panel.Data[0], c.Rows, depth, c.Stride, a.Stride, panel.Stride, add)
	}
	return true
}
