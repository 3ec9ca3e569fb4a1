package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

// A cursor is one vector's position in slices of equal length.
type cursor struct {
	gen
	index reg.Register
	mask  reg.Register // nil except at the tail
}

func (c cursor) get(slice reg.Register) vec {
	return c.load(Mem{Base: slice, Index: c.index, Scale: 4}, c.mask)
}

func (c cursor) set(slice reg.Register, v vec) {
	c.store(v, Mem{Base: slice, Index: c.index, Scale: 4}, c.mask)
}

// accumulate sets total to op(total, v) in the lanes that the slices have.
func (c cursor) accumulate(op func(...Op), total, v vec) {
	switch {
	case c.mask == nil:
		op(v, total, total)
	case c.HasMasks():
		op(v, total, c.mask, total)
	default:
		VBLENDVPS(c.mask, c.apply(op, total, v), total, total)
	}
}

func slice(name string) reg.Register { return Load(Param(name).Base(), GP64()) }

// each emits body for every whole vector of the named slice, and again under a
// mask for its tail.
func (g gen) each(name string, body func(cursor)) {
	left, index := Load(Param(name).Len(), GP64()), GP64()
	XORQ(index, index)
	JMP(LabelRef("test"))
	Label("loop")
	body(cursor{g, index, nil})
	ADDQ(U8(g.lanes), index)
	Label("test")
	SUBQ(U8(g.lanes), left)
	JGE(LabelRef("loop"))
	ADDQ(U8(g.lanes), left)
	JZ(LabelRef("done"))
	body(cursor{g, index, g.mask(left)})
	Label("done")
}

// reduce returns, from the kernel, op folded over the lanes of v.
func (g gen) reduce(op func(...Op), v vec) {
	if g.Bytes == 64 {
		upper := YMM()
		VEXTRACTF32X8(U8(1), v, upper)
		op(upper, v.AsY(), v.AsY())
	}
	x, other := v.AsX(), XMM()
	VEXTRACTF128(U8(1), v.AsY(), other)
	op(other, x, x)
	VMOVHLPS(x, x, other)
	op(other, x, x)
	VMOVSHDUP(x, other)
	op(other, x, x)
	VZEROUPPER()
	Store(x, ReturnIndex(0))
	RET()
}

// apply returns op(a, b) in a new register.
func (g gen) apply(op func(...Op), a, b vec) vec {
	v := g.Vector()
	op(b, a, v)
	return v
}

func (g gen) add(a, b vec) vec { return g.apply(VADDPS, a, b) }
func (g gen) sub(a, b vec) vec { return g.apply(VSUBPS, a, b) }
func (g gen) mul(a, b vec) vec { return g.apply(VMULPS, a, b) }
func (g gen) div(a, b vec) vec { return g.apply(VDIVPS, a, b) }

// mulAdd returns a*b + c in a's register.
func mulAdd(a, b, c vec) vec {
	VFMADD213PS(c, b, a)
	return a
}

// exp returns e to the x, clamped as kernel.Exp says, as a power of two times
// a polynomial in the remainder. A NaN stays one.
func (g gen) exp(x vec) vec {
	const limit = 40
	x = g.apply(VMAXPS, g.constant(-limit), g.apply(VMINPS, g.constant(limit), x))
	power, rest := g.Vector(), g.Vector()
	VCVTPS2DQ(g.mul(x, g.constant(math.Log2E)), power)
	VCVTDQ2PS(power, rest)
	mulAdd(rest, g.constant(-math.Ln2), x)
	y := g.constant(1.0 / 720)
	for _, c := range []float32{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
		mulAdd(y, rest, g.constant(c))
	}
	VPSLLD(U8(23), power, power)
	return g.apply(VPADDD, y, power)
}

func (g gen) sigmoid(x vec) vec {
	e := g.exp(x)
	return g.div(e, g.add(e, g.constant(1)))
}

func (g gen) tanh(x vec) vec {
	e, one := g.exp(g.add(x, x)), g.constant(1)
	return g.div(g.sub(e, one), g.add(e, one))
}

// sigmoidSlope and tanhSlope return d times the slope where the result was y.
func (g gen) sigmoidSlope(d, y vec) vec { return g.mul(g.mul(d, y), g.sub(g.constant(1), y)) }
func (g gen) tanhSlope(d, y vec) vec    { return g.mul(d, g.sub(g.constant(1), g.mul(y, y))) }
