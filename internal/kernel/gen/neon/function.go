package main

import (
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/mmcloughlin/avo/gotypes"
)

// A reg is a general register, and a vec a vector register.
type (
	reg int
	vec int
)

func (r reg) String() string { return fmt.Sprintf("R%d", int(r)) }
func (v vec) String() string { return fmt.Sprintf("V%d", int(v)) }

// A precision is the size of a float in bytes.
type precision int

const (
	single precision = 4
	double precision = 8

	vectorBytes     = 16
	vectorRegisters = 32
	// scratch holds a value for an instruction or two. The registers above it belong to the linker, the system or Go.
	scratch reg = 15
)

// A function is one kernel being written, whose floats have one precision.
type function struct {
	name, signature string
	precision
	arm64Only      bool // only files for arm64 call it
	frame          *gotypes.Signature
	prologue, body []string
	labels         int
	regs           reg            // the next free one
	vecs           vec            // likewise
	peak           vec            // the most that were ever taken
	constants      map[uint64]vec // by their bits; they take registers from the top
}

func newFunction(name string, p precision, signature string) *function {
	frame, err := gotypes.ParseSignature("func" + signature)
	if err != nil {
		panic(err)
	}
	return &function{name: name + "NEON", signature: signature, precision: p, frame: frame, constants: map[uint64]vec{}}
}

func (f *function) text() string {
	return fmt.Sprintf("// func %s%s\nTEXT ·%[1]s(SB), NOSPLIT, $0-%[3]d\n%s%s\tRET\n",
		f.name, f.signature, f.frame.Bytes(), strings.Join(f.prologue, ""), strings.Join(f.body, ""))
}

// emit adds an instruction.
func (f *function) emit(instruction string) { f.body = append(f.body, "\t"+instruction+"\n") }

func (f *function) newLabel(name string) string {
	f.labels++
	return fmt.Sprint(name, f.labels)
}

func (f *function) mark(label string) { f.body = append(f.body, "\n"+label+":\n") }

func (f *function) reg() reg {
	if f.regs == scratch {
		panic(f.name + " is out of general registers")
	}
	f.regs++
	return f.regs - 1
}

func (f *function) vec() vec {
	if int(f.vecs)+len(f.constants) == vectorRegisters {
		panic(f.name + " is out of vector registers")
	}
	f.vecs++
	f.peak = max(f.peak, f.vecs)
	return f.vecs - 1
}

// scope frees the registers that body takes.
func (f *function) scope(body func()) {
	regs, vecs := f.regs, f.vecs
	body()
	f.regs, f.vecs = regs, vecs
}

// repeat emits a loop that takes step from count for as long as it has that much.
func (f *function) repeat(count reg, step int, body func()) {
	loop, test := f.newLabel("loop"), f.newLabel("test")
	f.emit("B " + test)
	f.mark(loop)
	f.scope(body)
	f.mark(test)
	f.emit(fmt.Sprintf("SUBS $%d, %v", step, count))
	f.emit("BGE " + loop)
	f.advance(step, count)
}

// advance adds n to each of the registers.
func (f *function) advance(n int, regs ...reg) {
	for _, r := range regs {
		f.emit(fmt.Sprintf("ADD $%d, %v", n, r))
	}
}

// plus sets dst to a plus b.
func (f *function) plus(dst, a, b reg) { f.emit(fmt.Sprintf("ADD %v, %v, %v", b, a, dst)) }

func (f *function) copyReg(r reg) reg {
	c := f.reg()
	f.emit(fmt.Sprintf("MOVD %v, %v", r, c))
	return c
}

func address(c gotypes.Component) string {
	basic, err := c.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr.Asm()
}

func (f *function) param(name string) gotypes.Component { return f.frame.Params().Lookup(name) }

func (f *function) argument(c gotypes.Component) reg {
	r := f.reg()
	f.emit(fmt.Sprintf("MOVD %s, %v", address(c), r))
	return r
}

func (f *function) integer(name string) reg { return f.argument(f.param(name)) }
func (f *function) slice(name string) reg   { return f.argument(f.param(name).Base()) }
func (f *function) length(name string) reg  { return f.argument(f.param(name).Len()) }

// bytes turns a count of floats into one of bytes.
func (f *function) bytes(r reg) reg {
	f.emit(fmt.Sprintf("LSL $%d, %v", bits.TrailingZeros(uint(f.precision)), r))
	return r
}

func (f *function) stride(name string) reg { return f.bytes(f.integer(name)) }

// row sets dst to the address of the row of m whose number is the int32 at ids, and moves ids on.
func (f *function) row(dst, m, stride, ids reg) {
	f.emit(fmt.Sprintf("MOVW.P 4(%v), %v", ids, dst))
	f.emit(fmt.Sprintf("MADD %v, %v, %v, %[3]v", stride, m, dst))
}

// scalar returns a float parameter in every lane.
func (f *function) scalar(name string) vec {
	v := f.vec()
	f.emit(fmt.Sprintf("%s %s, F%d", moves[int(f.precision)], address(f.param(name)), v))
	f.spread(v)
	return v
}

// result returns the first lane of v from the kernel.
func (f *function) result(v vec) {
	f.emit(fmt.Sprintf("%s F%d, %s", moves[int(f.precision)], v, address(f.frame.Results().At(0))))
}

// constant returns a register that has x in every lane from the start, and must not be changed.
func (f *function) constant(x float64) vec {
	if f.precision == single {
		return f.pattern(uint64(math.Float32bits(float32(x))) * (1<<32 + 1))
	}
	return f.pattern(math.Float64bits(x))
}

// pattern is constant for the bits of each half of the register.
func (f *function) pattern(half uint64) vec {
	v, ok := f.constants[half]
	if !ok {
		if v = vec(vectorRegisters - 1 - len(f.constants)); v < f.peak {
			panic(f.name + " is out of vector registers")
		}
		f.constants[half] = v
		f.prologue = append(f.prologue, fmt.Sprintf("\tMOVD $%#x, %v\n\tVDUP %[2]v, %v.D2\n", half, scratch, v))
	}
	return v
}
