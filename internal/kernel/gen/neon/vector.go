package main

import "math"

// A cursor reads and writes slices of equal length, a vector or a float at a time.
type cursor struct {
	*function
	width int // in bytes
}

func (c cursor) get(slice reg) vec    { return c.load(c.width, slice, 0) }
func (c cursor) set(slice reg, v vec) { c.store(c.width, slice, 0, v) }

// walk emits body for as long as left counts width bytes of floats, and moves the slices on.
func (f *function) walk(left reg, width int, slices []reg, body func(cursor)) {
	f.repeat(left, width/int(single), func() {
		body(cursor{f, width})
		f.advance(width, slices...)
	})
}

// each emits body for every whole vector of the slices, which are as long as the named one, and again for each
// float of their tails. Both passes have the same instructions, so a result does not depend on its position.
func (f *function) each(name string, slices []reg, body func(cursor)) *function {
	left := f.length(name)
	f.walk(left, vectorBytes, slices, body)
	f.walk(left, int(single), slices, body)
	return f
}

// fold is each for a kernel that returns total. In the tail only its first lane counts.
func (f *function) fold(name string, slices []reg, pairwise opcode, total vec, body func(cursor)) *function {
	left := f.length(name)
	f.walk(left, vectorBytes, slices, body)
	f.reduce(pairwise, total)
	f.walk(left, int(single), slices, body)
	f.result(total)
	return f
}

func axpy() *function {
	f := newFunction("axpy", single, "(y []float32, a float32, x []float32)")
	y, a, x := f.slice("y"), f.scalar("a"), f.slice("x")
	return f.each("y", []reg{x, y}, func(c cursor) { c.set(y, f.op(fmla, c.get(y), a, c.get(x))) })
}

func affine() *function {
	f := newFunction("affine", single, "(x []float32, a, b float32)")
	x, a, b := f.slice("x"), f.scalar("a"), f.scalar("b")
	return f.each("x", []reg{x}, func(c cursor) { c.set(x, f.op(fmla, f.clone(b), a, c.get(x))) })
}

func product() *function {
	f := newFunction("product", single, "(y, x []float32)")
	y, x := f.slice("y"), f.slice("x")
	return f.each("y", []reg{x, y}, func(c cursor) { c.set(y, f.mul(c.get(y), c.get(x))) })
}

func inner() *function {
	f := newFunction("inner", single, "(x, y []float32) float32")
	x, y, total := f.slice("x"), f.slice("y"), f.zero()
	return f.fold("x", []reg{x, y}, faddp, total, func(c cursor) { f.add(total, f.mul(c.get(x), c.get(y))) })
}

func largest() *function {
	f := newFunction("largest", single, "(x []float32) float32")
	x, total := f.slice("x"), f.clone(f.constant(math.Inf(-1)))
	return f.fold("x", []reg{x}, fmaxp, total, func(c cursor) { f.op(fmax, total, total, c.get(x)) })
}

// adam emits kernel.Adam, whose portable body explains the constants.
func adam() *function {
	f := newFunction("adam", single, "(w, grad, mean, square []float32, scale, rate, epsilon, keep float32)")
	w, grad, mean, square := f.slice("w"), f.slice("grad"), f.slice("mean"), f.slice("square")
	scale, rate, epsilon, keep := f.scalar("scale"), f.scalar("rate"), f.scalar("epsilon"), f.scalar("keep")
	coarse := f.constant(1e-9)
	return f.each("w", []reg{w, grad, mean, square}, func(c cursor) {
		d := f.sub(f.op(fmla, f.clone(coarse), c.get(grad), scale), coarse)
		c.set(grad, f.constant(0))
		m, v := c.get(mean), c.get(square)
		f.sub(f.add(f.op(fmla, m, f.op(fsub, f.vec(), d, m), f.constant(0.1)), coarse), coarse)
		f.op(fmla, v, f.sub(f.mul(d, d), v), f.constant(0.001))
		f.op(fmax, v, v, f.constant(1e-30))
		c.set(mean, m)
		c.set(square, v)
		step := f.div(f.mul(m, rate), f.add(f.op(fsqrt, v, v), epsilon))
		c.set(w, f.sub(f.mul(c.get(w), keep), step))
	})
}
