package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that the code reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that the code reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

func (g gen) arithmetic() {
	g.function("axpy", "func(y []float32, a float32, x []float32)")
	y, a, x := slice("y"), g.scalar("a"), slice("x")
	g.each("y", func(c cursor) { c.set(y, mulAdd(c.get(x), a, c.get(y))) })
	leave()

	g.function("affine", "func(x []float32, a, b float32)")
	x, a = slice("x"), g.scalar("a")
	b := g.scalar("b")
	g.each("x", func(c cursor) { c.set(x, mulAdd(c.get(x), a, b)) })
	leave()

	g.function("product", "func(y, x []float32)")
	y, x = slice("y"), slice("x")
	g.each("y", func(c cursor) { c.set(y, g.mul(c.get(x), c.get(y))) })
	leave()

	g.function("inner", "func(x, y []float32) float32")
	x, y = slice("x"), slice("y")
	total := g.zero()
	g.each("x", func(c cursor) { VADDPS(g.mul(c.get(x), c.get(y)), total, total) })
	g.reduce(VADDPS, total)

	g.function("largest", "func(x []float32) float32")
	x, total = slice("x"), g.constant(float32(math.Inf(-1)))
	g.each("x", func(c cursor) { c.accumulate(VMAXPS, total, c.get(x)) })
	g.reduce(VMAXPS, total)
}

func (g gen) activations() {
	g.function("exp", "func(x []float32, shift float32) float32")
	x, shift, total := slice("x"), g.scalar("shift"), g.zero()
	g.each("x", func(c cursor) {
		e := g.exp(g.add(c.get(x), shift))
		c.set(x, e)
		c.accumulate(VADDPS, total, e)
	})
	g.reduce(VADDPS, total)

	g.function("tanh", "func(x []float32)")
	x = slice("x")
	g.each("x", func(c cursor) { c.set(x, g.tanh(c.get(x))) })
	leave()

	g.function("tanhGrad", "func(d, y []float32)")
	d, y := slice("d"), slice("y")
	g.each("d", func(c cursor) { c.set(d, g.tanhSlope(c.get(d), c.get(y))) })
	leave()

	g.function("relu", "func(x []float32)")
	x, zero := slice("x"), g.zero()
	g.each("x", func(c cursor) { c.set(x, g.apply(VMAXPS, zero, c.get(x))) })
	leave()

	g.function("reluGrad", "func(d, y []float32)")
	d, y, zero = slice("d"), slice("y"), g.zero()
	g.each("d", func(c cursor) {
		// The bits of a positive y, taken from zero, give a negative integer.
		positive := g.apply(VPSUBD, zero, c.get(y))
		VPSRAD(U8(31), positive, positive)
		c.set(d, g.apply(VANDPS, positive, c.get(d)))
	})
	leave()
}

// quarters returns the four gates in the named slice, each as long as cell.
func quarters(name string) (input, forget, output, update reg.Register) {
	n := Load(Param("cell").Len(), GP64())
	q := [4]reg.Register{slice(name), GP64(), GP64(), GP64()}
	for i := range 3 {
		LEAQ(Mem{Base: q[i], Index: n, Scale: 4}, q[i+1])
	}
	return q[0], q[1], q[2], q[3]
}

func (g gen) lstm() {
	g.function("lstm", "func(out, cell, gates, before []float32)")
	out, cell, before := slice("out"), slice("cell"), slice("before")
	input, forget, output, update := quarters("gates")
	g.each("cell", func(c cursor) {
		activate := func(gate reg.Register, f func(vec) vec) vec {
			v := f(c.get(gate))
			c.set(gate, v)
			return v
		}
		added := g.mul(activate(input, g.sigmoid), activate(update, g.tanh))
		now := mulAdd(activate(forget, g.sigmoid), c.get(before), added)
		c.set(cell, now)
		c.set(out, g.mul(activate(output, g.sigmoid), g.tanh(now)))
	})
	leave()

	g.function("lstmGrad", "func(dOut, dCell, cell, gates, before []float32)")
	dOut, dCell, cell, before := slice("dOut"), slice("dCell"), slice("cell"), slice("before")
	input, forget, output, update = quarters("gates")
	g.each("cell", func(c cursor) {
		squashed, d, o := g.tanh(c.get(cell)), c.get(dOut), c.get(output)
		c.set(output, g.sigmoidSlope(g.mul(d, squashed), o))
		d = g.add(c.get(dCell), g.tanhSlope(g.mul(d, o), squashed))
		i, f, u := c.get(input), c.get(forget), c.get(update)
		c.set(input, g.sigmoidSlope(g.mul(d, u), i))
		c.set(forget, g.sigmoidSlope(g.mul(d, c.get(before)), f))
		c.set(update, g.tanhSlope(g.mul(d, i), u))
		c.set(dCell, g.mul(d, f))
	})
	leave()
}

// adam emits kernel.Adam, whose portable body explains the constants.
func (g gen) adam() {
	g.function("adam", "func(w, grad, mean, square []float32, scale, rate, epsilon, keep float32)")
	w, grad, mean, square := slice("w"), slice("grad"), slice("mean"), slice("square")
	scale, rate, epsilon, keep := g.scalar("scale"), g.scalar("rate"), g.scalar("epsilon"), g.scalar("keep")
	coarse := g.constant(1e-9)
	g.each("w", func(c cursor) {
		d := g.sub(mulAdd(c.get(grad), scale, coarse), coarse)
		c.set(grad, g.zero())
		m, v := c.get(mean), c.get(square)
		m = g.sub(g.add(mulAdd(g.sub(d, m), g.constant(0.1), m), coarse), coarse)
		v = g.apply(VMAXPS, g.constant(1e-30), mulAdd(g.sub(g.mul(d, d), v), g.constant(0.001), v))
		c.set(mean, m)
		c.set(square, v)
		VSQRTPS(v, v)
		c.set(w, g.sub(g.mul(c.get(w), keep), g.div(g.mul(m, rate), g.add(v, epsilon))))
	})
	leave()
}
