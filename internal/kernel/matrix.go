package kernel

import "unsafe"

// A Matrix is a row-major view of float32 data.
type Matrix struct {
	Rows, Cols int
	Stride     int // from one row to the next, at least Cols
	Data       []float32
}

// Floats returns n zeros that start a cache line, where vectors load fastest.
func Floats(n int) []float32 { return aligned(make([]float32, n+LineFloats))[:n:n] }

// LineFloats is the number of floats in a cache line.
const LineFloats = 16

func aligned(x []float32) []float32 {
	return x[-uintptr(unsafe.Pointer(&x[0]))/4%LineFloats:]
}

// Shape returns the start of data as a matrix without gaps.
func Shape(data []float32, rows, cols int) Matrix {
	return Matrix{rows, cols, cols, data[:rows*cols]}
}

// Row returns row i.
func (m Matrix) Row(i int) []float32 { return m.Data[i*m.Stride:][:m.Cols] }

// RowRange returns a view of the rows from lo up to hi.
func (m Matrix) RowRange(lo, hi int) Matrix { return m.view(lo, 0, hi-lo, m.Cols) }

// ColRange returns a view of the columns from lo up to hi.
func (m Matrix) ColRange(lo, hi int) Matrix { return m.view(0, lo, m.Rows, hi-lo) }

func (m Matrix) view(row, col, rows, cols int) Matrix {
	if min(row, col, rows, cols) < 0 || row+rows > m.Rows || col+cols > m.Cols {
		panic("kernel: view outside its matrix")
	}
	if rows == 0 {
		return Matrix{0, cols, m.Stride, nil}
	}
	return Matrix{rows, cols, m.Stride, m.Data[row*m.Stride+col:][:(rows-1)*m.Stride+cols]}
}

// check panics unless m has this shape and the data for it. Assembly has no
// bounds checks of its own.
func (m *Matrix) check(rows, cols int) {
	if m.Rows != rows || m.Cols != cols || m.Stride < cols || rows > 0 && len(m.Data) < (rows-1)*m.Stride+cols {
		panic("kernel: matrix of the wrong shape")
	}
}

// Transpose sets dst to the transpose of src.
func Transpose(dst, src Matrix) {
	dst.check(src.Cols, src.Rows)
	src.check(dst.Cols, dst.Rows)
	rows, cols := 0, 0 // the part that is done in blocks
	if active != Portable && src.Cols >= 8 {
		rows, cols = src.Rows&^7, src.Cols&^7
	}
	for i := 0; i < rows; i += 8 {
		if active == NEON {
			transposeBlocksNEON(&dst.Data[i], &src.Data[i*src.Stride], cols/8, dst.Stride, src.Stride)
		} else {
			transposeBlocks(&dst.Data[i], &src.Data[i*src.Stride], cols/8, dst.Stride, src.Stride)
		}
	}
	if rows == src.Rows && cols == src.Cols {
		return
	}
	for i := range src.Rows {
		if i == rows {
			cols = 0
		}
		for j := cols; j < src.Cols; j++ {
			dst.Data[j*dst.Stride+i] = src.Data[i*src.Stride+j]
		}
	}
}

// AddRows adds to dst the rows of m that ids name.
func AddRows(dst []float32, m Matrix, ids []int32) {
	switch m.checkRows(dst, ids); {
	case active == Portable || len(ids) == 0:
		for _, id := range ids {
			Axpy(dst, 1, m.Row(int(id)))
		}
	case active == AVX512:
		addRowsAVX512(dst, &m.Data[0], m.Stride, ids)
	case active == NEON:
		addRowsNEON(dst, &m.Data[0], m.Stride, ids)
	default:
		addRowsAVX2(dst, &m.Data[0], m.Stride, ids)
	}
}

// AddToRows adds src to the rows of m that ids name.
func AddToRows(m Matrix, ids []int32, src []float32) {
	switch m.checkRows(src, ids); {
	case active == Portable || len(ids) == 0:
		for _, id := range ids {
			Axpy(m.Row(int(id)), 1, src)
		}
	case active == AVX512:
		addToRowsAVX512(src, &m.Data[0], m.Stride, ids)
	case active == NEON:
		addToRowsNEON(src, &m.Data[0], m.Stride, ids)
	default:
		addToRowsAVX2(src, &m.Data[0], m.Stride, ids)
	}
}

func (m *Matrix) checkRows(row []float32, ids []int32) {
	m.check(m.Rows, len(row))
	for _, id := range ids {
		if uint(id) >= uint(m.Rows) {
			panic("kernel: row outside its matrix")
		}
	}
}
