package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

// stripVectors is the width of a row's part that stays in registers: enough to hide the latency of adding.
const stripVectors = 8

// sparseTile emits the product of some rows and stripVectors of columns, for a
// depth that is a multiple of 64. It visits the non-zero elements of a in
// order, so its sums are exactly tile's.
func (g gen) sparseTile() {
	g.function("sparseTile", "func(c, a, b *float32, rows, depth, cStride, aStride, bStride int, add bool)")
	c, a, rows, bStride, zero := integer("c"), integer("a"), integer("rows"), stride("bStride"), g.zero()
	Label("row")
	var sums [stripVectors]vec
	for j := range sums {
		sums[j] = g.zero()
	}
	b, left, part := integer("b"), integer("depth"), GP64()
	MOVQ(a, part)

	Label("word")
	bits, k, from, factor := g.nonZeros(part, zero), GP64(), GP64(), g.Vector()
	TESTQ(bits, bits)
	JZ(LabelRef("next"))
	Label("term")
	TZCNTQ(bits, k)
	VBROADCASTSS(Mem{Base: part, Index: k, Scale: 4}, factor)
	IMULQ(bStride, k)
	LEAQ(Mem{Base: b, Index: k, Scale: 1}, from)
	for j, sum := range sums {
		VFMADD231PS(Mem{Base: from, Disp: j * g.Bytes}, factor, sum)
	}
	BLSRQ(bits, bits)
	JNZ(LabelRef("term"))
	Label("next")
	IMUL3Q(U8(64), bStride, k)
	ADDQ(k, b)
	ADDQ(U32(4*64), part)
	SUBQ(U8(64), left)
	JG(LabelRef("word"))

	add := integer("add")
	TESTQ(add, add)
	JZ(LabelRef("store"))
	for j, sum := range sums {
		VADDPS(Mem{Base: c, Disp: j * g.Bytes}, sum, sum)
	}
	Label("store")
	for j, sum := range sums {
		VMOVUPS(sum, Mem{Base: c, Disp: j * g.Bytes})
	}
	ADDQ(stride("cStride"), c)
	ADDQ(stride("aStride"), a)
	DECQ(rows)
	JNZ(LabelRef("row"))
	leave()
}

// nonZeros returns a bit for each of the 64 floats at x, set unless that is zero.
func (g gen) nonZeros(x reg.Register, zero vec) reg.Register {
	const unequal = 4 // true of NaN too
	bits := GP64()
	XORQ(bits, bits)
	for i := 0; i < 64; i += g.lanes {
		some, at := GP64(), Mem{Base: x, Disp: 4 * i}
		if g.HasMasks() {
			k := K()
			VCMPPS(U8(unequal), at, zero, k)
			KMOVW(k, some.As32())
		} else {
			v := g.Vector()
			VCMPPS(U8(unequal), at, zero, v)
			VMOVMSKPS(v, some.As32())
		}
		SHLQ(U8(i), some)
		ORQ(some, bits)
	}
	return bits
}
