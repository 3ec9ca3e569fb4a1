package main

import "fmt"

// The block of a product that stays in registers takes 24 of them, a row of b four, and a the rest in turn.
const (
	tileRows    = 6
	tileVectors = 4
)

// tileArgs holds the parameters of tile, with strides in bytes.
type tileArgs struct {
	c, b, cols, cStride, aStep, bStride reg
	a                                   [tileRows]reg // the start of each row
}

// tile emits the product of up to tileRows rows, with one loop for each shape. NEON has no masks, so
// the last one to three columns take a pass of their own, with a register for each.
func tile() *function {
	f := newFunction("tile", single,
		"(c, a, b *float32, rows, cols, depth, cStride, aRow, aStep, bStride int, add bool)")
	t := tileArgs{
		c: f.integer("c"), b: f.integer("b"), cols: f.integer("cols"),
		cStride: f.stride("cStride"), aStep: f.stride("aStep"), bStride: f.stride("bStride"),
	}
	t.a[0] = f.integer("a")
	for i := 1; i < tileRows; i++ {
		t.a[i] = f.reg()
	}
	f.scope(func() {
		aRow := f.stride("aRow")
		for i := 1; i < tileRows; i++ {
			f.plus(t.a[i], t.a[i-1], aRow)
		}
	})
	f.emit(fmt.Sprintf("MOVD %s, %v", address(f.param("rows")), scratch))
	for rows := tileRows; rows > 0; rows-- {
		fewer := f.newLabel("fewer")
		f.emit(fmt.Sprintf("CMP $%d, %v", rows, scratch))
		f.emit("BNE " + fewer)
		for _, s := range []strip{{tileVectors, 16}, {3, 16}, {2, 16}, {1, 16}, {3, 4}, {2, 4}, {1, 4}} {
			f.repeat(t.cols, s.size()/int(single), func() { f.tileShape(t, rows, s) })
		}
		f.emit("RET")
		f.mark(fewer)
	}
	return f
}

// tileShape emits one strip of columns, for a positive depth, and moves on to the next.
func (f *function) tileShape(t tileArgs, rows int, s strip) {
	sums := make([][]vec, rows)
	for i := range sums {
		sums[i] = f.zeros(s.registers)
	}
	f.scope(func() {
		loop, depth, b, k := f.newLabel("depth"), f.integer("depth"), f.copyReg(t.b), f.reg()
		f.emit(fmt.Sprintf("MOVD ZR, %v", k))
		f.mark(loop)
		row := f.loadStrip(s, b)
		factors := []vec{f.vec(), f.vec(), f.vec()}
		for i := range sums {
			// A load that fills every lane would take a turn in the pipes that multiply.
			a := factors[i%len(factors)]
			f.emit(fmt.Sprintf("FMOVS (%v)(%v), F%d", t.a[i], k, a))
			for j, v := range row {
				f.addScaled(sums[i][j], v, a)
			}
		}
		f.plus(k, k, t.aStep)
		f.plus(b, b, t.bStride)
		f.emit(fmt.Sprintf("SUBS $1, %v", depth))
		f.emit("BNE " + loop)
	})

	eachRow := func(visit func(row reg, sums []vec)) {
		row := f.copyReg(t.c)
		for i := range sums {
			if i > 0 {
				f.plus(row, row, t.cStride)
			}
			visit(row, sums[i])
		}
	}
	store := f.newLabel("store")
	f.emit(fmt.Sprintf("MOVBU %s, %v", address(f.param("add")), scratch))
	f.emit(fmt.Sprintf("CBZ %v, %s", scratch, store))
	eachRow(func(row reg, sums []vec) { f.addStrip(s, sums, row) })
	f.mark(store)
	eachRow(func(row reg, sums []vec) { f.storeStrip(s, row, sums) })
	f.advance(s.size(), t.c, t.b)
}

// transposeBlocks emits the transposition of a row of 8×8 blocks, four columns at a time.
func transposeBlocks() *function {
	f := newFunction("transposeBlocks", single, "(dst, src *float32, blocks, dstStride, srcStride int)")
	dst, src, dstStride, srcStride := f.integer("dst"), f.integer("src"), f.stride("dstStride"), f.stride("srcStride")
	f.repeat(f.integer("blocks"), 1, func() {
		row := f.copyReg(src)
		var left, right []vec
		for range 8 {
			vs := f.loadStrip(strip{2, vectorBytes}, row)
			left, right = append(left, vs[0]), append(right, vs[1])
			f.plus(row, row, srcStride)
		}
		for _, half := range [][]vec{left, right} {
			f.scope(func() {
				upper, lower := f.interleave("S4", half[:4]), f.interleave("S4", half[4:])
				for j := range upper {
					f.storeStrip(strip{2, vectorBytes}, dst, []vec{upper[j], lower[j]})
					f.plus(dst, dst, dstStride)
				}
			})
		}
		f.advance(8*int(single), src)
	})
	return f
}

func addRows() *function {
	return rowsKernel("addRows", true, (*function).addStrip)
}

func addToRows() *function {
	return rowsKernel("addToRows", false, func(f *function, s strip, vs []vec, other reg) {
		sums := f.loadStrip(s, other)
		for i := range sums {
			f.add(sums[i], vs[i])
		}
		f.storeStrip(s, other, sums)
	})
}

// rowsKernel emits visit for each strip of row and each other row that ids names.
func rowsKernel(name string, changesRow bool, visit func(f *function, s strip, vs []vec, other reg)) *function {
	f := newFunction(name, single, "(row []float32, m *float32, stride int, ids []int32)")
	row, left, m, stride := f.slice("row"), f.length("row"), f.integer("m"), f.stride("stride")
	for _, s := range []strip{{8, 16}, {1, 16}, {1, 4}} {
		f.repeat(left, s.size()/int(single), func() {
			vs, ids, other := f.loadStrip(s, row), f.slice("ids"), f.reg()
			f.repeat(f.length("ids"), 1, func() {
				f.row(other, m, stride, ids)
				visit(f, s, vs, other)
			})
			if changesRow {
				f.storeStrip(s, row, vs)
			}
			f.advance(s.size(), row, m)
		})
	}
	return f
}
