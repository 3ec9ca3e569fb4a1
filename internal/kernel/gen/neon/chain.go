package main

import "fmt"

// A band is the rows that these kernels take at a time, to which kernel.WholeVectors pads a column.
var band = strip{4, vectorBytes}

// eachBand emits body for every band of rows, moving the pointers down their columns.
func (f *function) eachBand(pointers []reg, body func()) {
	f.repeat(f.integer("stride"), band.size()/int(double), func() {
		body()
		f.advance(band.size(), pointers...)
	})
}

// eachColumn emits body with the address of each cell in the row that starts at first.
func (f *function) eachColumn(first, stride reg, body func(cells reg)) {
	cells := f.copyReg(first)
	f.repeat(f.integer("columns"), 1, func() {
		body(cells)
		f.plus(cells, cells, stride)
	})
}

// scaleBand multiplies each vector of the band at cells by its factor.
func (f *function) scaleBand(cells reg, factors []vec) {
	vs := f.loadStrip(band, cells)
	for i, v := range vs {
		f.mul(v, factors[i])
	}
	f.storeStrip(band, cells, vs)
}

func (f *function) invert(v vec) vec { return f.op(fdiv, v, f.constant(1), v) }

func inverseSums() *function {
	f := wideFunction("inverseSums", "(dst *float64, words *uint64, stride int, x *float64, columns int)")
	dst, first, stride := f.integer("dst"), f.integer("words"), f.stride("stride")
	f.eachBand([]reg{dst, first}, func() {
		sums, x, words, left := f.zeros(band.registers), f.integer("x"), f.copyReg(first), f.integer("columns")
		loop, n := f.newLabel("word"), f.reg()
		f.mark(loop)
		cells, bit := f.loadStrip(band, words), f.clone(f.pattern(1))
		f.emit(fmt.Sprintf("MOVD $64, %v", n))
		f.emit(fmt.Sprintf("CMP %v, %v", n, left))
		f.emit(fmt.Sprintf("CSEL LT, %v, %v, %[2]v", left, n))
		f.repeat(n, 1, func() {
			value := f.vec()
			f.emit(fmt.Sprintf("VLD1R.P 8(%v), [%v.D2]", x, value))
			for i, sum := range sums {
				set := f.native("VCMTST", "D2", f.vec(), cells[i], bit)
				f.add(sum, f.native("VAND", "B16", set, set, value))
			}
			f.native("VADD", "D2", bit, bit, bit)
		})
		f.plus(words, words, stride)
		f.emit(fmt.Sprintf("SUBS $64, %v", left))
		f.emit("BGT " + loop)
		for _, sum := range sums {
			f.invert(sum)
		}
		f.storeStrip(band, dst, sums)
	})
	return f
}

func normalizeColumns() *function {
	f := wideFunction("normalizeColumns", "(cells *float64, stride, columns int)")
	cells := f.integer("cells")
	f.repeat(f.integer("columns"), 1, func() {
		sums, ahead := f.zeros(band.registers), f.copyReg(cells)
		f.eachBand([]reg{ahead}, func() { f.addStrip(band, sums, ahead) })
		factor := f.invert(f.reduce(faddp, f.add(f.add(sums[0], sums[1]), f.add(sums[2], sums[3]))))
		f.eachBand([]reg{cells}, func() { f.scaleBand(cells, []vec{factor, factor, factor, factor}) })
	})
	return f
}

func normalizeRows() *function {
	f := wideFunction("normalizeRows", "(cells *float64, stride, columns int)")
	first, stride := f.integer("cells"), f.stride("stride")
	f.eachBand([]reg{first}, func() {
		sums := f.zeros(band.registers)
		f.eachColumn(first, stride, func(cells reg) { f.addStrip(band, sums, cells) })
		for _, sum := range sums {
			// The rows of padding sum to zero, and must stay zero.
			f.invert(f.op(fmax, sum, sum, f.constant(1e-300)))
		}
		f.eachColumn(first, stride, func(cells reg) { f.scaleBand(cells, sums) })
	})
	return f
}

// worstDescent is positive when Table.Ascends is false.
func worstDescent() *function {
	f := wideFunction("worstDescent", "(cells *float64, stride int, order []int, slack, floor float64) float64")
	first, stride, slack, floor := f.integer("cells"), f.stride("stride"), f.scalar("slack"), f.scalar("floor")
	worst := f.zeros(band.registers)
	f.eachBand([]reg{first}, func() {
		highest, order, cells := f.zeros(band.registers), f.slice("order"), f.reg()
		f.repeat(f.length("order"), 1, func() {
			f.emit(fmt.Sprintf("MOVD.P 8(%v), %v", order, cells))
			f.emit(fmt.Sprintf("MADD %v, %v, %v, %[3]v", stride, first, cells))
			for i, cell := range f.loadStrip(band, cells) {
				descent := f.op(fmul, f.vec(), cell, slack)
				f.op(fsub, descent, highest[i], descent)
				f.op(fmax, highest[i], highest[i], cell)
				f.op(fmaxnm, worst[i], worst[i], f.op(fmin, descent, descent, f.sub(cell, floor)))
			}
		})
	})
	for _, v := range worst[1:] {
		f.op(fmax, worst[0], worst[0], v)
	}
	f.result(f.reduce(fmaxp, worst[0]))
	return f
}
