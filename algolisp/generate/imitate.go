package generate

import (
	"math/rand/v2"
	"slices"
	"sync"

	"pragrank/algolisp/dataset"
)

// The files in imitation/ have the real AlgoLisp's concepts in its own manner,
// which strings phrases together whether or not they can be misread. They use the
// notation of grammar.go, with these forms of a concept:
//
//	say    a phrase in the singular
//	many   a phrase in the plural
//	ask    a whole request
//	do     an instruction that changes the first operand, whose phrase then stands for the result
//	let    an instruction that names the result $n; "then" is its phrase, if not just $n
//
// and these of an operand:
//
//	$1.of, $1.in   its phrase after the preposition that suits its number
//	$1.items       its phrase as a plural noun
var loadImitation = sync.OnceValue(func() *grammar {
	return readGrammar("imitation", "frames", "lists", "numbers", "strings", "truths")
})

const (
	formMany = "many"
	formDo   = "do"
	formLet  = "let"
	formThen = "then"
	formOf   = "of"
	formIn   = "in"
)

// Each entry of these urns is equally likely. A real task has at most three concepts.
var (
	imitatedSizes   = [...]int{1, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 4}
	imitatedResults = slices.Concat(slices.Repeat([]kind{kindNumber}, 25), slices.Repeat([]kind{kindList}, 20),
		slices.Repeat([]kind{kindTruth}, 4), []kind{kindString, kindString})
)

// An imitator makes one record in the real data's manner.
type imitator struct {
	*grammar
	r *rand.Rand

	task
	wordings     map[*expr]choice
	unnamed      map[*expr]bool
	instructions []string
}

// A choice is a wording with the form that it is of.
type choice struct {
	form  string
	words wording
}

func (g *grammar) imitate(r *rand.Rand) *dataset.Record {
	im := imitator{grammar: g, r: r, wordings: map[*expr]choice{}, unnamed: map[*expr]bool{}}
	im.root = im.sample(pick(r, imitatedResults), pick(r, imitatedSizes[:]), true)
	named := im.letter(im.root)
	for _, arg := range im.args {
		if len(ofKind(im.args, arg.kind)) == 1 && chance(r, 35) {
			im.unnamed[arg] = true
		}
	}
	// The real order of letters is so regular that a model could guess them and not read them.
	if len(im.unnamed) <= 1 && chance(r, 25) {
		r.Shuffle(len(named), func(i, j int) { named[i].atom, named[j].atom = named[j].atom, named[i].atom })
	}
	return im.untested(im.describe(im.root))
}

// sample draws an expr of so many concepts, and a wording for each.
func (im *imitator) sample(k kind, size int, isRoot bool) *expr {
	if k == kindAmount {
		if k = kindNumber; size == 0 && chance(im.r, 50) {
			return &expr{kind: k, atom: pick(im.r, []string{"0", "1"}), constant: true}
		}
	}
	e := &expr{kind: k}
	if size == 0 || len(im.urn[k]) == 0 {
		im.args = append(im.args, e)
		return e
	}
	e.concept = pick(im.r, im.urn[k])
	if k == kindString {
		size = 1 // no real task takes the abbreviation of an abbreviation
	}
	sizes := make([]int, len(e.concept.operands))
	for range size - 1 {
		sizes[im.r.IntN(len(sizes))]++
	}
	for i, operand := range e.concept.operands {
		e.operands = append(e.operands, im.sample(operand, sizes[i], false))
	}
	im.wordings[e], im.nodes = im.choose(e.concept, isRoot), append(im.nodes, e)
	return e
}

func (im *imitator) choose(c *concept, isRoot bool) choice {
	var forms []string
	for _, form := range []string{formSay, formMany, formDo, formLet, formAsk} {
		if form != formAsk || isRoot {
			forms = append(forms, slices.Repeat([]string{form}, len(c.forms[form]))...)
		}
	}
	form := pick(im.r, forms)
	return choice{form, im.expand(c.forms[form])}
}

func (im *imitator) expand(templates []template) wording {
	return expand(nil, pick(im.r, templates).parts, im.r)
}

// letter names e's arguments and defined values, and returns them. As in the real
// data, each operand is lettered from a on, and gives up the letters that an earlier one has.
func (im *imitator) letter(e *expr) (named []*expr) {
	for _, operand := range e.operands {
		inner := im.letter(operand)
		for _, x := range inner {
			if hasLetter(named, x.atom) {
				x.atom = freeLetter(slices.Concat(named, inner))
			}
		}
		named = append(named, inner...)
	}
	if e.concept == nil && !e.constant || slices.ContainsFunc(im.wordings[e].words, func(p *part) bool { return p.word == "$n" }) {
		e.atom = freeLetter(named)
		named = append(named, e)
	}
	return named
}

func hasLetter(named []*expr, name string) bool {
	return slices.ContainsFunc(named, func(e *expr) bool { return e.atom == name })
}

func freeLetter(named []*expr) string {
	i := 0
	for hasLetter(named, letter(i)) {
		i++
	}
	return letter(i)
}
