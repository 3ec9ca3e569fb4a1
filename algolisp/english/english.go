// Package english rewrites a description, as a person types it, in the manner
// of the dataset, and a model's program back in the person's terms.
//
// The dataset is in lower case, calls its arguments a, b, c, and has no numbers
// but 0, 1, 2 and 10. So "Count the elements of x above 5." becomes "count the
// elements of a above b", and in the program for that, a is x again and b is 5.
//
// [Read] goes one way and [Description.Restore] the other.
package english

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp"
	"pragrank/internal/distinct"
)

// MaxBytes is the length of the longest text that Read takes.
const MaxBytes = 10_000

// A Description is a text that is ready for a model.
type Description struct {
	Words []string
	// Declared has the arguments whose types the text or the inputs give, by the letters that Words gives them.
	Declared []algolisp.Arg
	// Arguments has the letters of all the arguments and numbers, and Mentioned those that the request itself names.
	Arguments, Mentioned []string

	original map[string]string // by letter: the person's name as the inputs spell it, or a number
}

// Read rewrites a description. known reports whether the model has a word; one
// that it lacks is taken for a name if the text introduces it as one. inputs
// are the arguments that the person has values for, if there are any.
func Read(description string, known func(word string) bool, inputs ...algolisp.Arg) (Description, error) {
	if len(description) > MaxBytes {
		return Description{}, fmt.Errorf("the description has %d bytes, and the limit is %d", len(description), MaxBytes)
	}
	isInput := func(word string) bool { return argNamed(inputs, word).Name != "" && !isNumeral(word) }
	words, err := split(description)
	if err != nil {
		return Description{}, err
	}
	if words = plain(words, func(word string) bool { return known(word) || isInput(word) }); len(words) == 0 {
		return Description{}, errors.New("the description has no words")
	}
	long := longNames(words, known)
	return classify(words, func(word string) bool {
		return algolisp.IsLetter(word) || slices.Contains(long, word) || isInput(word) && !known(word)
	}).rewrite(inputs)
}

// argNamed returns the argument that a word of the text names, or the zero Arg.
func argNamed(inputs []algolisp.Arg, word string) algolisp.Arg {
	if i := slices.IndexFunc(inputs, func(in algolisp.Arg) bool { return strings.EqualFold(in.Name, word) }); i >= 0 {
		return inputs[i]
	}
	return algolisp.Arg{}
}

// longNames returns the unknown words that follow a noun such as "array", or
// "let", and are used again or end a part of the opening clause; and those that
// follow "elements of" or the like.
func longNames(words []string, known func(string) bool) (names []string) {
	t := classify(words, algolisp.IsLetter)
	for i := 1; i < len(words); i++ {
		word := words[i]
		introduced := strings.ContainsRune("LNSc", rune(t.classes[i-1])) || t.definesAt(i) ||
			i > 1 && t.classes[i-1] == ',' && slices.Contains(names, words[i-2])
		repeated := slices.Contains(words[:i], word) || slices.Contains(words[i+1:], word)
		named := introduced && (repeated || among(words, i+1, ",") && t.classes[0] == 'g')
		holdsElements := i > 1 && among(words, i-1, "of in") && among(words, i-2, "elements element numbers values items")
		if _, isNumber := literal(word); (named || holdsElements) && !isNumber && !known(word) {
			names = append(names, word)
		}
	}
	return names
}

// rewrite letters the arguments, then the numbers, then the defined values. A model
// learns the types from the opening clause, so that is written anew if it lacks any.
func (t text) rewrite(inputs []algolisp.Arg) (Description, error) {
	declared, opening := t.opening()
	named, defined := t.names()
	args, numbers := t.arguments(declared, named, inputs), literals(t.words[opening:])
	for _, number := range numbers {
		args = append(args, algolisp.Arg{Name: number, Type: algolisp.TypeInt})
	}
	l := newLettering(args, defined)
	if len(l.original) > 26 {
		return Description{}, fmt.Errorf("the description has %d names and numbers, and the limit is 26", len(l.original))
	}
	d := Description{Words: l.apply(t, opening), Arguments: l.ofArgs, original: l.original}
	inRequest := slices.Concat(numbers, t.namesAfter(opening))
	for i, arg := range args {
		letter := l.ofArgs[i]
		if arg.Type != "" {
			d.Declared = append(d.Declared, algolisp.Arg{Name: letter, Type: arg.Type})
		}
		if slices.Contains(inRequest, arg.Name) {
			d.Mentioned = append(d.Mentioned, letter)
		}
		if arg.Name == "" {
			d.original[letter] = unnamedInput(args, arg, letter, inputs)
		} else {
			d.original[letter] = cmp.Or(argNamed(inputs, arg.Name).Name, arg.Name)
		}
	}
	lacksTypes := len(args) > len(declared) && len(inputs)+len(numbers) > 0
	assumes := strings.Contains(t.classes[:opening], "j") // "a positive integer", which asks nothing of the program
	if (lacksTypes || assumes) && len(d.Declared) == len(args) {
		d.Words = slices.CompactFunc(slices.Concat(introduce(args, l.ofArgs), []string{","}, d.Words[opening:]), bothCommas)
	}
	return d, nil
}

// arguments returns those that the opening declares, and then the others that the text
// speaks of. These have the types of their inputs, or none.
func (t text) arguments(declared []algolisp.Arg, named []string, inputs []algolisp.Arg) []algolisp.Arg {
	args := slices.Clone(declared)
	for _, name := range named {
		if !slices.ContainsFunc(declared, func(arg algolisp.Arg) bool { return arg.Name == name }) {
			args = append(args, algolisp.Arg{Name: name, Type: argNamed(inputs, name).Type})
		}
	}
	if len(declared) > 0 {
		return args
	}
	unmentioned := unmentioned(inputs, args)
	implied, isImplied := t.unnamedArgument()
	switch {
	case len(unmentioned) == 1 && (isImplied || len(args) == 0):
		return slices.Insert(args, 0, algolisp.Arg{Type: unmentioned[0].Type})
	case isImplied && len(args) == 0:
		return []algolisp.Arg{{Type: implied}}
	}
	return args
}

func unmentioned(inputs, args []algolisp.Arg) []algolisp.Arg {
	return slices.DeleteFunc(slices.Clone(inputs), func(in algolisp.Arg) bool { return argNamed(args, in.Name).Name != "" })
}

// unnamedInput returns the name of the input for an argument that the text gives
// none: the only one that it can be, or else the argument's letter.
func unnamedInput(args []algolisp.Arg, arg algolisp.Arg, letter string, inputs []algolisp.Arg) string {
	left := unmentioned(inputs, args)
	if len(left) > 1 {
		left = slices.DeleteFunc(left, func(in algolisp.Arg) bool { return in.Type != arg.Type })
	}
	twins := slices.DeleteFunc(slices.Clone(args), func(other algolisp.Arg) bool { return other != arg })
	if len(left) == 1 && len(twins) == 1 {
		return left[0].Name
	}
	return cmp.Or(argNamed(inputs, letter).Name, letter)
}

// literals returns the numbers, once each, that the dataset has no word for.
func literals(words []string) (numbers []string) {
	for _, word := range words {
		if number, ok := literal(word); ok {
			numbers = distinct.Append(numbers, number)
		}
	}
	return numbers
}

// Restore returns a program for d.Words with the person's names and numbers in place of its letters.
func (d Description) Restore(program *algolisp.Tree) *algolisp.Tree {
	if program.IsArgument() {
		return algolisp.New(cmp.Or(d.original[program.Name], program.Name))
	}
	restored := algolisp.New(program.Name)
	for _, arg := range program.Args {
		restored.Args = append(restored.Args, d.Restore(arg))
	}
	return restored
}
