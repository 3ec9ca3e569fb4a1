// Bits generates the kernels that read chosen rows of a matrix of bits.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive,staticcheck // avo reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive,staticcheck // likewise
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

func main() {
	lanes, spread := laneMasks(), byteSpread()
	addWordSums(lanes)
	isa.Generate(func(s isa.Set) {
		countColumns(s, spread)
		sumRows(s, lanes)
		divide(s)
	})
}

// laneMasks is, for each byte, eight 64-bit lanes of its bits repeated.
func laneMasks() Mem {
	table := GLOBL("laneMasks", RODATA|NOPTR)
	for i := range 256 * 8 {
		bits, lane := i/8, i%8
		DATA(8*i, U64(-uint64(bits>>lane&1)))
	}
	return table
}

// byteSpread is four shuffles, which repeat each of sixteen bytes eight times.
func byteSpread() Mem {
	table := GLOBL("byteSpread", RODATA|NOPTR)
	for i := range 16 {
		DATA(8*i, U64(uint64(i)*0x0101010101010101))
	}
	return table
}

func zeros(s isa.Set, n int) []reg.VecVirtual {
	vs := make([]reg.VecVirtual, n)
	for i := range vs {
		vs[i] = s.Vector()
		VXORPD(vs[i], vs[i], vs[i])
	}
	return vs
}

// countColumns keeps a byte for each of 128 columns while it runs down the
// rows, then adds those bytes to the counts and moves to the next 128.
func countColumns(s isa.Set, spreadTable Mem) {
	TEXT("countColumns"+s.Suffix, NOSPLIT, "func(counts *int32, matrix *uint64, stride int, rows []int32)")
	Pragma("noescape")
	Doc(fmt.Sprintf("countColumns%s is countColumns for 1 to 255 rows.", s.Suffix))
	counts, matrix := Load(Param("counts"), GP64()), Load(Param("matrix"), GP64())
	stride := Load(Param("stride"), GP64())
	rows, n := Load(Param("rows").Base(), GP64()), Load(Param("rows").Len(), GP64())
	left := GP64()
	MOVQ(stride, left)

	// count adds a row's bits to the sums. Without masks, countBits does it from a register.
	var count func(sums []reg.VecVirtual, bits Mem)
	var countBits func(sums []reg.VecVirtual, bits reg.VecVirtual)
	if s.HasMasks() {
		minusOne := s.Vector()
		VPTERNLOGD(U8(0xff), minusOne, minusOne, minusOne)
		count = func(sums []reg.VecVirtual, bits Mem) {
			for j, sum := range sums {
				k := K()
				KMOVQ(bits.Offset(8*j), k)
				VPSUBB(minusOne, sum, k, sum)
			}
		}
	} else {
		bit, x, g := s.Vector(), XMM(), GP64()
		MOVQ(U64(0x8040201008040201), g)
		VMOVQ(g, x)
		VPBROADCASTQ(x, bit)
		countBits = func(sums []reg.VecVirtual, bits reg.VecVirtual) {
			for j, sum := range sums {
				v := s.Vector()
				VPSHUFB(spreadTable.Offset(32*j), bits, v)
				VPAND(bit, v, v)
				VPCMPEQB(bit, v, v)
				VPSUBB(v, sum, sum)
			}
		}
		count = func(sums []reg.VecVirtual, bits Mem) { countBits(sums, inBothHalves(bits)) }
	}

	Label("columns")
	sums, i := zeros(s, 128/s.Bytes), GP64()
	XORQ(i, i)
	row := func(ahead int) Mem {
		at := GP64()
		MOVLQSX(Mem{Base: rows, Index: i, Scale: 4, Disp: 4 * ahead}, at)
		IMULQ(stride, at)
		return Mem{Base: matrix, Index: at, Scale: 8}
	}
	if countBits != nil {
		countFours(s, sums, i, n, row, countBits)
	}
	Label("rows")
	CMPQ(i, n)
	JGE(LabelRef("counted"))
	count(sums, row(0))
	INCQ(i)
	JMP(LabelRef("rows"))
	Label("counted")

	Comment("counts[j] += sums[j], widened by way of the stack")
	bytes := AllocLocal(128)
	for j, sum := range sums {
		VMOVUPD(sum, bytes.Offset(j*s.Bytes))
	}
	for j := 0; j < 128; j += s.Lanes(4) {
		v, at := s.Vector(), Mem{Base: counts, Disp: 4 * j}
		VPMOVZXBD(bytes.Offset(j), v)
		VPADDD(at, v, v)
		VMOVUPD(v, at)
	}
	ADDQ(U32(4*128), counts)
	ADDQ(U8(16), matrix)
	SUBQ(U8(2), left)
	JG(LabelRef("columns"))
	VZEROUPPER()
	RET()
}

// sumRows works on several rows at once, which share each load of the weights.
func sumRows(s isa.Set, laneTable Mem) {
	const together = 4
	TEXT("sumRows"+s.Suffix, NOSPLIT, "func(sums *float64, matrix *uint64, stride int, rows []int32, weights []float64)")
	Pragma("noescape")
	Doc(fmt.Sprintf("sumRows%s is sumRows for a positive multiple of %d rows.", s.Suffix, together))
	out := Load(Param("sums"), GP64())
	rows, left := Load(Param("rows").Base(), GP64()), Load(Param("rows").Len(), GP64())

	// add takes one byte of a row, and the eight weights that it chooses among.
	var add func(sum reg.VecVirtual, bits Mem, weights []reg.VecVirtual)
	if s.HasMasks() {
		masks := map[reg.Register]reg.OpmaskVirtual{} // each row's, loaded two bytes at a time
		add = func(sum reg.VecVirtual, bits Mem, weights []reg.VecVirtual) {
			if bits.Disp%2 == 0 {
				masks[bits.Base] = K()
				KMOVW(bits, masks[bits.Base])
			} else {
				KSHIFTRW(U8(8), masks[bits.Base], masks[bits.Base])
			}
			VADDPD(weights[0], sum, masks[bits.Base], sum)
		}
	} else {
		table := GP64()
		LEAQ(laneTable, table)
		add = func(sum reg.VecVirtual, bits Mem, weights []reg.VecVirtual) {
			entry, u, v := GP64(), s.Vector(), s.Vector()
			MOVBQZX(bits, entry)
			SHLQ(U8(6), entry)
			VANDPD(Mem{Base: table, Index: entry, Scale: 1}, weights[0], u)
			VANDPD(Mem{Base: table, Index: entry, Scale: 1, Disp: s.Bytes}, weights[1], v)
			VADDPD(u, v, v)
			VADDPD(v, sum, sum)
		}
	}

	Label("rows")
	var starts [together]reg.GPVirtual
	for j := range starts {
		starts[j] = GP64()
		MOVLQSX(Mem{Base: rows, Disp: 4 * j}, starts[j])
		IMULQ(Load(Param("stride"), GP64()), starts[j])
		LEAQ(Mem{Base: Load(Param("matrix"), GP64()), Index: starts[j], Scale: 8}, starts[j])
	}
	sums := zeros(s, 2*together) // two for each row, to hide the latency of adding
	weights, end := Load(Param("weights").Base(), GP64()), Load(Param("weights").Len(), GP64())
	LEAQ(Mem{Base: weights, Index: end, Scale: 8}, end)
	Label("columns")
	for b := range columnStep / 8 {
		loaded := make([]reg.VecVirtual, 64/s.Bytes)
		for j := range loaded {
			loaded[j] = s.Vector()
			VMOVUPD(Mem{Base: weights, Disp: 64*b + j*s.Bytes}, loaded[j])
		}
		for j, start := range starts {
			add(sums[2*j+b%2], Mem{Base: start, Disp: b}, loaded)
		}
	}
	for _, start := range starts {
		ADDQ(U8(columnStep/8), start)
	}
	ADDQ(U32(8*columnStep), weights)
	CMPQ(weights, end)
	JB(LabelRef("columns"))

	Comment("Add up each row's lanes")
	var quads [together]reg.Register
	for j := range quads {
		VADDPD(sums[2*j+1], sums[2*j], sums[2*j])
		quads[j] = sums[2*j]
		if s.HasMasks() {
			quads[j] = YMM()
			VEXTRACTF64X4(U8(1), sums[2*j], quads[j])
			VADDPD(sums[2*j].AsY(), quads[j], quads[j])
		}
	}
	VHADDPD(quads[1], quads[0], quads[0])
	VHADDPD(quads[3], quads[2], quads[2])
	VPERM2F128(U8(0x20), quads[2], quads[0], quads[1])
	VPERM2F128(U8(0x31), quads[2], quads[0], quads[3])
	VADDPD(quads[1], quads[3], quads[0])
	VMOVUPD(quads[0], Mem{Base: out})
	ADDQ(U8(8*together), out)
	ADDQ(U8(4*together), rows)
	SUBQ(U8(together), left)
	JG(LabelRef("rows"))
	VZEROUPPER()
	RET()
}

// columnStep is kernel.ColumnStep, the columns in one pass of sumRows' inner loop.
const columnStep = 16

func divide(s isa.Set) {
	TEXT("divide"+s.Suffix, NOSPLIT, "func(dst []float64, numerators *float64, counts *int32)")
	Pragma("noescape")
	Doc(fmt.Sprintf("divide%s is divide for a positive multiple of ColumnStep numbers.", s.Suffix))
	dst, n := Load(Param("dst").Base(), GP64()), Load(Param("dst").Len(), GP64())
	numerators, counts := Load(Param("numerators"), GP64()), Load(Param("counts"), GP64())
	i, above, below := GP64(), s.Vector(), s.Vector()
	XORQ(i, i)
	Label("loop")
	at := Mem{Base: counts, Index: i, Scale: 4}
	if s.HasMasks() {
		VCVTDQ2PD(at, below)
	} else {
		x := XMM()
		VMOVDQU(at, x)
		VCVTDQ2PD(x, below)
	}
	VMOVUPD(Mem{Base: numerators, Index: i, Scale: 8}, above)
	VDIVPD(below, above, above)
	VMOVUPD(above, Mem{Base: dst, Index: i, Scale: 8})
	ADDQ(U8(s.Lanes(8)), i)
	CMPQ(i, n)
	JL(LabelRef("loop"))
	VZEROUPPER()
	RET()
}
