// Chain generates the float64 kernels of the single-example chain.
package main

import (
	"math"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

func main() {
	isa.Generate(func(s isa.Set) {
		inverseSums(s)
		normalizeColumns(s)
		normalizeRows(s)
		worstDescent(s)
	})
}

// begin starts a function whose pointers do not escape.
func begin(s isa.Set, name, signature, doc string) {
	build.TEXT(name+s.Suffix, build.NOSPLIT, signature)
	build.Pragma("noescape")
	build.Doc(name + s.Suffix + " " + doc)
}

func end() {
	build.VZEROUPPER()
	build.RET()
}

// argument loads an integer or a pointer.
func argument(name string) reg.Register { return build.Load(build.Param(name), build.GP64()) }

// splatBits returns a vector with bits in every 64-bit lane.
func splatBits(s isa.Set, bits uint64) reg.VecVirtual {
	scalar, v := build.GP64(), s.Vector()
	build.MOVQ(operand.U64(bits), scalar)
	build.VMOVQ(scalar, v.AsX())
	build.VPBROADCASTQ(v.AsX(), v)
	return v
}

func splat(s isa.Set, x float64) reg.VecVirtual { return splatBits(s, math.Float64bits(x)) }

func zero(s isa.Set) reg.VecVirtual {
	v := s.Vector()
	build.VXORPD(v, v, v)
	return v
}

// count emits: for i := 0; i < limit; i += step { body(i) }, for a positive limit.
func count(label string, limit reg.Register, step int, body func(i reg.Register)) {
	i := build.GP64()
	build.XORQ(i, i)
	build.Label(label)
	body(i)
	build.ADDQ(operand.U8(step), i)
	build.CMPQ(i, limit)
	build.JL(operand.LabelRef(label))
}

// element addresses base[i] of a float64 array.
func element(base, i reg.Register) operand.Mem { return operand.Mem{Base: base, Index: i, Scale: 8} }
