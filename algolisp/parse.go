package algolisp

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Parse reads a program in bracketed form, such as (reduce a 0 +). A string
// constant runs to the next double quote and may hold spaces and brackets.
// Parse checks the form only; Compile checks names and types.
func Parse(source string) (*Tree, error) {
	p := parser{source: source, rest: source}
	if p.skipSpace(); p.rest == "" {
		return nil, errors.New("the program is empty")
	}
	t, err := p.tree(0)
	if err != nil {
		return nil, err
	}
	if p.skipSpace(); p.rest != "" {
		return nil, p.errorf("text after the end of the program")
	}
	return t, nil
}

// MustParse is Parse for programs written in Go source. It panics on an error.
func MustParse(source string) *Tree {
	t, err := Parse(source)
	if err != nil {
		panic("algolisp: " + err.Error())
	}
	return t
}

var errNesting = fmt.Errorf("the program is nested more than %d deep", MaxNesting)

type parser struct{ source, rest string }

func (p *parser) skipSpace() { p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace) }

// take consumes the bracket if it comes next.
func (p *parser) take(bracket string) (found bool) {
	p.skipSpace()
	p.rest, found = strings.CutPrefix(p.rest, bracket)
	return found
}

func (p *parser) errorf(format string, args ...any) error {
	at := utf8.RuneCountInString(p.source[:len(p.source)-len(p.rest)]) + 1
	return fmt.Errorf("character %d: %s", at, fmt.Sprintf(format, args...))
}

func (p *parser) tree(depth int) (*Tree, error) {
	if depth > MaxNesting {
		return nil, errNesting
	}
	isCall := p.take("(")
	name, err := p.atom()
	if err != nil {
		return nil, err
	}
	t := New(name)
	for isCall && !p.take(")") {
		arg, err := p.tree(depth + 1)
		if err != nil {
			return nil, err
		}
		t.Args = append(t.Args, arg)
	}
	if isCall && len(t.Args) == 0 {
		return nil, p.errorf("(%s) is a call without arguments", name)
	}
	return t, nil
}

func (p *parser) atom() (string, error) {
	p.skipSpace()
	n := atomLength(p.rest)
	switch {
	case p.rest == "":
		return "", p.errorf("a closing bracket is missing")
	case n == 0 && p.rest[0] == '"':
		return "", p.errorf("a string's closing quote is missing")
	case n == 0:
		return "", p.errorf("found %q where a name should be", p.rest[:1])
	}
	name := p.rest[:n]
	p.rest = p.rest[n:]
	return name, nil
}

// atomLength returns the length of the atom that s begins with, or 0.
func atomLength(s string) int {
	if body, quoted := strings.CutPrefix(s, `"`); quoted {
		if end := strings.IndexByte(body, '"'); end >= 0 {
			return end + 2
		}
		return 0
	}
	if end := strings.IndexFunc(s, func(r rune) bool { return r == '(' || r == ')' || unicode.IsSpace(r) }); end >= 0 {
		return end
	}
	return len(s)
}

// TreeFromJSON converts what encoding/json decodes from a record's short_tree:
// an atom is a string, and a call is a list of a name and its arguments.
func TreeFromJSON(decoded any) (*Tree, error) { return treeFromJSON(decoded, 0) }

func treeFromJSON(decoded any, depth int) (*Tree, error) {
	if depth > MaxNesting {
		return nil, errNesting
	}
	switch x := decoded.(type) {
	case json.Number:
		return New(x.String()), nil
	case string:
		if x == "" || atomLength(x) != len(x) {
			return nil, fmt.Errorf("%.40q is not an atom", x)
		}
		return New(x), nil
	case []any:
		if len(x) < 2 {
			return nil, errors.New("a call needs a name and at least one argument")
		}
		parts := make([]*Tree, len(x))
		for i, part := range x {
			var err error
			if parts[i], err = treeFromJSON(part, depth+1); err != nil {
				return nil, err
			}
		}
		if len(parts[0].Args) > 0 {
			return nil, errors.New("a call must begin with a name")
		}
		return New(parts[0].Name, parts[1:]...), nil
	}
	return nil, errors.New("a program is made of strings and lists")
}

// AppendJSON appends t in the form of a record's short_tree.
func (t *Tree) AppendJSON(b []byte) []byte {
	if len(t.Args) == 0 {
		return String(t.Name).AppendJSON(b)
	}
	b = String(t.Name).AppendJSON(append(b, '['))
	for _, arg := range t.Args {
		b = arg.AppendJSON(append(b, ','))
	}
	return append(b, ']')
}
