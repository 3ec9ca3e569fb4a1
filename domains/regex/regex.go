// Package regex is the domain of the paper's Figure 4. A program is a regular
// expression of one or more atoms, each 0, 1 or [01] followed by *, +, {1} or
// {2}, and an example is a binary string that it matches as a whole.
//
// There are endlessly many strings, so the lexicon has a sample, which a speaker is
// taken to choose among. Any other string is an [rsa.Outside] example: it still
// rules programs out. [FromGrammar] and [Grown] enumerate regexes and need no data.
// [FromLists] takes given ones, such as the authors', which package replaydata loads.
package regex

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pragrank/domains"
	"pragrank/domains/patterns"
	"pragrank/rsa"
)

// A Domain is a list of regexes with a sample of strings, which are the
// speaker's alternatives. Any other binary string is an example too.
type Domain struct {
	name      string
	programs  []expression
	sample    []string
	mostAtoms int
	lexicon   *rsa.Lexicon

	programNumbers func() map[expression]int // built on first use
	exampleNumbers map[string]int
	asPatterns     func() (*patterns.Domain, error) // built on first use
}

var _ domains.Grammar = (*Domain)(nil)

// FromLists returns the domain of the given regexes, with or without ^ and $,
// and sample of strings. Both are numbered in the order given.
func FromLists(name string, regexes, sample []string) (*Domain, error) {
	if len(regexes) == 0 || len(sample) == 0 {
		return nil, errors.New("a regex domain needs at least one regex and one string")
	}
	programs := make([]expression, len(regexes))
	for w, text := range regexes {
		var err error
		if programs[w], err = parse(text); err != nil {
			return nil, err
		}
	}
	for _, s := range sample {
		if err := checkBinary(s); err != nil {
			return nil, err
		}
	}
	d, err := newDomain(context.Background(), name, programs, slices.Clone(sample))
	if err == nil && (len(d.programNumbers()) < len(programs) || len(d.exampleNumbers) < len(sample)) {
		return nil, errors.New("a regex or a string is listed twice")
	}
	return d, err
}

func newDomain(ctx context.Context, name string, programs []expression, sample []string) (*Domain, error) {
	d := &Domain{name: name, programs: programs, sample: sample, exampleNumbers: numbered(sample)}
	d.programNumbers = sync.OnceValue(func() map[expression]int { return numbered(programs) })
	d.asPatterns = sync.OnceValues(d.buildPatterns)
	for _, e := range programs {
		d.mostAtoms = max(d.mostAtoms, len(e))
	}
	rows := rsa.NewSets(len(sample), len(programs))
	const band = 1024 // programs whose meanings fit in the processor's cache
	for first := 0; first < len(programs); first += band {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		some := programs[first:min(first+band, len(programs))]
		byBit := matchesByBit(some)
		for u, s := range sample {
			if len(s) <= longest {
				copy(rows[u][first/64:], byBit[bitOf(s)])
			} else {
				copy(rows[u][first/64:], matching(some, s))
			}
		}
	}
	d.lexicon = rsa.NewLexicon(len(programs), rows, rsa.AllExamples)
	return d, nil
}

func numbered[T comparable](list []T) map[T]int {
	numbers := make(map[T]int, len(list))
	for i, item := range list {
		numbers[item] = i
	}
	return numbers
}

func matching(programs []expression, s string) rsa.Set {
	set := rsa.NewSet(len(programs))
	for w, e := range programs {
		if e.matches(s) {
			set.Add(w)
		}
	}
	return set
}

func checkBinary(s string) error {
	switch {
	case strings.Trim(s, "01") == "":
		return nil
	case strings.Contains(s, "E+") || strings.HasSuffix(s, ".0"):
		return fmt.Errorf("%.60q is not a string of 0s and 1s (a spreadsheet or a script may have taken its digits for a number)", s)
	default:
		return fmt.Errorf("%.60q is not a string of 0s and 1s", s)
	}
}

// Name is the domain's name in metrics and file names.
func (d *Domain) Name() string { return d.name }

// Lexicon has an example for each sampled string. Its speakers may repeat one.
func (d *Domain) Lexicon() *rsa.Lexicon { return d.lexicon }

// ProgramName returns regex w, without ^ and $.
func (d *Domain) ProgramName(w int) string { return d.programs[w].String() }

// ExampleName returns sampled string u.
func (d *Domain) ExampleName(u int) string { return d.sample[u] }

// Program returns the number of a regex, written with or without ^ and $.
func (d *Domain) Program(name string) (int, error) {
	e, err := parse(name)
	if err != nil {
		return 0, err
	}
	if w, ok := d.programNumbers()[e]; ok {
		return w, nil
	}
	err = fmt.Errorf("%q is not among the %d regexes of %s", name, len(d.programs), d.name)
	wanted := e.meaning().withoutEmpty()
	for _, other := range d.programs {
		if other.meaning().withoutEmpty() == wanted {
			return 0, fmt.Errorf("%w; %s is, and matches the same strings of 1 to %d digits", err, other, longest)
		}
	}
	return 0, err
}

// Example returns any binary string as an example, rsa.Outside unless sampled.
func (d *Domain) Example(name string) (rsa.Example, error) {
	if u, ok := d.exampleNumbers[name]; ok {
		return d.lexicon.Example(u), nil
	}
	if err := checkBinary(name); err != nil {
		return rsa.Example{}, err
	}
	return rsa.Example{Number: rsa.Outside, Programs: matching(d.programs, name), Said: &rsa.Utterance{Text: name}}, nil
}

// Choices counts the 12 atoms, and none.
func (d *Domain) Choices() int { return atoms + 1 }

// Productions has a rule for each atom of the longest regex: the atom that w
// has there, from 1, or 0 past its end.
func (d *Domain) Productions(w int) []int {
	productions := make([]int, d.mostAtoms)
	for i, a := range []atom(d.programs[w]) {
		productions[i] = int(a) + 1
	}
	return productions
}
