package algolisp

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
)

// A Program is a checked program, ready to run. Several goroutines may run it at once.
type Program struct {
	Result Type // as the checker inferred it
	Steps  int  // the bound on one run; Compile sets it to MaxSteps

	root node
	args int
}

// Compile checks a program that takes args and prepares it for running.
func Compile(tree *Tree, args []Arg) (*Program, error) {
	result, err := Check(tree, args)
	if err != nil {
		return nil, err
	}
	return &Program{Result: result, Steps: MaxSteps, root: compile(tree, args), args: len(args)}, nil
}

// Run returns the program's result for the values of its arguments, which are
// in the order given to Compile; Input.Bind returns them so.
func (p *Program) Run(values []Value) (result Value, err error) {
	if len(values) != p.args {
		return nil, fmt.Errorf("the program takes %d arguments, not %d", p.args, len(values))
	}
	defer func() {
		switch r := recover().(type) {
		case nil:
		case failure:
			result, err = nil, r.error
		default:
			panic(r)
		}
	}()
	m := &machine{args: values, steps: p.Steps, stack: make([]Value, 0, 8)}
	result = m.eval(&p.root, frame{})
	m.weigh(result)
	return result, nil
}

// Evaluate checks a program that takes args, and runs it once.
func Evaluate(tree *Tree, args []Arg, in Input) (Value, error) {
	p, err := Compile(tree, args)
	if err != nil {
		return nil, err
	}
	values, err := in.Bind(args)
	if err != nil {
		return nil, err
	}
	return p.Run(values)
}

// A node is a Tree with its name looked up.
type node struct {
	op      opcode
	index   int      // of opArgument
	value   Value    // of opConstant
	builtin *builtin // of opCall
	args    []node
}

type opcode uint8

const (
	opConstant opcode = iota
	opArgument
	opArg1
	opArg2
	opSelf
	opIf
	opLambda
	opRecurse
	opCall
)

// compile converts a tree that has passed Check.
func compile(t *Tree, args []Arg) node {
	if len(t.Args) == 0 {
		return compileAtom(t.Name, args)
	}
	n := node{args: make([]node, len(t.Args))}
	for i, arg := range t.Args {
		n.args[i] = compile(arg, args)
	}
	switch t.Name {
	case "if":
		n.op = opIf
	case "lambda1", "lambda2":
		n.op = opLambda
	case "self":
		n.op = opRecurse
	default:
		n.op, n.builtin = opCall, builtins()[t.Name]
	}
	return n
}

func compileAtom(name string, args []Arg) node {
	switch name {
	case "arg1":
		return node{op: opArg1}
	case "arg2":
		return node{op: opArg2}
	case "self":
		return node{op: opSelf}
	}
	if i := slices.IndexFunc(args, func(a Arg) bool { return a.Name == name }); i >= 0 {
		return node{op: opArgument, index: i}
	}
	if b := builtins()[name]; b != nil {
		return node{value: b}
	}
	v, _ := constant(name)
	return node{value: v}
}

// constant returns the value and type of a literal, or nils if name is not one.
func constant(name string) (Value, *term) {
	switch {
	case name == "true", name == "false":
		return Bool(name == "true"), tBool
	case name == "inf":
		return Float(math.Inf(1)), tNum
	case name == "int":
		return String(name), tName
	case len(name) >= 2 && strings.HasPrefix(name, `"`) && strings.HasSuffix(name, `"`):
		return String(name[1 : len(name)-1]), tStr
	}
	if n, ok := parseInteger(name); ok {
		return n, tNum
	}
	return nil, nil
}

// A machine is the state of one run.
type machine struct {
	args         []Value
	stack        []Value // arguments of the calls in progress
	steps, depth int     // steps left; evaluations in progress
}

// A frame holds the lambda variables.
type frame struct {
	arg1, arg2 Value
	self       *closure
}

// A failure ends a run. It travels as a panic, which Run recovers, since any
// operand of any built-in can cause one.
type failure struct{ error }

func fail(err error) { panic(failure{err}) }

func failf(format string, args ...any) { fail(fmt.Errorf(format, args...)) }

var (
	errSteps  = errors.New("the program takes too many steps")
	errDepth  = errors.New("the program recurses too deeply")
	errLength = fmt.Errorf("a list or string is longer than %d", MaxLength)
	errDigits = fmt.Errorf("an integer has more than %d digits", MaxDigits)
)

func (m *machine) spend(steps int) {
	if m.steps -= steps; m.steps < 0 {
		fail(errSteps)
	}
}

// build pays for a new list or string of the given length.
func (m *machine) build(length int) {
	if length > MaxLength {
		fail(errLength)
	}
	m.spend(length)
}

// weigh pays for visiting all of v, which through sharing can be far more than it cost to build.
func (m *machine) weigh(v Value) {
	m.spend(1)
	switch v := v.(type) {
	case BigInt:
		m.spend(len(v.n.Bits()) * 8)
	case String:
		m.spend(len(v) / 8)
	case List:
		m.enter()
		for _, element := range v {
			m.weigh(element)
		}
		m.depth--
	case Dict:
		m.weigh(v.flatten())
	case function:
		failf("a function is used where a value is needed")
	}
}

func (m *machine) enter() {
	if m.depth++; m.depth > MaxDepth {
		fail(errDepth)
	}
}

func (m *machine) eval(n *node, f frame) Value {
	m.spend(1)
	switch n.op {
	case opConstant:
		return n.value
	case opArgument:
		return m.args[n.index]
	case opArg1:
		return f.arg1
	case opArg2:
		return f.arg2
	case opSelf:
		return f.self
	case opLambda:
		return &closure{body: &n.args[0], arg2: f.arg2}
	}
	m.enter()
	result := m.evalCall(n, f)
	m.depth--
	return result
}

func (m *machine) evalCall(n *node, f frame) (result Value) {
	if n.op == opIf {
		if as[Bool](m.eval(&n.args[0], f)) {
			return m.eval(&n.args[1], f)
		}
		return m.eval(&n.args[2], f)
	}
	base := len(m.stack)
	for i := range n.args {
		v := m.eval(&n.args[i], f)
		m.stack = append(m.stack, v)
	}
	if n.op == opRecurse {
		result = f.self.recurse(m, m.stack[base:])
	} else {
		result = n.builtin.run(m, m.stack[base:])
	}
	m.stack = m.stack[:base]
	return result
}

// as returns v as a T. It can fail only for a float, or an argument of type any.
func as[T Value](v Value) T {
	t, ok := v.(T)
	if !ok {
		failf("a value has the wrong type for its use")
	}
	return t
}
