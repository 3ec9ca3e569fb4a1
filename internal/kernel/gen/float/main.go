// Command float generates the single-precision kernels of package kernel.
package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

func main() {
	g := gen{constants: map[float32]Mem{}, laneMasks: laneMasks()}
	transposeBlocks()
	isa.Generate(func(s isa.Set) {
		g.Set, g.lanes = s, s.Lanes(4)
		g.tile()
		g.sparseTile()
		g.rows()
		g.arithmetic()
		g.activations()
		g.lstm()
		g.adam()
	})
}

// A gen writes kernels for one instruction set.
type gen struct {
	isa.Set
	lanes     int
	constants map[float32]Mem
	laneMasks Mem
}

type vec = reg.VecVirtual

// laneMasks declares eight set lanes and eight clear ones. AVX2 has no mask
// registers, and loads its masks from a window on these.
func laneMasks() Mem {
	m := GLOBL("floatLaneMasks", RODATA|NOPTR)
	for i := range 8 {
		DATA(8*i, U64(math.MaxUint64*uint64(1-i/4)))
	}
	return m
}

func (g gen) function(name, signature string) {
	TEXT(name+g.Suffix, NOSPLIT, signature)
	Pragma("noescape")
}

func leave() {
	VZEROUPPER()
	RET()
}

func integer(name string) reg.Register { return Load(Param(name), GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string) reg.Register {
	r := integer(name)
	SHLQ(U8(2), r)
	return r
}

// scalar returns a float32 parameter in every lane.
func (g gen) scalar(name string) vec {
	v := g.Vector()
	VBROADCASTSS(Load(Param(name), XMM()), v)
	return v
}

// constant returns x in every lane.
func (g gen) constant(x float32) vec {
	if _, ok := g.constants[x]; !ok {
		g.constants[x] = ConstData(fmt.Sprintf("float%08x", math.Float32bits(x)), U32(math.Float32bits(x)))
	}
	v := g.Vector()
	VBROADCASTSS(g.constants[x], v)
	return v
}

func (g gen) zero() vec {
	v := g.Vector()
	VXORPS(v, v, v)
	return v
}

// mask returns a mask of the first n lanes.
func (g gen) mask(n reg.Register) reg.Register {
	r := GP64()
	if g.HasMasks() {
		k := K()
		MOVQ(I32(-1), r)
		BZHIQ(n, r, r)
		KMOVW(r.As32(), k)
		return k
	}
	v, back := g.Vector(), GP64()
	LEAQ(g.laneMasks, r)
	MOVQ(n, back)
	NEGQ(back)
	VMOVUPS(Mem{Base: r, Index: back, Scale: 4, Disp: g.Bytes}, v)
	return v
}

// load reads the lanes in mask, or all if it is nil. The others are zero.
func (g gen) load(m Mem, mask reg.Register) vec {
	v := g.Vector()
	switch {
	case mask == nil:
		VMOVUPS(m, v)
	case g.HasMasks():
		VMOVUPS_Z(m, mask, v)
	default:
		VMASKMOVPS(m, mask, v)
	}
	return v
}

// store writes the lanes in mask, or all if it is nil.
func (g gen) store(v vec, m Mem, mask reg.Register) {
	switch {
	case mask == nil:
		VMOVUPS(v, m)
	case g.HasMasks():
		VMOVUPS(v, mask, m)
	default:
		VMASKMOVPS(v, mask, m)
	}
}
