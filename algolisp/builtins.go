package algolisp

import (
	"maps"
	"slices"
	"sync"
)

// An operation is the work of a built-in, on its evaluated arguments.
type operation func(m *machine, args []Value) Value

type builtin struct {
	opaque
	signature *term
	run       operation // nil for if and the lambdas, which do not evaluate their arguments first
}

func (b *builtin) call(m *machine, args []Value) Value { return b.run(m, args) }

// Builtins returns the names of the built-ins, sorted.
func Builtins() []string { return slices.Sorted(maps.Keys(builtins())) }

var builtins = sync.OnceValue(func() map[string]*builtin {
	table := map[string]*builtin{}
	def := func(name string, signature *term, run operation) {
		table[name] = &builtin{signature: signature, run: run}
	}
	unary, binary := fn(tNum, tNum), fn(tNum, tNum, tNum)
	list, dict, relation := listOf(tA), dictOf(tA, tB), fn(tA, tA, tBool)

	def("+", binary, add)
	def("-", binary, subtract)
	def("*", binary, multiply)
	def("/", binary, divide)
	def("%", binary, modulo)
	def("pow", binary, power)
	def("min", binary, smaller)
	def("max", binary, larger)
	def("square", unary, square)
	def("sqrt", unary, squareRoot)
	def("floor", unary, truncate)
	def("abs", unary, absolute)
	def("is_prime", fn(tNum, tBool), isPrime)
	def("digits", fn(tNum, listOf(tNum)), digits)

	def("<", relation, func(m *machine, a []Value) Value { return Bool(m.order(a[0], a[1]) < 0) })
	def(">", relation, func(m *machine, a []Value) Value { return Bool(m.order(a[0], a[1]) > 0) })
	def("<=", relation, func(m *machine, a []Value) Value { return Bool(m.order(a[0], a[1]) <= 0) })
	def(">=", relation, func(m *machine, a []Value) Value { return Bool(m.order(a[0], a[1]) >= 0) })
	def("==", relation, func(m *machine, a []Value) Value { return Bool(m.equal(a[0], a[1])) })
	def("!=", relation, func(m *machine, a []Value) Value { return Bool(!m.equal(a[0], a[1])) })
	def("!", fn(tBool, tBool), func(_ *machine, a []Value) Value { return !as[Bool](a[0]) })
	def("&&", fn(tBool, tBool, tBool), func(_ *machine, a []Value) Value { return as[Bool](a[0]) && as[Bool](a[1]) })
	def("||", fn(tBool, tBool, tBool), func(_ *machine, a []Value) Value { return as[Bool](a[0]) || as[Bool](a[1]) })
	def("if", fn(tBool, tA, tA, tA), nil)

	def("len", fn(list, tNum), length)
	def("head", fn(list, tA), head)
	def("tail", fn(list, list), tail)
	def("deref", fn(list, tNum, tA), deref)
	def("int-deref", fn(listOf(tNum), tNum, tNum), deref)
	def("slice", fn(list, tNum, tNum, list), slice)
	def("range", fn(tNum, tNum, listOf(tNum)), numberRange)
	def("sort", fn(list, list), sortList)
	def("reverse", fn(list, list), reverse)
	def("is_sorted", fn(list, tBool), isSorted)
	def("is_sorted_helper", fn(tA, list, tBool), isSortedAfter)
	def("map", fn(list, fn(tA, tB), listOf(tB)), mapList)
	def("filter", fn(list, fn(tA, tBool), list), filter)
	def("reduce", fn(list, tB, fn(tB, tA, tB), tB), reduce)
	def("append", fn(list, tA, list), appendTo)
	def("contains", fn(list, tA, tBool), contains)
	def("array-new", fn(tName, listOf(tNum)), func(*machine, []Value) Value { return List{} })

	def("strlen", fn(tStr, tNum), stringLength)
	def("str_index", fn(tNum, tStr, tStr), stringIndex)
	def("str_concat", fn(tStr, tStr, tStr), concatenate)
	def("str_split", fn(tStr, tStr, listOf(tStr)), split)
	def("str_min", fn(tStr, tStr, tStr), smaller)
	def("str_max", fn(tStr, tStr, tStr), larger)
	def("dict-new", fn(tName, tName, dictOf(tNum, tNum)), func(*machine, []Value) Value { return Dict{} })
	def("dict-insert", fn(dict, tA, tB, dict), insert)
	def("dict-keys", fn(dict, list), keys)

	def("lambda1", fn(tB, fn(tA, tB)), nil)
	def("lambda2", fn(tC, fn(tA, tB, tC)), nil)
	def("invoke1", fn(fn(tA, tB), tA, tB), invoke)
	def("combine", fn(fn(tA, tB), arrow(tC, tA), arrow(tC, tB)), combine)
	def("partial0", fn(tA, arrow(param(tA, tRest), tC), arrow(tRest, tC)), fixArgument(0))
	def("partial1", fn(tB, arrow(param(tA, param(tB, tRest)), tC), arrow(param(tA, tRest), tC)), fixArgument(1))
	def("partial2", fn(tC, fn(tA, tB, tC, tRest), fn(tA, tB, tRest)), fixArgument(2))
	return table
})
