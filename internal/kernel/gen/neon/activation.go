package main

import (
	"fmt"
	"math"
)

// exp sets x to e to the x, clamped as kernel.Exp says, as a power of two times
// a polynomial in the remainder. A NaN stays one.
func (f *function) exp(x vec) vec {
	const limit = 40
	f.scope(func() {
		f.op(fmax, x, f.op(fmin, x, x, f.constant(limit)), f.constant(-limit))
		power, y, next := f.vec(), f.vec(), f.vec()
		f.op(fcvtns, power, f.op(fmul, power, x, f.constant(math.Log2E)))
		f.op(fmla, x, f.op(scvtf, y, power), f.constant(-math.Ln2))
		f.move(y, f.constant(1.0/720))
		for _, c := range []float64{1.0 / 120, 1.0 / 24, 1.0 / 6, 0.5, 1, 1} {
			y, next = f.op(fmla, f.move(next, f.constant(c)), y, x), y
		}
		f.emit(fmt.Sprintf("VSHL $23, %v.S4, %[1]v.S4", power))
		f.native("VADD", "S4", x, y, power)
	})
	return x
}

// sigmoid and tanh also work in place.
func (f *function) sigmoid(x vec) vec { return f.div(x, f.op(fadd, f.vec(), f.exp(x), f.constant(1))) }

func (f *function) tanh(x vec) vec {
	below := f.op(fadd, f.vec(), f.exp(f.add(x, x)), f.constant(1))
	return f.div(f.sub(x, f.constant(1)), below)
}

// sigmoidSlope and tanhSlope multiply d by the slope where the result was y.
func (f *function) sigmoidSlope(d, y vec) vec {
	f.scope(func() { f.mul(f.mul(d, y), f.op(fsub, f.vec(), f.constant(1), y)) })
	return d
}

func (f *function) tanhSlope(d, y vec) vec {
	f.scope(func() {
		square := f.op(fmul, f.vec(), y, y)
		f.mul(d, f.op(fsub, square, f.constant(1), square))
	})
	return d
}

func exp() *function {
	f := newFunction("exp", single, "(x []float32, shift float32) float32")
	x, shift, total := f.slice("x"), f.scalar("shift"), f.zero()
	return f.fold("x", []reg{x}, faddp, total, func(c cursor) {
		e := f.exp(f.add(c.get(x), shift))
		c.set(x, e)
		f.add(total, e)
	})
}

func tanh() *function {
	f := newFunction("tanh", single, "(x []float32)")
	x := f.slice("x")
	return f.each("x", []reg{x}, func(c cursor) { c.set(x, f.tanh(c.get(x))) })
}

func tanhGrad() *function {
	f := newFunction("tanhGrad", single, "(d, y []float32)")
	d, y := f.slice("d"), f.slice("y")
	return f.each("d", []reg{d, y}, func(c cursor) { c.set(d, f.tanhSlope(c.get(d), c.get(y))) })
}

func relu() *function {
	f := newFunction("relu", single, "(x []float32)")
	x := f.slice("x")
	return f.each("x", []reg{x}, func(c cursor) { c.set(x, f.op(fmax, f.vec(), c.get(x), f.constant(0))) })
}

func reluGrad() *function {
	f := newFunction("reluGrad", single, "(d, y []float32)")
	d, y, zero := f.slice("d"), f.slice("y"), f.constant(0)
	return f.each("d", []reg{d, y}, func(c cursor) {
		off := f.op(fcmeq, f.vec(), c.get(y), zero)
		c.set(d, f.native("VBIT", "B16", c.get(d), zero, off))
	})
}

// quarters returns the four gates, each as long as cell.
func (f *function) quarters() (input, forget, output, update reg) {
	n, q := f.bytes(f.length("cell")), [4]reg{f.slice("gates"), f.reg(), f.reg(), f.reg()}
	for i := range 3 {
		f.plus(q[i+1], q[i], n)
	}
	return q[0], q[1], q[2], q[3]
}

func lstm() *function {
	f := newFunction("lstm", single, "(out, cell, gates, before []float32)")
	out, cell, before := f.slice("out"), f.slice("cell"), f.slice("before")
	input, forget, output, update := f.quarters()
	return f.each("cell", []reg{out, cell, before, input, forget, output, update}, func(c cursor) {
		activate := func(gate reg, activation func(vec) vec) vec {
			v := activation(c.get(gate))
			c.set(gate, v)
			return v
		}
		now := f.mul(activate(input, f.sigmoid), activate(update, f.tanh))
		c.set(cell, f.op(fmla, now, activate(forget, f.sigmoid), c.get(before)))
		c.set(out, f.mul(activate(output, f.sigmoid), f.tanh(now)))
	})
}

func lstmGrad() *function {
	f := newFunction("lstmGrad", single, "(dOut, dCell, cell, gates, before []float32)")
	dOut, dCell, cell, before := f.slice("dOut"), f.slice("dCell"), f.slice("cell"), f.slice("before")
	input, forget, output, update := f.quarters()
	return f.each("cell", []reg{dOut, dCell, cell, before, input, forget, output, update}, func(c cursor) {
		squashed, d, o := f.tanh(c.get(cell)), c.get(dOut), c.get(output)
		times := func(v vec) vec { return f.op(fmul, f.vec(), d, v) }
		c.set(output, f.sigmoidSlope(times(squashed), o))
		f.add(f.tanhSlope(f.mul(d, o), squashed), c.get(dCell))
		i, kept, u := c.get(input), c.get(forget), c.get(update)
		c.set(input, f.sigmoidSlope(times(u), i))
		c.set(forget, f.sigmoidSlope(times(c.get(before)), kept))
		c.set(update, f.tanhSlope(times(i), u))
		c.set(dCell, f.mul(d, kept))
	})
}
