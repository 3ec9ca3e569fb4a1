package generate

import (
	"math/rand/v2"
	"slices"
	"strings"
)

// A style is how one description goes about its task.
type style struct {
	opening     bool // it begins by introducing the arguments
	unnamed     bool // arguments are "the given array", not letters
	pronouns    bool // it says "its digits" and "their sum"
	steps       bool // it builds its list by a series of instructions
	terse       bool // it leaves out "the"
	namePercent int  // how often it names a value that it need not name
}

// A writer writes one description.
type writer struct {
	*grammar
	task
	style
	r *rand.Rand

	names       map[*expr][]string
	definitions []definition
	detours     int // names and brackets that ambiguity forced
}

type definition struct{ name, value []string }

// describe returns a description of t: of a few drafts, the one that reads most directly.
func (g *grammar) describe(t task, r *rand.Rand) []string {
	const drafts = 3
	s := drawStyle(t, r)
	var best []string
	for draft, fewest := 0, 1<<30; draft < drafts && fewest > 0; draft++ {
		w := writer{grammar: g, task: t, style: s, r: r, names: map[*expr][]string{}}
		if text := w.write(); w.detours < fewest {
			best, fewest = text, w.detours
		}
	}
	return s.polish(best)
}

func drawStyle(t task, r *rand.Rand) style {
	short := len(t.nodes) <= everydayConcepts
	s := style{opening: chance(r, 85), terse: chance(r, 10), steps: chance(r, 20)}
	if short {
		s.opening = chance(r, 62)
	}
	if chance(r, 25) {
		s.namePercent = 30
	}
	s.unnamed = chance(r, 30) && (len(t.args) == 1 || s.opening && t.tellsArgumentsApart())
	s.pronouns = short && s.opening && !s.steps && s.namePercent == 0 && (s.unnamed && chance(r, 50) || chance(r, 25))
	return s
}

// tellsArgumentsApart reports whether the arguments can do without letters:
// they differ in kind, or are a first and a second.
func (t task) tellsArgumentsApart() bool {
	return len(t.args) == 2 || !slices.ContainsFunc(t.args, func(e *expr) bool { return len(ofKind(t.args, e.kind)) > 1 })
}

func (s style) polish(text []string) []string {
	for i, word := range text {
		if word == "a(n)" {
			text[i] = "a"
			if next := text[i+1]; next != "one" && strings.IndexAny(next, "aeiou") == 0 {
				text[i] = "an"
			}
		}
	}
	return slices.DeleteFunc(text, func(word string) bool { return word == "" || s.terse && word == "the" })
}

func (w *writer) write() []string {
	var text []string
	if w.opening {
		text = w.introduce()
	}
	request := w.request()
	if len(w.definitions) == 1 && !w.steps && chance(w.r, 35) {
		return slices.Concat(text, request, w.frame("where", w.definitions[0]))
	}
	for _, d := range w.definitions {
		text = append(append(text, w.frame("define", d)...), ",")
	}
	return append(text, request...)
}

// frame returns a sentence of frames.txt, with d's name for $n and its value for $v.
func (w *writer) frame(name string, d definition) (text []string) {
	for _, p := range w.expand(pick(w.r, w.frames[name])) {
		switch p.word {
		case "$n":
			text = append(text, d.name...)
		case "$v":
			text = append(text, d.value...)
		default:
			text = append(text, p.word)
		}
	}
	return text
}

func (w *writer) words(frame string) []string { return w.frame(frame, definition{}) }

// define gives e the next free letter, and returns it.
func (w *writer) define(e *expr) []string {
	value := w.whole(e)
	w.names[e] = []string{letter(len(w.args) + len(w.definitions))}
	w.definitions = append(w.definitions, definition{w.names[e], value})
	return w.names[e]
}

// introduce returns the opening clause, such as "given an array a and numbers b and c ,".
func (w *writer) introduce() []string {
	var groups [][]string
	for rest := w.args; len(rest) > 0; {
		n := 1
		if w.unnamed || chance(w.r, 80) {
			for n < len(rest) && rest[n].kind == rest[0].kind {
				n++
			}
		}
		group := w.introduceGroup(rest[:n])
		if i := len(w.args) - len(rest); i > 0 && w.args[i-1].kind == rest[0].kind && (group[0] == "a" || group[0] == "an") {
			group[0] = "another"
		}
		groups, rest = append(groups, group), rest[n:]
	}
	text := append(w.words("opening"), w.enumerate(groups)...)
	if chance(w.r, 88) {
		text = append(text, ",")
	}
	return text
}

func (w *writer) introduceGroup(args []*expr) []string {
	k := string(args[0].kind)
	text := w.words("a-" + k)
	switch {
	case len(args) == 2 && (w.unnamed || chance(w.r, 45)):
		text = append([]string{"two"}, w.words(k+"s")...)
	case len(args) == 3 && chance(w.r, 30):
		text = append([]string{"three"}, w.words(k+"s")...)
	case len(args) > 1:
		text = w.words(k + "s")
	case !w.unnamed && chance(w.r, 12):
		text = text[1:] // without the article
	}
	if w.unnamed {
		return text
	}
	letters := make([][]string, len(args))
	for i, arg := range args {
		letters[i] = []string{arg.atom}
	}
	return append(text, w.enumerate(letters)...)
}

// enumerate joins items as in "a , b and c".
func (w *writer) enumerate(items [][]string) (text []string) {
	for i, item := range items {
		switch {
		case i == 0:
		case i == len(items)-1 && chance(w.r, 85):
			text = append(text, "and")
		default:
			text = append(text, ",")
		}
		text = append(text, item...)
	}
	return text
}

// mention returns the words for an argument or a constant.
func (w *writer) mention(e *expr) []string {
	k := string(e.kind)
	switch {
	case e.constant:
		return w.words(e.atom)
	case w.pronouns && len(w.args) == 1 && slices.Contains(w.root.operands, e) && chance(w.r, 60):
		return []string{"it"}
	case w.unnamed && len(ofKind(w.args, e.kind)) == 2:
		return append([]string{"the", [...]string{"first", "second"}[slices.Index(w.args, e)]}, w.words(k)...)
	case w.unnamed && !w.opening && len(w.nodes) <= everydayConcepts && w.uses(e) == 1 && chance(w.r, 50):
		return w.words("a-" + k)
	case w.unnamed && w.opening && chance(w.r, 10):
		return append(w.words("that"), w.words(k)...)
	case w.unnamed:
		return append(w.words("the"), w.words(k)...)
	case !w.opening && (e.kind == kindString || chance(w.r, 20)), chance(w.r, 4):
		// A bare letter that nothing has introduced is never a string, so "the length of a" has one meaning.
		return slices.Concat([]string{"the"}[:w.r.IntN(2)], w.words(k), []string{e.atom})
	}
	return []string{e.atom}
}

// uses counts the concepts that have e as an operand.
func (t task) uses(e *expr) (n int) {
	for _, node := range t.nodes {
		if slices.Contains(node.operands, e) {
			n++
		}
	}
	return n
}

// request returns the sentence that asks for the result.
func (w *writer) request() []string {
	if chain := w.chain(); w.steps && len(chain) > 0 {
		return w.instruct(chain)
	}
	return w.ask()
}

func (w *writer) ask() []string {
	frame := "ask-" + string(w.root.kind)
	if w.root.concept == nil {
		return w.frame(frame, definition{value: w.mention(w.root)})
	}
	if chance(w.r, 40) {
		if words, ok := w.try(w.root, w.root.concept.forms[formAsk], freePlace, false); ok {
			return words
		}
	}
	value := w.whole(w.root)
	if len(w.names) == 0 && w.root.kind != kindTruth && chance(w.r, 25) {
		return value
	}
	return w.frame(frame, definition{value: value})
}

// chain returns the list operations nearest the root that can be told as
// instructions, in the order in which they are done.
func (w *writer) chain() (chain []*expr) {
	e := w.root
	if e.kind != kindList && e.concept != nil {
		e = e.operands[0]
	}
	for ; w.inline(e) && e.concept.forms[formStep] != nil; e = e.operands[0] {
		chain = append(chain, e)
	}
	slices.Reverse(chain)
	return chain
}

// instruct returns a request such as "take a , sort them and find the first one".
func (w *writer) instruct(chain []*expr) []string {
	start, end := chain[0].operands[0], chain[len(chain)-1]
	taken := w.frame("take", definition{value: w.phrase(start, freePlace)})
	var text []string
	for i, e := range chain {
		if i > 0 {
			text = append(text, w.words("next")...)
		}
		text = append(text, w.slot(e, &slot{form: formStep}, freePlace, false)...)
	}
	if end == w.root {
		text = append(text, w.words("finish")...)
	} else {
		text = slices.Concat(text, w.words("last"), w.conclude(end))
	}
	if w.opening && start.concept == nil && len(ofKind(w.args, kindList)) == 1 && len(w.definitions) == 0 && chance(w.r, 60) {
		return text // there is only one list to start from
	}
	return slices.Concat(taken, w.words("next")[:1], text)
}

// conclude asks for the root, given that its list has just been built.
func (w *writer) conclude(list *expr) []string {
	if chance(w.r, 65) {
		if words, ok := w.try(w.root, w.root.concept.forms[formClose], freePlace, false); ok {
			return words
		}
	}
	w.names[list] = w.words("result")
	return w.ask()
}
