// Package solve turns a description, as a person writes it, into a program.
package solve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/search"
)

// An Example is an input with the result that the program must give.
type Example struct {
	Input  algolisp.Input
	Output algolisp.Value
}

// ParseExample reads a test as the dataset has it: {"input": {"a": [1, 2]}, "output": 3}.
func ParseExample(data []byte) (e Example, err error) {
	var fields struct{ Input, Output json.RawMessage }
	if err := json.Unmarshal(data, &fields); err != nil || fields.Input == nil || fields.Output == nil {
		return e, errors.New(`want a JSON object such as {"input": {"a": [1, 2]}, "output": 3}`)
	}
	if e.Input, err = algolisp.ParseInput(fields.Input); err == nil {
		e.Output, err = algolisp.ParseValue(fields.Output)
	}
	return e, err
}

// A Solution is a program for a description.
type Solution struct {
	Program     *algolisp.Tree
	Args        []algolisp.Arg // those that it uses, with inferred types
	Probability float64        // that the model gives it
}

// Run returns the program's result on an input.
func (s Solution) Run(in algolisp.Input) (algolisp.Value, error) {
	values, err := in.Bind(s.Args)
	if err != nil {
		return nil, err
	}
	p, err := algolisp.Compile(s.Program, s.Args)
	if err != nil {
		return nil, err
	}
	return p.Run(values)
}

func (s Solution) try(examples []Example) error {
	for i, e := range examples {
		got, err := s.Run(e.Input)
		if err == nil && !algolisp.Equal(got, e.Output) {
			err = fmt.Errorf("it gives %.60s", algolisp.Format(got))
		}
		if err != nil {
			return fmt.Errorf("%s fails example %d: %w", s.Program, i+1, err)
		}
	}
	return nil
}

// A Description is a text that is ready for a model.
type Description struct {
	Words   []string
	Unknown []string // the words, once each, that the model lacks and so skips
}

// Read splits text into words. It refuses a text that m could only get wrong:
// one with a number that m does not know, or with few words that it does.
func Read(m *model.Model, text string) (Description, error) {
	d := Description{Words: dataset.Words(text)}
	if len(d.Words) > model.MaxLength {
		return d, fmt.Errorf("the description has %d words, and the limit is %d", len(d.Words), model.MaxLength)
	}
	balance := 0 // known words less unknown ones
	for _, word := range d.Words {
		switch {
		case !strings.ContainsFunc(word, unicode.IsLetter) && !isNumber(word):
		case m.Knows(word):
			balance++
		default:
			balance--
		}
		if !m.Knows(word) && !slices.Contains(d.Unknown, word) {
			d.Unknown = append(d.Unknown, word)
		}
	}
	if i := slices.IndexFunc(d.Unknown, isNumber); i >= 0 {
		known := slices.DeleteFunc(slices.Clone(m.Words), func(w string) bool { return !isNumber(w) })
		return d, fmt.Errorf("the model does not know the number %s, only %s: make it an argument", d.Unknown[i], strings.Join(known, ", "))
	}
	switch {
	case balance > 0:
		return d, nil
	case len(d.Unknown) == 0:
		return d, errors.New("the description has no words")
	}
	return d, fmt.Errorf("the model knows too few of these words; it lacks %.200q", d.Unknown)
}

func isNumber(word string) bool {
	return strings.ContainsFunc(word, unicode.IsDigit) && !strings.ContainsFunc(word, unicode.IsLetter)
}

// Solve returns the likeliest well-typed program in a beam of the given width
// that gives every example's output.
func Solve(m *model.Model, d Description, examples []Example, beam int) (Solution, error) {
	// The types are left open. Were they taken from an input, one that does not
	// fit the description would force a wrong program, not an error.
	var open []algolisp.Arg
	for letter := 'a'; letter <= 'z'; letter++ {
		if _, err := m.Tokens.Encode(algolisp.New(string(letter))); err == nil {
			open = append(open, algolisp.Arg{Name: string(letter), Type: algolisp.TypeAny})
		}
	}
	typed := algolisp.NewPrefix(open, algolisp.TypeAny)
	var first error
	for _, c := range search.New(m, beam).Search([]search.Query{{Text: d.Words, Typed: &typed}})[0] {
		s := Solution{c.Program, inferArgs(c.Program, open), math.Exp(c.LogProb)}
		err := s.try(examples)
		if err == nil {
			return s, nil
		}
		first = cmp.Or(first, err)
	}
	if first == nil {
		return Solution{}, errors.New("the search found no whole program")
	}
	return Solution{}, fmt.Errorf("none of the %d likeliest programs fits the examples; the first, %w", beam, first)
}

// inferArgs returns those of the open arguments that program uses, each with
// the plainest type that the program allows, or none if it allows all.
func inferArgs(program *algolisp.Tree, open []algolisp.Arg) []algolisp.Arg {
	tokens := program.Tokens()
	args := slices.DeleteFunc(slices.Clone(open), func(a algolisp.Arg) bool { return !slices.Contains(tokens, algolisp.Token{Name: a.Name}) })
	for i := range args {
		types := []algolisp.Type{algolisp.TypeInt, algolisp.TypeInts, algolisp.TypeString, algolisp.TypeStrings, algolisp.TypeBool}
		allowed := slices.DeleteFunc(slices.Clone(types), func(t algolisp.Type) bool {
			args[i].Type = t
			_, err := algolisp.Check(program, args)
			return err != nil
		})
		if args[i].Type = algolisp.TypeAny; len(allowed) > 0 && len(allowed) < len(types) {
			args[i].Type = allowed[0]
		}
	}
	return args
}
