package main

import "fmt"

// An opcode is a vector instruction that Go's assembler lacks, with its encoding for single precision and
// registers 0. It is written as a WORD, beside a comment in Arm's syntax that a test assembles with LLVM.
type opcode struct {
	name string
	word uint32
}

var (
	fadd   = opcode{"fadd", 0x4e20d400}
	faddp  = opcode{"faddp", 0x6e20d400}
	fsub   = opcode{"fsub", 0x4ea0d400}
	fmul   = opcode{"fmul", 0x6e20dc00}
	fdiv   = opcode{"fdiv", 0x6e20fc00}
	fmla   = opcode{"fmla", 0x4e20cc00} // adds the product to its destination
	fmax   = opcode{"fmax", 0x4e20f400}
	fmaxnm = opcode{"fmaxnm", 0x4e20c400} // passes over a NaN
	fmaxp  = opcode{"fmaxp", 0x6e20f400}
	fmin   = opcode{"fmin", 0x4ea0f400}
	fcmeq  = opcode{"fcmeq", 0x4e20e400}

	// These have one source.
	fsqrt  = opcode{"fsqrt", 0x6ea1f800}
	fcvtns = opcode{"fcvtns", 0x4e21a800} // to the nearest integer
	scvtf  = opcode{"scvtf", 0x4e21d800}  // from an integer
)

// op sets dst to o of the sources.
func (f *function) op(o opcode, dst vec, sources ...vec) vec {
	word, lanes := o.word, "4s"
	if f.precision == double {
		word, lanes = word|1<<22, "2d"
	}
	text := fmt.Sprintf("%s v%d.%s", o.name, dst, lanes)
	for i, v := range sources {
		word |= uint32(v) << []int{5, 16}[i]
		text += fmt.Sprintf(", v%d.%s", v, lanes)
	}
	f.word(word|uint32(dst), text)
	return dst
}

func (f *function) word(word uint32, text string) {
	f.emit(fmt.Sprintf("WORD $0x%08x // %s", word, text))
}

// addScaled adds to sum the product of v and the first lane of factor, in single precision.
func (f *function) addScaled(sum, v, factor vec) {
	f.word(0x4f801000|uint32(factor<<16|v<<5|sum), fmt.Sprintf("fmla v%d.4s, v%d.4s, v%d.s[0]", sum, v, factor))
}

// These leave their result in a, and return it.
func (f *function) add(a, b vec) vec { return f.op(fadd, a, a, b) }
func (f *function) sub(a, b vec) vec { return f.op(fsub, a, a, b) }
func (f *function) mul(a, b vec) vec { return f.op(fmul, a, a, b) }
func (f *function) div(a, b vec) vec { return f.op(fdiv, a, a, b) }

// native emits an instruction that Go's assembler has, on the lanes that it calls B16, H8, S4 or D2.
func (f *function) native(name, lanes string, dst, a, b vec) vec {
	f.emit(fmt.Sprintf("%s %v.%s, %v.%[3]s, %[5]v.%[3]s", name, b, lanes, a, dst))
	return dst
}

func (f *function) move(dst, v vec) vec {
	f.emit(fmt.Sprintf("VMOV %v.B16, %v.B16", v, dst))
	return dst
}

func (f *function) clone(v vec) vec { return f.move(f.vec(), v) }

func (f *function) zeros(n int) []vec {
	vs := make([]vec, n)
	for i := range vs {
		vs[i] = f.vec()
		f.emit(fmt.Sprintf("VMOVI $0, %v.B16", vs[i]))
	}
	return vs
}

func (f *function) zero() vec { return f.zeros(1)[0] }

// spread copies the first lane of v to the others.
func (f *function) spread(v vec) {
	lanes := map[precision]string{single: "S4", double: "D2"}[f.precision]
	f.emit(fmt.Sprintf("VDUP %v.%s[0], %[1]v.%[3]s", v, lanes[:1], lanes))
}

// reduce folds a pairwise instruction over the lanes of v, and leaves the result in all of them.
func (f *function) reduce(pairwise opcode, v vec) vec {
	for size := int(f.precision); size < vectorBytes; size *= 2 {
		f.op(pairwise, v, v, v)
	}
	return v
}

// moves names the instruction that loads or stores so many bytes of a vector. A load clears the rest.
var moves = map[int]string{4: "FMOVS", 8: "FMOVD", 16: "FMOVQ"}

func (f *function) load(bytes int, base reg, offset int) vec {
	v := f.vec()
	f.emit(fmt.Sprintf("%s %d(%v), F%d", moves[bytes], offset, base, v))
	return v
}

func (f *function) store(bytes int, base reg, offset int, v vec) {
	f.emit(fmt.Sprintf("%s F%d, %d(%v)", moves[bytes], v, offset, base))
}

// A strip is neighbouring floats in registers that each hold a whole vector, or else one float.
type strip struct{ registers, bytes int }

func (s strip) size() int { return s.registers * s.bytes }

func (f *function) loadStrip(s strip, base reg) []vec {
	var vs []vec
	for s.bytes == vectorBytes && len(vs)+2 <= s.registers {
		a, b := f.vec(), f.vec()
		f.emit(fmt.Sprintf("FLDPQ %d(%v), (F%d, F%d)", len(vs)*s.bytes, base, a, b))
		vs = append(vs, a, b)
	}
	for len(vs) < s.registers {
		vs = append(vs, f.load(s.bytes, base, len(vs)*s.bytes))
	}
	return vs
}

func (f *function) storeStrip(s strip, base reg, vs []vec) {
	for i, v := range vs {
		f.store(s.bytes, base, i*s.bytes, v)
	}
}

// addStrip adds the floats at base to sums.
func (f *function) addStrip(s strip, sums []vec, base reg) {
	f.scope(func() {
		for i, v := range f.loadStrip(s, base) {
			f.add(sums[i], v)
		}
	})
}

// interleave returns registers that hold the first lane of each of vs, then the second of each, and so on.
// It overwrites vs, whose number is a power of two.
func (f *function) interleave(lanes string, vs []vec) []vec {
	next, half := make([]vec, len(vs)), len(vs)/2
	for i := range next {
		next[i] = f.vec()
	}
	for n := 1; n < len(vs); n *= 2 {
		for i := range half {
			f.native("VZIP1", lanes, next[2*i], vs[i], vs[half+i])
			f.native("VZIP2", lanes, next[2*i+1], vs[i], vs[half+i])
		}
		vs, next = next, vs
	}
	return vs
}
