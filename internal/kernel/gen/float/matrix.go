package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

// tileRows is the height of the block of a product that stays in registers.
const tileRows = 6

// tileArgs holds the parameters of tile, with strides in bytes.
type tileArgs struct {
	c, a, b, depth, add           reg.Register
	cStride, aRow, aStep, bStride reg.Register
	mask                          reg.Register // the columns of the last vector
}

// tile emits the product of up to tileRows rows and an eighth of the registers'
// worth of columns, with one loop for each shape.
func (g gen) tile() {
	g.function("tile", "func(c, a, b *float32, rows, cols, depth, cStride, aRow, aStep, bStride int, add bool)")
	rows, cols, last := integer("rows"), integer("cols"), GP64()
	LEAQ(Mem{Base: cols, Disp: -1}, last)
	ANDQ(U8(g.lanes-1), last)
	INCQ(last)
	args := tileArgs{
		mask: g.mask(last),
		c:    integer("c"), a: integer("a"), b: integer("b"), depth: integer("depth"), add: integer("add"),
		cStride: stride("cStride"), aRow: stride("aRow"), aStep: stride("aStep"), bStride: stride("bStride"),
	}
	// shapes emits the loops for at least so many columns.
	shapes := func(args tileArgs, least, vectors int) {
		narrower := fmt.Sprintf("under%dcolumns", least)
		CMPQ(cols, U8(least))
		JL(LabelRef(narrower))
		for r := tileRows; r > 0; r-- {
			shape := fmt.Sprintf("%dx%d", r, least)
			CMPQ(rows, U8(r))
			JNE(LabelRef("not" + shape))
			g.tileShape(args, shape, r, vectors)
			Label("not" + shape)
		}
		Label(narrower)
	}
	// A tile of the full width does without AVX2's masked moves, which are slow.
	widest, unmasked := g.Registers/8, args
	unmasked.mask = nil
	shapes(unmasked, widest*g.lanes, widest)
	for vectors := widest; vectors > 0; vectors-- {
		shapes(args, (vectors-1)*g.lanes+1, vectors)
	}
	leave()
}

func (g gen) tileShape(t tileArgs, shape string, rows, vectors int) {
	masks := make([]reg.Register, vectors)
	masks[vectors-1] = t.mask
	sums := make([]vec, rows*vectors)
	for i := range sums {
		sums[i] = g.zero()
	}
	eachSum := func(emit func(sum vec, at Mem, mask reg.Register)) {
		row := GP64()
		MOVQ(t.c, row)
		for i, sum := range sums {
			if i > 0 && i%vectors == 0 {
				ADDQ(t.cStride, row)
			}
			emit(sum, Mem{Base: row, Disp: i % vectors * g.Bytes}, masks[i%vectors])
		}
	}
	lower := GP64() // row 3 of a: an address reaches only two strides from its base
	LEAQ(Mem{Base: t.a, Index: t.aRow, Scale: 2}, lower)
	ADDQ(t.aRow, lower)

	Label("loop" + shape)
	b := make([]vec, vectors)
	for j := range b {
		b[j] = g.load(Mem{Base: t.b, Disp: j * g.Bytes}, masks[j])
	}
	for i := range rows {
		at := Mem{Base: []reg.Register{t.a, lower}[i/3]}
		if i%3 > 0 {
			at = at.Idx(t.aRow, uint8(i%3))
		}
		a := g.Vector()
		VBROADCASTSS(at, a)
		for j := range b {
			VFMADD231PS(b[j], a, sums[i*vectors+j])
		}
	}
	ADDQ(t.aStep, t.a)
	ADDQ(t.aStep, lower)
	ADDQ(t.bStride, t.b)
	DECQ(t.depth)
	JNZ(LabelRef("loop" + shape))

	TESTQ(t.add, t.add)
	JZ(LabelRef("store" + shape))
	eachSum(func(sum vec, at Mem, mask reg.Register) { VADDPS(g.load(at, mask), sum, sum) })
	Label("store" + shape)
	eachSum(g.store)
	leave()
}

// transposeBlocks emits the transposition of a row of 8×8 blocks. Both paths
// use it, since memory limits it rather than the width of the registers.
func transposeBlocks() {
	TEXT("transposeBlocks", NOSPLIT, "func(dst, src *float32, blocks, dstStride, srcStride int)")
	Pragma("noescape")
	dst, src, blocks := integer("dst"), integer("src"), integer("blocks")
	dstStride, srcStride := stride("dstStride"), stride("srcStride")
	Label("loop")
	var v [8]vec
	row := GP64()
	MOVQ(src, row)
	for i := range v {
		v[i] = YMM()
		VMOVUPS(Mem{Base: row}, v[i])
		ADDQ(srcStride, row)
	}
	// Interleaving twice transposes each 4×4 quarter.
	for range 2 {
		var next [8]vec
		for i := 0; i < 8; i += 2 {
			first := i/4*4 + i%4/2
			next[i], next[i+1] = YMM(), YMM()
			VUNPCKLPS(v[first+2], v[first], next[i])
			VUNPCKHPS(v[first+2], v[first], next[i+1])
		}
		v = next
	}
	for i := range v {
		column := YMM()
		VPERM2F128(U8(0x20+0x11*(i/4)), v[i%4+4], v[i%4], column)
		VMOVUPS(column, Mem{Base: dst})
		ADDQ(dstStride, dst)
	}
	ADDQ(U8(32), src)
	DECQ(blocks)
	JNZ(LabelRef("loop"))
	leave()
}

// rows emits the sums between one row and several that a list names.
func (g gen) rows() {
	g.rowsKernel("addRows", func(v vec, other Mem, mask reg.Register) { VADDPS(g.load(other, mask), v, v) })
	g.rowsKernel("addToRows", func(v vec, other Mem, mask reg.Register) {
		g.store(g.add(g.load(other, mask), v), other, mask)
	})
}

// rowsKernel emits visit for each vector v of row and each other row that ids,
// which is not empty, names. It then stores v, which visit may have changed.
func (g gen) rowsKernel(name string, visit func(v vec, other Mem, mask reg.Register)) {
	g.function(name, "func(row []float32, m *float32, stride int, ids []int32)")
	row, m, step, ids := slice("row"), integer("m"), stride("stride"), slice("ids")
	strip := func(label string, vectors int, mask reg.Register) {
		vs := make([]vec, vectors)
		for j := range vs {
			vs[j] = g.load(Mem{Base: row, Disp: j * g.Bytes}, mask)
		}
		left, other := Load(Param("ids").Len(), GP64()), GP64()
		Label(label)
		MOVLQSX(Mem{Base: ids, Index: left, Scale: 4, Disp: -4}, other)
		IMULQ(step, other)
		ADDQ(m, other)
		for j, v := range vs {
			visit(v, Mem{Base: other, Disp: j * g.Bytes}, mask)
		}
		DECQ(left)
		JNZ(LabelRef(label))
		for j, v := range vs {
			g.store(v, Mem{Base: row, Disp: j * g.Bytes}, mask)
		}
	}
	columns := Load(Param("row").Len(), GP64())
	for _, vectors := range []int{stripVectors, 1} {
		label := fmt.Sprint("by", vectors)
		Label(label)
		CMPQ(columns, U32(vectors*g.lanes))
		JL(LabelRef(label + "done"))
		strip(label+"rows", vectors, nil)
		ADDQ(U32(vectors*g.Bytes), row)
		ADDQ(U32(vectors*g.Bytes), m)
		SUBQ(U32(vectors*g.lanes), columns)
		JMP(LabelRef(label))
		Label(label + "done")
	}
	TESTQ(columns, columns)
	JZ(LabelRef("done"))
	strip("tail", 1, g.mask(columns))
	Label("done")
	leave()
}
