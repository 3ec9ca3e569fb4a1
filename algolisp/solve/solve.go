// Package solve turns a description, as a person writes it, into a program.
//
// Take the [Embedded] model or your own, make a [Task] of the text and any examples
// of input and output, and call [Task.Solve]. It returns the likeliest well-typed
// program that fits the examples, or an error if there is none.
// With no example to check a program, it refuses one that is in doubt: see [ErrRefused].
package solve

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/algolisp"
	"pragrank/algolisp/english"
	"pragrank/algolisp/model"
	"pragrank/algolisp/search"
	"pragrank/internal/distinct"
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
	Probability float64        // that the model gives it and the programs that mean the same
}

// Signature lists the arguments, as in "a int[], b int".
func (s Solution) Signature() string {
	var parts []string
	for _, arg := range s.Args {
		parts = append(parts, arg.Name+" "+string(arg.Type))
	}
	return cmp.Or(strings.Join(parts, ", "), "none")
}

func (s Solution) try(examples []Example) error {
	for i, e := range examples {
		got, err := algolisp.Evaluate(s.Program, s.Args, e.Input)
		if err == nil && !algolisp.Equal(got, e.Output) {
			err = fmt.Errorf("it gives %.60s", algolisp.Format(got))
		}
		if err != nil {
			return fmt.Errorf("%s fails example %d: %w", s.Program, i+1, err)
		}
	}
	return nil
}

// A Task is a description that is ready for a model.
type Task struct {
	Unknown []string // the words, once each, that the model lacks and so skips

	model       *model.Model
	description english.Description
	examples    []Example
}

// NewTask reads a description. The input, which may be nil, and the examples
// show the arguments' names and types.
func NewTask(m *model.Model, text string, input algolisp.Input, examples []Example) (*Task, error) {
	inputs := []algolisp.Input{input}
	for _, e := range examples {
		inputs = append(inputs, e.Input)
	}
	d, err := english.Read(text, m.Knows, argsOf(inputs)...)
	if err != nil {
		return nil, err
	}
	if len(d.Words) > model.MaxLength {
		return nil, fmt.Errorf("the description has %d words, and the limit is %d", len(d.Words), model.MaxLength)
	}
	t := &Task{model: m, description: d, examples: examples}
	for _, word := range d.Words {
		if !m.Knows(word) {
			t.Unknown = distinct.Append(t.Unknown, word)
		}
	}
	return t, nil
}

// argsOf returns each argument once, with the first type that a value shows. An empty list shows none.
func argsOf(inputs []algolisp.Input) (args []algolisp.Arg) {
	for _, input := range inputs {
		for _, arg := range input.Args() {
			if i := slices.IndexFunc(args, func(a algolisp.Arg) bool { return a.Name == arg.Name }); i < 0 {
				args = append(args, arg)
			} else if args[i].Type == algolisp.TypeAny {
				args[i] = arg
			}
		}
	}
	return args
}

// Solve returns the likeliest well-typed program, in a beam of the given width,
// that gives every example's output.
func (t *Task) Solve(beam int) (Solution, error) {
	if err := search.CheckWidth(beam); err != nil {
		return Solution{}, err
	}
	if len(t.examples) == 0 && len(t.Unknown) > 0 {
		return Solution{}, fmt.Errorf("the model does not know %.200q; %w", strings.Join(t.Unknown, " "), ErrRefused)
	}
	allowed := t.allowedArgs()
	typed := algolisp.NewPrefix(allowed, algolisp.TypeAny)
	found := search.New(t.model, beam).Search([]search.Query{{Text: t.description.Words, Typed: &typed}})[0]
	switch {
	case len(found) == 0:
		return Solution{}, fmt.Errorf("the search found no whole program; %w", ErrRefused)
	case len(t.examples) == 0:
		return t.unchecked(found, allowed)
	}
	var first error
	for _, c := range found {
		for _, program := range []*algolisp.Tree{exact(c.Program), c.Program} {
			s := t.restored(lettered(program, c, allowed))
			err := s.try(t.examples)
			if err == nil {
				return s, nil
			}
			first = cmp.Or(first, err)
		}
	}
	return Solution{}, fmt.Errorf("none of the %d likeliest programs fits the examples; the first, %w", beam, first)
}

// lettered returns a spelling of a candidate, in the model's letters.
func lettered(program *algolisp.Tree, c search.Candidate, allowed []algolisp.Arg) Solution {
	return Solution{program, inferArgs(program, allowed), math.Exp(c.LogProb)}
}

// restored returns a solution in the person's terms.
func (t *Task) restored(lettered Solution) Solution {
	s := Solution{Program: t.description.Restore(lettered.Program), Probability: lettered.Probability}
	for _, arg := range lettered.Args {
		// An argument may stand for a number in the text, which is back in its place.
		arg.Name = t.description.Restore(algolisp.New(arg.Name)).Name
		if _, err := algolisp.ParseValue([]byte(arg.Name)); err != nil {
			s.Args = append(s.Args, arg)
		}
	}
	return s
}

// allowedArgs returns the description's arguments or, if it shows none, all the model's letters.
func (t *Task) allowedArgs() []algolisp.Arg {
	args := slices.Clone(t.description.Declared)
	for letter := 'a'; letter <= 'z'; letter++ {
		name := string(letter)
		_, err := t.model.Tokens.Encode(algolisp.New(name))
		shown := t.description.Arguments
		if err == nil && (shown == nil || slices.Contains(shown, name)) && !slices.ContainsFunc(args, func(a algolisp.Arg) bool { return a.Name == name }) {
			args = append(args, algolisp.Arg{Name: name, Type: algolisp.TypeAny})
		}
	}
	return args
}

// inferArgs returns those of the arguments that program uses. One of any type
// gets the plainest that the program allows, unless it allows them all.
func inferArgs(program *algolisp.Tree, candidates []algolisp.Arg) []algolisp.Arg {
	tokens := program.Tokens()
	args := slices.DeleteFunc(slices.Clone(candidates), func(a algolisp.Arg) bool { return !slices.Contains(tokens, algolisp.Token{Name: a.Name}) })
	for i, arg := range args {
		if arg.Type != algolisp.TypeAny {
			continue
		}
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
