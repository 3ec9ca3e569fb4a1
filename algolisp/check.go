package algolisp

import (
	"errors"
	"fmt"
	"slices"
)

// A Prefix is the beginning of a well-formed, well-typed program. A search
// extends it one token at a time, and so never follows a token that no program
// can have there. It refuses no beginning of a program that Compile accepts.
//
// A Prefix is a small value that never changes: copy it freely, and share it
// between goroutines.
type Prefix struct {
	args  []argument
	open  *hole // the next hole to fill; nil when the program is complete
	bound []instance
}

type argument struct {
	name string
	typ  instance
}

// A hole is a place where a subtree is still to come.
type hole struct {
	want  instance
	scope scope
	next  *hole
}

// A scope has the types of the lambda variables; the zero instance where one is not defined.
type scope struct{ arg1, arg2, self instance }

// NewPrefix returns the empty beginning of a program that takes args and
// returns a value of the given type. An unknown type, or "", is TypeAny.
func NewPrefix(args []Arg, result Type) Prefix {
	var u unifier
	of := func(t Type) instance {
		if known := typeTerms[t]; known != nil {
			return u.fresh(known)
		}
		return u.fresh(tA)
	}
	p := Prefix{open: &hole{want: of(result)}}
	for _, arg := range args {
		p.args = append(p.args, argument{arg.Name, of(arg.Type)})
	}
	p.bound = u.bound
	return p
}

// Done reports whether the program is complete.
func (p Prefix) Done() bool { return p.open == nil }

// Push returns p with its next hole filled by template, which is a plain
// token's or a paired one's, and reports whether that may come next.
func (p Prefix) Push(template *Tree) (Prefix, bool) {
	if p.Done() {
		return p, false
	}
	c := p.checker()
	if !c.check(template, p.open.want, p.open.scope) {
		return p, false
	}
	open := p.open.next
	for i := len(c.holes) - 1; i >= 0; i-- {
		c.holes[i].next, open = open, &c.holes[i]
	}
	return Prefix{p.args, open, c.bound}, true
}

func (p Prefix) checker() checker {
	const room = 4 // for the variables of one signature
	return checker{args: p.args, unifier: unifier{bound: append(make([]instance, 0, len(p.bound)+room), p.bound...)}}
}

// Check returns the type of program's result, or says why the program is
// ill-formed or ill-typed. The types of lambda parameters are inferred.
func Check(program *Tree, args []Arg) (Type, error) {
	p := NewPrefix(args, TypeAny)
	c := p.checker()
	if !c.check(program, p.open.want, scope{}) {
		return "", c.explain()
	}
	if len(c.holes) > 0 {
		return "", fmt.Errorf("unknown name %q", Hole)
	}
	return Type(c.spell(p.open.want, spellDepth)), nil
}

const spellDepth = 8

// A checker infers types for one tree or template. Since a search meets far
// more faults than it reports, the checker only notes where one is.
type checker struct {
	unifier
	args  []argument
	holes []hole

	fault, parent *Tree
	found, want   instance // of the fault; found is zero for an unknown name
}

// check reports whether t can have the type want.
func (c *checker) check(t *Tree, want instance, s scope) bool {
	if t.IsHole() {
		c.holes = append(c.holes, hole{want: want, scope: s})
		return true
	}
	if len(t.Args) == 0 {
		found := c.atom(t.Name, s)
		return found.term != nil && c.unify(found, want) || c.fail(t, found, want)
	}
	f := c.operator(t.Name, s)
	if f.term == nil || f.arity() != len(t.Args) || !c.unify(f.second(), want) {
		return c.fail(t, f, want)
	}
	if t.Name == "lambda1" || t.Name == "lambda2" {
		s = s.inside(f.second())
	}
	params := f.first()
	for _, arg := range t.Args {
		if !c.check(arg, params.first(), s) {
			if c.fault == arg {
				c.parent = t
			}
			return false
		}
		params = params.second()
	}
	return true
}

// inside returns the scope of the body of a lambda that has the given type.
func (s scope) inside(lambda instance) scope {
	params := lambda.first()
	s.self, s.arg1 = lambda, params.first()
	if rest := params.second(); rest.kind == kindParameter {
		s.arg2 = rest.first()
	}
	return s
}

// atom returns the type of an atom, or the zero instance for an unknown one.
func (c *checker) atom(name string, s scope) instance {
	switch name {
	case "arg1":
		return s.arg1
	case "arg2":
		return s.arg2
	case "self":
		return s.self
	}
	if i := slices.IndexFunc(c.args, func(a argument) bool { return a.name == name }); i >= 0 {
		return c.args[i].typ
	}
	if b := builtins()[name]; b != nil && b.run != nil {
		return c.fresh(b.signature)
	}
	_, t := constant(name)
	return instance{term: t}
}

// operator returns the type of a call's head, or the zero instance for an unknown one.
func (c *checker) operator(name string, s scope) instance {
	if name == "self" {
		return s.self
	}
	if b := builtins()[name]; b != nil {
		return c.fresh(b.signature)
	}
	return instance{}
}

func (c *checker) fail(t *Tree, found, want instance) bool {
	c.fault, c.found, c.want = t, found, want
	return false
}

// explain describes the fault.
func (c *checker) explain() error {
	t, found := c.fault, c.found
	switch isCall := len(t.Args) > 0; {
	case c.exhausted():
		return errors.New("the program's types are too complex to check")
	case found.term == nil && isCall:
		return fmt.Errorf("unknown function %.40q", t.Name)
	case found.term == nil:
		return fmt.Errorf("unknown name %.40q", t.Name)
	case isCall && found.arity() != len(t.Args):
		return fmt.Errorf("wrong number of arguments: %s takes %d and has %d in %s", t.Name, found.arity(), len(t.Args), brief(t.String()))
	case isCall:
		found = found.second()
	}
	return fmt.Errorf("%s has type %s, but %s needs %s there",
		brief(t.String()), c.spell(found, spellDepth), c.parent.Name, c.spell(c.want, spellDepth))
}

// brief shortens a program or a value for an error message.
func brief(s string) string {
	if short := fmt.Sprintf("%.60s", s); len(short) < len(s) {
		return short + "..."
	}
	return s
}
