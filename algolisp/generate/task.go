package generate

import (
	"math/rand/v2"
	"slices"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
)

// An expr is a concept applied to operands, an argument or a constant. One that
// is used twice in a task is the same pointer both times.
type expr struct {
	kind     kind
	concept  *concept // nil for an argument or a constant
	operands []*expr
	atom     string // an argument's letter, or a constant
	constant bool
	shared   bool // used more than once, so the description must name it
}

// A task is what a record asks for, before it is put into words.
type task struct {
	root  *expr
	args  []*expr // in the order of their letters
	nodes []*expr // the applied concepts, each once, operands first
}

// Each entry of these urns is equally likely.
var (
	resultUrn = [...]kind{
		kindNumber, kindNumber, kindNumber, kindNumber, kindNumber, kindNumber, kindNumber, kindNumber, kindNumber, kindNumber,
		kindList, kindList, kindList, kindList, kindList, kindList, kindTruth, kindTruth, kindTruth, kindString,
	}
	constantUrn = [...]string{"0", "1", "1", "2", "2", "10"}
)

// datasetOperations[n] is how often in a thousand a task is drawn with n operations, not counting tests and changes.
var datasetOperations = []int{1, 35, 85, 240, 330, 190, 70, 28, 12, 6, 3}

const maxArguments = 5

type sampler struct {
	*grammar
	task
	r *rand.Rand
}

func (g *grammar) sampleTask(r *rand.Rand, operationsPerMille []int) task {
	s := sampler{grammar: g, r: r}
	operations := 0
	for n := r.IntN(1000); n >= operationsPerMille[operations]; operations++ {
		n -= operationsPerMille[operations]
	}
	result := pick(r, resultUrn[:])
	if result == kindString && chance(r, 15) {
		result = kindWords
	}
	s.root = s.sample(result, operations, nil)
	if chance(r, 25) {
		r.Shuffle(len(s.args), func(i, j int) { s.args[i], s.args[j] = s.args[j], s.args[i] })
	}
	for i, arg := range s.args {
		arg.atom = letter(i)
	}
	return s.task
}

func letter(i int) string { return string(rune('a' + i)) }

// sample draws an operand for parent that has about the given number of operations.
func (s *sampler) sample(k kind, operations int, parent *concept) *expr {
	if operations <= 0 && k.isValue() {
		return s.leaf(k)
	}
	if k == kindAmount {
		k = kindNumber
	}
	c := pick(s.r, s.urn[k])
	for parent != nil && (c.root || c.compound && parent.compound || c.order && (parent.blind || parent.order)) {
		c = pick(s.r, s.urn[k])
	}
	if k != kindTest && k != kindChange {
		operations--
	}
	e := &expr{kind: k, concept: c}
	for i, share := range s.divide(operations, c.operands) {
		e.operands = append(e.operands, s.sample(c.operands[i], share, c))
	}
	s.nodes = append(s.nodes, e)
	return e
}

// divide shares out operations among operands. The first gets most, as in "the
// first b of the sorted digits of a".
func (s *sampler) divide(operations int, operands []kind) []int {
	shares := make([]int, len(operands))
	for ; operations > 0 && len(shares) > 0; operations-- {
		i := s.r.IntN(len(shares))
		if chance(s.r, 50) || (operands[i] == kindTest || operands[i] == kindChange) && chance(s.r, 50) {
			i = 0
		}
		shares[i]++
	}
	return shares
}

// leaf draws a constant, a value that the task has already, or a new argument.
func (s *sampler) leaf(k kind) *expr {
	if k == kindAmount {
		if k = kindNumber; chance(s.r, 25) {
			return &expr{kind: k, atom: pick(s.r, constantUrn[:]), constant: true}
		}
	}
	if earlier := ofKind(s.nodes, k); len(earlier) > 0 && chance(s.r, 12) {
		e := pick(s.r, earlier)
		e.shared = true
		return e
	}
	if earlier := ofKind(s.args, k); len(earlier) > 0 && (len(s.args) >= maxArguments || chance(s.r, 35)) {
		return pick(s.r, earlier)
	}
	s.args = append(s.args, &expr{kind: k})
	return s.args[len(s.args)-1]
}

func ofKind(exprs []*expr, k kind) []*expr {
	return slices.DeleteFunc(slices.Clone(exprs), func(e *expr) bool { return e.kind != k })
}

func (t task) makesSense() bool { return len(t.args) > 0 && !t.repeatsOperand() }

// repeatsOperand reports whether some concept has one operand twice, as "a minus a" does.
func (t task) repeatsOperand() bool {
	return slices.ContainsFunc(t.nodes, func(e *expr) bool {
		for i, operand := range e.operands {
			if slices.Contains(e.operands[:i], operand) {
				return true
			}
		}
		return false
	})
}

func (t task) arguments() []algolisp.Arg {
	args := make([]algolisp.Arg, len(t.args))
	for i, arg := range t.args {
		args[i] = algolisp.Arg{Name: arg.atom, Type: arg.kind.dataType()}
	}
	return args
}

// untested returns t as a record that has no tests yet.
func (t task) untested(text []string) *dataset.Record {
	return &dataset.Record{
		Text: text, Program: builder{}.program(t.root), Args: t.arguments(), Result: t.root.kind.dataType(),
		Tags: []string{dataset.GeneratedTag}, Nodes: t.conceptNames(),
	}
}

// A builder turns exprs into programs, with one of them optionally replaced by another.
type builder struct{ omit, instead *expr }

func (b builder) resolve(e *expr) *expr {
	if e == b.omit {
		return b.instead
	}
	return e
}

// program returns e's value or, for a test or a change, its function.
func (b builder) program(e *expr) *algolisp.Tree {
	switch e = b.resolve(e); {
	case e.concept == nil:
		return algolisp.New(e.atom)
	case e.concept.function != nil:
		return b.fill(e.concept.function, e, nil)
	case e.kind == kindTest || e.kind == kindChange:
		return algolisp.New("lambda1", b.fill(e.concept.body, e, algolisp.New("arg1")))
	}
	return b.fill(e.concept.body, e, nil)
}

// fill returns pattern with e's operands for $1, $2 and $3, and x for $x.
func (b builder) fill(pattern *algolisp.Tree, e *expr, x *algolisp.Tree) *algolisp.Tree {
	switch {
	case pattern.Name == "$x":
		return x
	case pattern.Name[0] == '$':
		operand := b.resolve(e.operands[pattern.Name[1]-'1'])
		if len(pattern.Args) == 0 {
			return b.program(operand)
		}
		return b.fill(operand.concept.body, operand, b.fill(pattern.Args[0], e, x))
	case len(pattern.Args) == 0:
		return pattern
	}
	args := make([]*algolisp.Tree, len(pattern.Args))
	for i, arg := range pattern.Args {
		args[i] = b.fill(arg, e, x)
	}
	return algolisp.New(pattern.Name, args...)
}
