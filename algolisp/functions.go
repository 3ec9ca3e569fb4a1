package algolisp

import "slices"

// A function is a value that can be called. The checker has made sure of the
// number of arguments, which are only valid during the call.
type function interface {
	Value
	call(m *machine, args []Value) Value
}

// opaque makes a function a Value. Run never returns one.
type opaque struct{}

func (opaque) AppendJSON(b []byte) []byte { return append(b, `"function"`...) }

// call applies the function f.
func (m *machine) call(f function, args ...Value) Value {
	m.spend(1)
	m.enter()
	base := len(m.stack)
	m.stack = append(m.stack, args...)
	result := f.call(m, m.stack[base:])
	m.stack = m.stack[:base]
	m.depth--
	return result
}

// A closure is a lambda with the variables of the place where it was written.
// Of those it needs only arg2, since it shadows the others.
type closure struct {
	opaque
	body *node
	arg2 Value
	memo map[Int]Value
}

func (c *closure) call(m *machine, args []Value) Value {
	f := frame{arg1: args[0], arg2: c.arg2, self: c}
	if len(args) > 1 {
		f.arg2 = args[1]
	}
	return m.eval(c.body, f)
}

// recurse is call for self. It remembers results, without which Fibonacci is
// exponential; the memory is this closure's own, so functions cannot be confused.
func (c *closure) recurse(m *machine, args []Value) Value {
	n, ok := args[0].(Int)
	if !ok || len(args) > 1 {
		return c.call(m, args)
	}
	result, known := c.memo[n]
	if !known {
		result = c.call(m, args)
		if c.memo == nil {
			c.memo = map[Int]Value{}
		}
		c.memo[n] = result
	}
	return result
}

// A partial is a function with one argument fixed.
type partial struct {
	opaque
	f        function
	position int
	value    Value
}

func (p *partial) call(m *machine, args []Value) Value {
	var room [3]Value
	return m.call(p.f, slices.Insert(append(room[:0], args...), p.position, p.value)...)
}

func fixArgument(position int) operation {
	return func(_ *machine, a []Value) Value {
		return &partial{f: as[function](a[1]), position: position, value: a[0]}
	}
}

// A composition applies outer to the result of inner.
type composition struct {
	opaque
	outer, inner function
}

func (c *composition) call(m *machine, args []Value) Value {
	return m.call(c.outer, m.call(c.inner, args...))
}

func combine(_ *machine, a []Value) Value {
	return &composition{outer: as[function](a[0]), inner: as[function](a[1])}
}

func invoke(m *machine, a []Value) Value { return m.call(as[function](a[0]), a[1]) }
