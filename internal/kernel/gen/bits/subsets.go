package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"
)

// subsetBytes is the size of a table with the sum of every subset of eight weights.
const subsetBytes = 256 * 8

// addWordSums makes a table for each byte of a word, and then needs one addition
// for each byte of a row.
func addWordSums(laneTable Mem) {
	TEXT("addWordSums", 0, "func(sums *float64, words *uint64, stride int, rows []int32, weights *[64]float64)")
	Pragma("noescape")
	Doc("addWordSums adds to sums[i] the weights that words[rows[i]*stride] chooses, for one row or more.")
	tables := GP64()
	LEAQ(AllocLocal(8*subsetBytes+64).Offset(63), tables)
	ANDQ(I8(-64), tables)
	subsetSums(tables, Load(Param("weights"), GP64()), laneTable)

	sums, words, stride := Load(Param("sums"), GP64()), Load(Param("words"), GP64()), Load(Param("stride"), GP64())
	rows, n, i, row := Load(Param("rows").Base(), GP64()), Load(Param("rows").Len(), GP64()), GP64(), GP64()
	XORQ(i, i)
	Label("rows")
	MOVLQSX(Mem{Base: rows, Index: i, Scale: 4}, row)
	IMULQ(stride, row)
	total, sum := Mem{Base: sums, Index: i, Scale: 8}, XMM()
	VMOVSD(total, sum)
	for b := 0; b < 8; b += 2 {
		low, high, pair := GP64(), GP64(), XMM()
		MOVWLZX(Mem{Base: words, Index: row, Scale: 8, Disp: b}, high.As32())
		MOVBLZX(high.As8(), low.As32())
		SHRQ(U8(8), high)
		VMOVSD(Mem{Base: tables, Index: low, Scale: 8, Disp: b * subsetBytes}, pair)
		VADDSD(Mem{Base: tables, Index: high, Scale: 8, Disp: (b + 1) * subsetBytes}, pair, pair)
		VADDSD(pair, sum, sum)
	}
	VMOVSD(sum, total)
	INCQ(i)
	CMPQ(i, n)
	JL(LabelRef("rows"))
	VZEROUPPER()
	RET()
}

// subsetSums fills eight tables from 64 weights. Of an entry's number, two bits
// choose the lane, three the register, and three what is added to that.
func subsetSums(tables, weights reg.Register, laneTable Mem) {
	table, left := GP64(), GP64()
	MOVQ(tables, table)
	MOVQ(U32(8), left)
	weight := func(bit int) reg.VecVirtual {
		v := YMM()
		VBROADCASTSD(Mem{Base: weights, Disp: 8 * bit}, v)
		return v
	}
	plus := func(a, b reg.VecVirtual) reg.VecVirtual {
		v := YMM()
		VADDPD(a, b, v)
		return v
	}
	Label("tables")
	first, second := weight(0), weight(1)
	VANDPD(laneTable.Offset(64*0b1010), first, first)
	VANDPD(laneTable.Offset(64*0b1100), second, second)
	low := []reg.VecVirtual{plus(first, second)}
	for bit := 2; bit < 5; bit++ {
		w := weight(bit)
		for _, v := range low {
			low = append(low, plus(v, w))
		}
	}
	for high := range 8 {
		var extra reg.VecVirtual
		for bit := range 3 {
			switch {
			case high>>bit&1 == 0:
			case extra == nil:
				extra = weight(5 + bit)
			default:
				extra = plus(extra, weight(5+bit))
			}
		}
		for j, v := range low {
			if extra != nil {
				v = plus(v, extra)
			}
			VMOVUPD(v, Mem{Base: table, Disp: 32 * (8*high + j)})
		}
	}
	ADDQ(U32(subsetBytes), table)
	ADDQ(U8(64), weights)
	DECQ(left)
	JNZ(LabelRef("tables"))
}
