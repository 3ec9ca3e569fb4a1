// Package patterns makes a domain from a list of regular expressions. A program is
// a pattern in RE2's syntax, which package regexp reads too, and an example is a
// string that it matches as a whole.
//
// There are endlessly many strings, so the lexicon has a list of them, which a
// speaker is taken to choose among. [New] is given that list, and [Sampled] draws
// it from the patterns; [Files] reads the lists. Any other string is an [rsa.Outside]
// example: it still rules programs out. So is a string that the target does not
// match, which [domains.Negation] makes.
package patterns

import (
	"context"
	"errors"
	"fmt"
	"math/bits"
	"regexp/syntax"
	"slices"
	"sync"
	"unicode/utf8"

	"pragrank/domains"
	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// MaxCells is the most patterns times strings: 500 MB, and several times that with the listeners' tables.
const MaxCells = 4_000_000_000

// A Domain is a list of patterns with a list of strings, which are the speaker's
// alternatives. Any other string is an example too.
type Domain struct {
	name                           string
	patterns, strings              []string
	programNumbers, exampleNumbers map[string]int
	lexicon                        *rsa.Lexicon

	programsAt    [][]int32 // for each state of the automaton, the patterns that it is
	matchers      sync.Pool
	batches       []batch
	batched       []int                        // the strings' numbers, in the order of the batches
	byFingerprint func() map[fingerprint][]int // built on first use
}

var _ domains.FreeText = (*Domain)(nil)

// An ItemError is a fault in one pattern or one string of a list.
type ItemError struct {
	InStrings bool
	Index     int // in its list, from 0
	Err       error
}

func (e *ItemError) Error() string { return e.Err.Error() }
func (e *ItemError) Unwrap() error { return e.Err }

// New returns the domain of the patterns and strings, which are numbered in the order given.
func New(ctx context.Context, name string, patterns, strings []string) (*Domain, error) {
	trees, err := parseAll(ctx, patterns)
	if err != nil {
		return nil, err
	}
	return build(ctx, name, patterns, slices.Clone(strings), trees)
}

// Sampled returns the domain of the patterns, with strings drawn from them by the
// seed: one from each, or from each of a short list its share of 2,000.
//
// A draw takes each branch, each allowed number of repeats and each rune of a class
// with equal chance. With no upper bound, each further repeat has a chance of a half.
// A class gives visible ASCII if it has any. The empty string is never drawn.
func Sampled(ctx context.Context, name string, patterns []string, seed uint64) (*Domain, error) {
	trees, err := parseAll(ctx, patterns)
	if err != nil {
		return nil, err
	}
	strings := sample(patterns, trees, seed)
	if len(strings) == 0 {
		return nil, errors.New("found no string, other than the empty one, that any of the patterns matches")
	}
	return build(ctx, name, patterns, strings, trees)
}

func parse(pattern string) (*syntax.Regexp, error) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if fault := (*syntax.Error)(nil); errors.As(err, &fault) {
		return nil, fmt.Errorf("%#.60q is not an RE2 pattern: %s: %#.60q", pattern, fault.Code, fault.Expr)
	}
	return tree, err
}

func parseAll(ctx context.Context, patterns []string) ([]*syntax.Regexp, error) {
	if len(patterns) == 0 {
		return nil, errors.New("there is no pattern")
	}
	trees, faults := make([]*syntax.Regexp, len(patterns)), make([]error, len(patterns))
	err := parallel.For(ctx, 0, len(patterns), func(w int) error {
		trees[w], faults[w] = parse(patterns[w])
		return nil // so that the first fault is the one reported
	})
	if w := slices.IndexFunc(faults, func(fault error) bool { return fault != nil }); w >= 0 {
		return nil, &ItemError{Index: w, Err: faults[w]}
	}
	return trees, err
}

func build(ctx context.Context, name string, patterns, strings []string, trees []*syntax.Regexp) (*Domain, error) {
	d := &Domain{name: name, patterns: slices.Clone(patterns), strings: strings}
	if err := d.number(); err != nil {
		return nil, err
	}
	d.compile(trees)
	rows := rsa.NewSets(len(strings), len(patterns))
	d.batched, d.batches = byShape(strings), make([]batch, (len(strings)+batchSize-1)/batchSize)
	err := parallel.For(ctx, 0, len(d.batches), func(i int) error {
		var texts []string
		var theirRows []rsa.Set
		for _, u := range d.batched[i*batchSize : min((i+1)*batchSize, len(strings))] {
			texts, theirRows = append(texts, strings[u]), append(theirRows, rows[u])
		}
		d.batches[i] = newBatch(texts...)
		d.match(d.batches[i], theirRows)
		return nil
	})
	if err != nil {
		return nil, err
	}
	d.lexicon = rsa.NewLexicon(len(patterns), rows, rsa.AllExamples)
	d.byFingerprint = sync.OnceValue(d.indexFingerprints)
	return d, nil
}

// number checks both lists, and numbers their items.
func (d *Domain) number() (err error) {
	if len(d.strings) == 0 {
		return errors.New("there is no string")
	}
	if int64(len(d.patterns))*int64(len(d.strings)) > MaxCells {
		return fmt.Errorf("%d patterns with %d strings make more than %d cells; give a list of at most %d strings",
			len(d.patterns), len(d.strings), int64(MaxCells), MaxCells/int64(len(d.patterns)))
	}
	if d.programNumbers, err = numbered(d.patterns, false); err != nil {
		return err
	}
	d.exampleNumbers, err = numbered(d.strings, true)
	return err
}

func numbered(list []string, inStrings bool) (map[string]int, error) {
	numbers := make(map[string]int, len(list))
	for i, item := range list {
		if _, twice := numbers[item]; twice {
			return nil, &ItemError{inStrings, i, fmt.Errorf("%#.60q is listed twice", item)}
		}
		if err := checkText(item); err != nil {
			return nil, &ItemError{inStrings, i, err}
		}
		numbers[item] = i
	}
	return numbers, nil
}

func checkText(s string) error {
	if !utf8.ValidString(s) {
		return fmt.Errorf("%.60q is not UTF-8", s)
	}
	return nil
}

func (d *Domain) compile(trees []*syntax.Regexp) {
	c, ends := newCompiler(), make([]int32, len(trees))
	for w, tree := range trees {
		ends[w] = c.extend(start, tree)
	}
	a := c.automaton
	d.matchers.New = func() any { return newMatcher(&a) }
	d.programsAt = make([][]int32, len(a.states))
	for w, end := range ends {
		d.programsAt[end] = append(d.programsAt[end], int32(w))
	}
}

// match adds to each string's row the patterns that match it.
func (d *Domain) match(b batch, rows []rsa.Set) {
	m := d.matchers.Get().(*matcher)
	defer d.matchers.Put(m)
	m.run(b, func(state int32, strings uint64) {
		for _, w := range d.programsAt[state] {
			for left := strings; left != 0; left &= left - 1 {
				rows[bits.TrailingZeros64(left)].Add(int(w))
			}
		}
	})
}

// Name is the domain's name in metrics and file names.
func (d *Domain) Name() string { return d.name }

// FreeText marks the domain as one in which any text is an example.
func (d *Domain) FreeText() {}

// Lexicon has an example for each listed string. Its speakers may repeat one.
func (d *Domain) Lexicon() *rsa.Lexicon { return d.lexicon }

// ProgramName returns pattern w, as it was written.
func (d *Domain) ProgramName(w int) string { return d.patterns[w] }

// ExampleName returns listed string u.
func (d *Domain) ExampleName(u int) string { return d.strings[u] }

// Program returns the number of a pattern that is written as in the list.
func (d *Domain) Program(name string) (int, error) {
	if w, ok := d.programNumbers[name]; ok {
		return w, nil
	}
	err := fmt.Errorf("%#.60q is not among the %d patterns of %s", name, len(d.patterns), d.name)
	if w, ok := d.SameLanguage(name); ok {
		return 0, fmt.Errorf("%w; %#.60q is, and matches the same strings", err, d.patterns[w])
	}
	return 0, err
}

// Example returns any string as an example, rsa.Outside unless it is listed.
func (d *Domain) Example(name string) (rsa.Example, error) {
	if u, ok := d.exampleNumbers[name]; ok {
		return d.lexicon.Example(u), nil
	}
	if err := checkText(name); err != nil {
		return rsa.Example{}, err
	}
	rows := rsa.NewSets(1, len(d.patterns))
	d.match(newBatch(name), rows)
	return rsa.Example{Number: rsa.Outside, Programs: rows[0], Said: &rsa.Utterance{Text: name}}, nil
}
