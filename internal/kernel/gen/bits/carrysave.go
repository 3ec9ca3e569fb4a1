package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

// inBothHalves loads 128 bits twice, since a shuffle cannot reach the other half.
func inBothHalves(bits Mem) reg.VecVirtual {
	v := YMM()
	VBROADCASTI128(bits, v)
	return v
}

// addBits is a full adder for each bit: it leaves the sum of all three in place, and returns the carry.
func addBits(place, a, b reg.VecVirtual) reg.VecVirtual {
	either := YMM()
	VPXOR(a, b, either)
	VPAND(a, b, a)
	VPAND(place, either, b)
	VPXOR(place, either, place)
	VPOR(a, b, a)
	return a
}

// countFours counts rows from i on, four at a time, into sums of zero. Spreading bits
// to bytes is dear, so carry-save adders first make one row of fours out of four rows.
func countFours(s isa.Set, sums []reg.VecVirtual, i, n reg.Register, row func(ahead int) Mem, count func([]reg.VecVirtual, reg.VecVirtual)) {
	end, places := GP64(), zeros(s, 2)
	ones, twos := places[0], places[1]
	MOVQ(n, end)
	ANDQ(I8(-4), end)
	JZ(LabelRef("rows"))
	Label("fours")
	first := addBits(ones, inBothHalves(row(0)), inBothHalves(row(1)))
	second := addBits(ones, inBothHalves(row(2)), inBothHalves(row(3)))
	count(sums, addBits(twos, first, second))
	ADDQ(U8(4), i)
	CMPQ(i, end)
	JL(LabelRef("fours"))
	for _, place := range []reg.VecVirtual{twos, ones} {
		for _, sum := range sums {
			VPADDB(sum, sum, sum)
		}
		count(sums, place)
	}
}
