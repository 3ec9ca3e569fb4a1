package main

import (
	"fmt"

	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

// maxVectors is the most vectors of rows in one call: package kernel's sumVectors.
const maxVectors = 8

// A selector picks, for each lane, the sum of those of a few neighbouring
// columns that the lane's row has.
type selector struct {
	columns    int
	firstShift reg.VecVirtual // the shift that suits a word's first columns
	shiftStep  reg.VecVirtual
	// prepare reads the columns' values, and returns what turns each row's word into its sum.
	prepare func(x operand.Mem) (pick func(words, shift reg.VecVirtual))
}

// signSelector takes one column at a time, by moving its bit to the sign.
func signSelector(s isa.Set) selector {
	nothing := zero(s)
	return selector{1, splatBits(s, 63), splatBits(s, 1<<64-1), func(x operand.Mem) func(words, shift reg.VecVirtual) {
		value := s.Vector()
		build.VBROADCASTSD(x, value)
		return func(words, shift reg.VecVirtual) {
			build.VPSLLVQ(shift, words, words)
			build.VBLENDVPD(words, value, nothing, words)
		}
	}}
}

// tableSelector takes four columns at a time. Two registers hold the sums of
// their 16 subsets, and one permutation looks up eight rows: 32 cells.
func tableSelector(s isa.Set) selector {
	var hasBit [3]reg.OpmaskVirtual // the lanes whose number has bit i
	for i, lanes := range []uint32{0xaa, 0xcc, 0xf0} {
		scalar := build.GP32()
		hasBit[i] = build.K()
		build.MOVL(operand.U32(lanes), scalar)
		build.KMOVB(scalar, hasBit[i])
	}
	return selector{4, zero(s), splatBits(s, 4), func(x operand.Mem) func(words, shift reg.VecVirtual) {
		low, high := s.Vector(), s.Vector()
		build.VBROADCASTSD_Z(x, hasBit[0], low)
		build.VADDPD_BCST(x.Offset(8), low, hasBit[1], low)
		build.VADDPD_BCST(x.Offset(16), low, hasBit[2], low)
		build.VADDPD_BCST(x.Offset(24), low, high)
		return func(words, shift reg.VecVirtual) {
			build.VPSRLVQ(shift, words, words)
			build.VPERMI2PD(high, low, words)
		}
	}}
}

// inverseSums has a loop for each number of vectors, so that the sums stay in registers.
func inverseSums(s isa.Set) {
	begin(s, "inverseSums", "func(dst *float64, vectors int, words *uint64, stride int, x *float64, columns int)",
		"is BitMatrix.InverseSums for the first min(vectors, 8) vectors of rows.")
	newSelector := signSelector
	if s.HasMasks() {
		newSelector = tableSelector
	}
	vectors, selector := argument("vectors"), newSelector(s)
	for n := 1; n < maxVectors; n++ {
		wider := fmt.Sprint("wider", n)
		build.CMPQ(vectors, operand.U8(n))
		build.JG(operand.LabelRef(wider))
		inverseSumsOf(s, n, selector)
		build.Label(wider)
	}
	inverseSumsOf(s, maxVectors, selector)
}

func inverseSumsOf(s isa.Set, vectors int, selector selector) {
	words, stride, x := argument("words"), argument("stride"), argument("x")
	sums := make([]reg.VecVirtual, vectors)
	for i := range sums {
		sums[i] = zero(s)
	}
	shift, one := s.Vector(), splat(s, 1)
	build.VMOVUPD(selector.firstShift, shift)
	count(fmt.Sprint("column", vectors), argument("columns"), selector.columns, func(j reg.Register) {
		pick := selector.prepare(element(x, j))
		for i, sum := range sums {
			v := s.Vector()
			build.VMOVUPD(operand.Mem{Base: words, Disp: i * s.Bytes}, v)
			pick(v, shift)
			build.VFMADD231PD(v, one, sum) // a plain addition would compete with the permutations for a port
		}
		build.VPADDQ(selector.shiftStep, shift, shift)

		build.Comment("After 64 columns, go on to each row's next word.")
		sameWord, next := fmt.Sprint("sameWord", vectors), build.GP64()
		build.LEAQ(operand.Mem{Base: j, Disp: selector.columns}, next)
		build.TESTQ(operand.U32(63), next)
		build.JNE(operand.LabelRef(sameWord))
		build.LEAQ(element(words, stride), words)
		build.VMOVUPD(selector.firstShift, shift)
		build.Label(sameWord)
	})

	build.Comment("dst[i] = 1 / sum")
	dst := argument("dst")
	for i, sum := range sums {
		build.VDIVPD(sum, one, sum)
		build.VMOVUPD(sum, operand.Mem{Base: dst, Disp: i * s.Bytes})
	}
	end()
}
