package generate

import (
	"embed"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"pragrank/algolisp"
)

// The files in grammar/ define each concept by its program and its wordings:
//
//	sum 22: list -> number, blind
//	  is    (reduce $1 0 +)
//	  say   the {sum|total} of {$1|the $1.items}
//	  ask   add up the $1.items
//
// The heading has the name, how often the concept is drawn, the kinds of its
// operands and result, and its flags. "is" gives the program, in which $1 is
// the first operand and ($2 x) applies a test or a change to x; "func" gives a
// shorter function than the lambda of "is". Every other line is a template for
// the form that it names:
//
//	{a|b|}   one of the alternatives, which may be empty
//	@name    the synonyms of that name in frames.txt
//	are/is   plural and singular
//	$1       the first operand's phrase; $1.adj is its form adj
//	$1!      any phrase fits, since the words around it show where it ends
//	$1=      only a name or a constant fits
//	say*3    before a template: it is drawn three times as often
//	[ ... ]  the object of the slot before it, which has $x in that place
//
//go:embed grammar imitation
var grammarFiles embed.FS

// The forms that the code knows. Others, such as adj, matter only to the templates that name them.
const (
	formSay   = "say"   // a phrase that may stand inside another
	formTop   = "top"   // a phrase that would be ambiguous inside another: "a plus b"
	formTyped = "typed" // as say, if the opening clause has given the types
	formIts   = "its"   // as say, if the first operand is the task's one argument
	formTheir = "their" // as say, if the operands are the task's two arguments
	formItems = "items" // a list as a plural noun without its article: "digits of a"
	formItem  = "item"  // in a slot: items, in the singular
	formHead  = "head"  // in a slot: items, in the number of the phrase around it
	formPlain = "plain" // as say, if no operand has operands of its own
	formSpan  = "span"  // a range without its noun: "from a to b"
	formAsk   = "ask"   // a whole request
	formStep  = "step"  // an instruction about the list in hand
	formClose = "close" // a request about the list in hand
)

// A kind is the sort of thing that a concept takes or gives.
type kind string

const (
	kindNumber kind = "number"
	kindAmount kind = "amount" // an operand that is a number, and may be a constant
	kindList   kind = "list"
	kindString kind = "string"
	kindWords  kind = "words"
	kindTruth  kind = "truth"
	kindTest   kind = "test"   // a property of a number
	kindChange kind = "change" // a function from number to number
)

// isValue reports whether a thing of kind k can be an argument, or have a name.
func (k kind) isValue() bool {
	return k == kindNumber || k == kindAmount || k == kindList || k == kindString
}

func (k kind) dataType() algolisp.Type {
	switch k {
	case kindList:
		return algolisp.TypeInts
	case kindString:
		return algolisp.TypeString
	case kindWords:
		return algolisp.TypeStrings
	case kindTruth:
		return algolisp.TypeBool
	}
	return algolisp.TypeInt
}

// A concept is one idea that a task can use, such as "sum" or "even".
type concept struct {
	name           string
	operands       []kind
	result         kind
	body, function *algolisp.Tree
	forms          map[string][]template

	root     bool // it is never an operand
	compound bool // it joins tests or truths, so it is not an operand of another that does
	order    bool // it only reorders a list
	blind    bool // it ignores the order of its list
}

type grammar struct {
	concepts []*concept
	urn      map[kind][]*concept // by result, each concept as many times as its weight
	frames   map[string][]template
}

var loadGrammar = sync.OnceValue(func() *grammar {
	return readGrammar("grammar", "frames", "tests", "lists", "numbers", "strings", "truths")
})

// readGrammar panics on a malformed line, since the files are part of the source.
func readGrammar(folder string, files ...string) *grammar {
	g := &grammar{urn: map[kind][]*concept{}, frames: map[string][]template{}}
	synonyms, reference := map[string]string{}, regexp.MustCompile(`@[a-z]+`)
	substitute := func(s string) string {
		return reference.ReplaceAllStringFunc(s, func(name string) string {
			if synonyms[name] == "" {
				panic("generate: no synonyms for " + name)
			}
			return synonyms[name]
		})
	}
	var current *concept
	for line := range strings.Lines(grammarText(folder, files)) {
		first, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		switch {
		case first == "" || first == "#":
		case first[0] == '@':
			synonyms[first] = substitute(rest)
		case first == "frames":
			current = &concept{forms: g.frames}
		case line[0] != ' ':
			current = g.addConcept(first, rest)
		default:
			current.addLine(first, substitute(rest))
		}
	}
	return g
}

func grammarText(folder string, files []string) string {
	var text []byte
	for _, name := range files {
		data, err := grammarFiles.ReadFile(folder + "/" + name + ".txt")
		if err != nil {
			panic("generate: " + err.Error())
		}
		text = append(text, data...)
	}
	return string(text)
}

func (g *grammar) addConcept(name, heading string) *concept {
	before, after, _ := strings.Cut(strings.NewReplacer(":", "", ",", "").Replace(heading), "->")
	takes, gives := strings.Fields(before), strings.Fields(after)
	weight, err := strconv.Atoi(takes[0])
	if err != nil {
		panic("generate: the concept " + name + " has no weight")
	}
	flag := func(name string) bool { return slices.Contains(gives[1:], name) }
	c := &concept{
		name: name, result: kind(gives[0]), forms: map[string][]template{},
		root: flag("root"), compound: flag("compound"), order: flag("order"), blind: flag("blind"),
	}
	for _, operand := range takes[1:] {
		c.operands = append(c.operands, kind(operand))
	}
	g.concepts = append(g.concepts, c)
	g.urn[c.result] = append(g.urn[c.result], slices.Repeat([]*concept{c}, weight)...)
	return c
}

func (c *concept) addLine(form, text string) {
	form, weight, _ := strings.Cut(form, "*")
	times, _ := strconv.Atoi(weight)
	switch form {
	case "is":
		c.body = algolisp.MustParse(text)
	case "func":
		c.function = algolisp.MustParse(text)
	default:
		c.forms[form] = append(c.forms[form], slices.Repeat([]template{parseTemplate(text)}, max(1, times))...)
	}
	if form == formItems && c.result == kindList {
		withArticle := parseTemplate("{the|the|the|the|the|the|the|all|all|all the|all the|the list of} " + text)
		withArticle.items = true
		c.forms[formSay] = append(c.forms[formSay], withArticle)
	}
}
