package main

import "fmt"

// wideFunction starts a kernel in double precision. Those are called from dispatch_arm64.go alone.
func wideFunction(name, signature string) *function {
	f := newFunction(name, double, signature)
	f.arm64Only = true
	return f
}

// laneMasks declares, for each four bits, four 64-bit lanes of those bits repeated.
func laneMasks() string {
	text := ""
	for i := range 16 * 4 {
		nibble, lane := i/4, i%4
		text += fmt.Sprintf("DATA laneMasks<>+%d(SB)/8, $%d\n", 8*i, -(nibble >> lane & 1))
	}
	return text + "GLOBL laneMasks<>(SB), RODATA|NOPTR, $512\n"
}

// countColumns keeps a byte for each of 128 columns while it runs down at most
// 255 rows, then adds those bytes to the counts and moves to the next 128.
func countColumns() *function {
	f := wideFunction("countColumns", "(counts *int32, matrix *uint64, stride int, rows []int32)")
	counts, matrix, stride := f.integer("counts"), f.integer("matrix"), f.stride("stride")
	f.repeat(f.integer("stride"), 2, func() {
		sums, rows, row := f.zeros(8), f.slice("rows"), f.reg() // byte i of sums[j] is for column 8i+j
		f.repeat(f.length("rows"), 1, func() {
			f.row(row, matrix, stride, rows)
			cells, set := f.load(vectorBytes, row, 0), f.vec()
			for j, sum := range sums {
				f.native("VCMTST", "B16", set, cells, f.pattern(0x0101010101010101<<j))
				f.native("VSUB", "B16", sum, sum, set)
			}
		})
		sixteen := strip{4, vectorBytes}
		for _, sum := range f.interleave("B16", sums) {
			f.scope(func() {
				totals, low, high := f.loadStrip(sixteen, counts), f.vec(), f.vec()
				f.emit(fmt.Sprintf("VUXTL %v.B8, %v.H8", sum, low))
				f.emit(fmt.Sprintf("VUXTL2 %v.B16, %v.H8", sum, high))
				for i, half := range []vec{low, high} {
					f.emit(fmt.Sprintf("VUADDW %v.H4, %v.S4, %[2]v.S4", half, totals[2*i]))
					f.emit(fmt.Sprintf("VUADDW2 %v.H8, %v.S4, %[2]v.S4", half, totals[2*i+1]))
				}
				f.storeStrip(sixteen, counts, totals)
				f.advance(sixteen.size(), counts)
			})
		}
		f.advance(vectorBytes, matrix)
	})
	return f
}

// columnStep is kernel.ColumnStep, the columns in one pass of sumRows' inner loop.
const columnStep = 16

// sumRows works on four rows at once, which share each load of the weights.
func sumRows() *function {
	const together = 4
	f := wideFunction("sumRows", "(sums *float64, matrix *uint64, stride int, rows []int32, weights []float64)")
	out, rows, table, four := f.integer("sums"), f.slice("rows"), f.reg(), strip{2, vectorBytes}
	f.emit(fmt.Sprintf("MOVD $laneMasks<>(SB), %v", table))
	f.repeat(f.length("rows"), together, func() {
		starts := [together]reg{f.reg(), f.reg(), f.reg(), f.reg()}
		f.scope(func() {
			matrix, stride := f.integer("matrix"), f.stride("stride")
			for _, start := range starts {
				f.row(start, matrix, stride, rows)
			}
		})
		sums, weights := f.zeros(2*together), f.slice("weights") // two for each row, to hide the latency of adding
		f.repeat(f.length("weights"), columnStep, func() {
			cells := [together]reg{f.reg(), f.reg(), f.reg(), f.reg()}
			for i, start := range starts {
				f.emit(fmt.Sprintf("MOVHU.P 2(%v), %v", start, cells[i]))
			}
			all := strip{columnStep / 2, vectorBytes}
			loaded := f.loadStrip(all, weights)
			for at := range together * columnStep / 4 {
				i, nibble := at%together, at/together
				f.emit(fmt.Sprintf("UBFX $%d, %v, $4, %v", 4*nibble, cells[i], scratch))
				f.emit(fmt.Sprintf("ADD %v<<5, %v, %[1]v", scratch, table))
				f.scope(func() {
					for j, mask := range f.loadStrip(four, scratch) {
						f.add(sums[2*i+j], f.native("VAND", "B16", mask, mask, loaded[2*nibble+j]))
					}
				})
			}
			f.advance(all.size(), weights)
		})
		var pairs []vec
		for i := 0; i < len(sums); i += 4 {
			pairs = append(pairs, f.op(faddp, sums[i], f.add(sums[i], sums[i+1]), f.add(sums[i+2], sums[i+3])))
		}
		f.storeStrip(four, out, pairs)
		f.advance(four.size(), out)
	})
	return f
}

func divide() *function {
	f := wideFunction("divide", "(dst []float64, numerators *float64, counts *int32)")
	dst, numerators, counts := f.slice("dst"), f.integer("numerators"), f.integer("counts")
	f.repeat(f.length("dst"), 2, func() {
		below := f.load(8, counts, 0)
		f.word(0x0f20a400|uint32(below<<5|below), fmt.Sprintf("sshll v%d.2d, v%[1]d.2s, #0", below))
		f.store(vectorBytes, dst, 0, f.div(f.load(vectorBytes, numerators, 0), f.op(scvtf, below, below)))
		f.advance(8, counts)
		f.advance(vectorBytes, dst, numerators)
	})
	return f
}
