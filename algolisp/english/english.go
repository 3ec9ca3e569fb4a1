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
)

// MaxBytes is the length of the longest text that Read takes.
const MaxBytes = 10_000

// A Description is a text that is ready for a model.
type Description struct {
	Words []string
	// Declared has the arguments whose types the text states, by the letters that Words gives them.
	Declared []algolisp.Arg

	original map[string]string // by letter: the person's name, or a number
	spelling map[string]string // by name in lower case: the name in the inputs
}

// Read rewrites a description. known reports whether the model has a word; one
// that it lacks is taken for a name if the text introduces it as one. inputNames
// are the names that the person's inputs use, if there are any.
func Read(description string, known func(word string) bool, inputNames ...string) (Description, error) {
	if len(description) > MaxBytes {
		return Description{}, fmt.Errorf("the description has %d bytes, and the limit is %d", len(description), MaxBytes)
	}
	words, err := split(description)
	if err != nil {
		return Description{}, err
	}
	if len(words) == 0 {
		return Description{}, errors.New("the description has no words")
	}
	spelling := map[string]string{}
	for _, name := range inputNames {
		spelling[strings.ToLower(name)] = name
	}
	long := longNames(words, known)
	d, err := rewrite(classify(words, func(word string) bool {
		return isLetter(word) || slices.Contains(long, word) || spelling[word] != "" && !known(word) && !isNumeral(word)
	}))
	// A lone input that the text never names can only be its first argument.
	for lower, name := range spelling {
		if len(spelling) == 1 && !slices.Contains(words, lower) && !isLetter(lower) {
			spelling = map[string]string{"a": name}
		}
	}
	d.spelling = spelling
	return d, err
}

// longNames returns the unknown words that follow a noun such as "array", or
// "let", and are used again or end a part of the opening clause; and those that
// follow "elements of" or the like.
func longNames(words []string, known func(string) bool) (names []string) {
	t := classify(words, isLetter)
	for i := 1; i < len(words); i++ {
		word := words[i]
		introduced := strings.ContainsRune("LNSc", rune(t.classes[i-1])) || t.definesAt(i) ||
			i > 1 && t.classes[i-1] == ',' && slices.Contains(names, words[i-2])
		repeated := slices.Contains(words[:i], word) || slices.Contains(words[i+1:], word)
		named := introduced && (repeated || among(words, i+1, ",") && t.classes[0] == 'g')
		holdsElements := i > 1 && slices.Contains([]string{"of", "in"}, words[i-1]) &&
			slices.Contains([]string{"elements", "element", "numbers", "values", "items"}, words[i-2])
		if _, isNumber := literal(word); (named || holdsElements) && !isNumber && !known(word) {
			names = append(names, word)
		}
	}
	return names
}

// rewrite letters the arguments, then the numbers, then the defined values.
func rewrite(t text) (Description, error) {
	declared, opening := t.opening()
	named, defined := t.names()
	numbers := literals(t.words[opening:])
	if len(numbers) == 0 && areFirstLetters(slices.Concat(named, defined), max(1, len(declared), len(named))+len(defined)) {
		for i, arg := range declared {
			declared[i].Name = cmp.Or(arg.Name, letter(i))
		}
		return Description{Words: t.words, Declared: declared}, nil
	}
	if implied, ok := t.unnamedArgument(); ok && len(declared)+len(named) == 0 {
		declared = []algolisp.Arg{{Type: implied}}
	}
	l := lettering{letters: map[string]string{}, original: map[string]string{}}
	for i, arg := range declared {
		declared[i].Name = l.assign(arg.Name)
	}
	l.assignAll(named)
	allDeclared := l.used == len(declared)
	for _, number := range numbers {
		declared = append(declared, algolisp.Arg{Name: l.assign(number), Type: algolisp.TypeInt})
	}
	if l.assignAll(defined); l.used > 26 {
		return Description{}, fmt.Errorf("the description has %d names and numbers, and the limit is 26", l.used)
	}
	words := l.apply(t, opening)
	if len(numbers) > 0 && allDeclared {
		words = slices.CompactFunc(slices.Concat(introduce(declared), []string{","}, words[opening:]), bothCommas)
	}
	return Description{Words: words, Declared: declared, original: l.original}, nil
}

// areFirstLetters reports whether every name is among the first n letters.
func areFirstLetters(names []string, n int) bool {
	return !slices.ContainsFunc(names, func(name string) bool { return !isLetter(name) || int(name[0]-'a') >= n })
}

// literals returns the numbers, once each, that the dataset has no word for.
func literals(words []string) (numbers []string) {
	for _, word := range words {
		if number, ok := literal(word); ok && !slices.Contains(numbers, number) {
			numbers = append(numbers, number)
		}
	}
	return numbers
}

// Restore returns a program for d.Words with the person's names and numbers in place of its letters.
func (d Description) Restore(program *algolisp.Tree) *algolisp.Tree {
	if isLetter(program.Name) && len(program.Args) == 0 {
		name := cmp.Or(d.original[program.Name], program.Name)
		return algolisp.New(cmp.Or(d.spelling[name], name))
	}
	restored := algolisp.New(program.Name)
	for _, arg := range program.Args {
		restored.Args = append(restored.Args, d.Restore(arg))
	}
	return restored
}
