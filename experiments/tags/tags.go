// Package tags is the talk's bonus experiment: predicting, from the statement of
// a Codeforces problem, the algorithms that it needs.
//
// Each method is cross-validated. It is given the training folds and the test
// fold's statements, never its tags, and whatever it tunes it tunes within the
// training folds.
//
// [Load] returns the public problems, and [Run] the tags that each of [Methods]
// predicts for them. [Count] scores those, by the mean over tags of F1 (macro-F1).
package tags

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"sync/atomic"

	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// The methods.
const (
	AlwaysYes   = "always-yes"
	BagOfWords  = "bag-of-words"
	Transformer = "transformer"
	Logistic    = "logistic"
	Best        = "best"
)

// A method learns from train, and returns the tags of each statement.
type method func(ctx context.Context, train []example, statements [][]string, tags int, r *rand.Rand) ([]Set, error)

// Methods returns the names of the methods, in the order in which they are reported.
func Methods() []string { return []string{AlwaysYes, BagOfWords, Transformer, Logistic, Best} }

func methodNamed(name string) method {
	return map[string]method{
		AlwaysYes:   alwaysYes,
		BagOfWords:  recipe{build: newBagOfWords, rate: 0.001, epochs: 15}.run,
		Transformer: recipe{build: transformerSize{width: 32, heads: 2, length: 192}.build, rate: 0.003, epochs: 10}.run,
		Logistic:    plainLogistic,
		Best:        best,
	}[name]
}

// Params says how to run the experiment.
type Params struct {
	Folds    int                   `json:"folds"`
	Methods  []string              `json:"methods"`
	Seed     uint64                `json:"-"`
	Workers  int                   `json:"-"` // 0 for all cores; the result does not depend on it
	Progress func(done, total int) `json:"-"` // may be nil
}

// Defaults returns five folds of every method.
func Defaults() Params { return Params{Folds: 5, Methods: Methods(), Seed: 1} }

// Validate returns an error, which names the parameter, if one is out of range.
func (p Params) Validate() error {
	if len(p.Methods) == 0 {
		return errors.New("methods needs at least one value")
	}
	for i, name := range p.Methods {
		if methodNamed(name) == nil {
			return fmt.Errorf("there is no method %q", name)
		}
		if slices.Contains(p.Methods[:i], name) {
			return fmt.Errorf("methods has %q twice", name)
		}
	}
	return bounds.AtLeast("folds", p.Folds, 2)
}

// An example is a problem with its tags as a Set.
type example struct {
	contest string
	words   []string
	tags    Set
}

// Run cross-validates the methods on problems.
func Run(ctx context.Context, problems []Problem, p Params) (Result, error) {
	result, examples, err := prepare(problems, p)
	if err != nil {
		return Result{}, err
	}
	folds := assignFolds(examples, p.Folds, seed.Rand(p.Seed, "tags folds"))
	var done atomic.Int64
	jobs := len(p.Methods) * p.Folds
	err = parallel.For(ctx, p.Workers, jobs, func(job int) error {
		m, fold := result.Methods[job/p.Folds], job%p.Folds
		train, test, places := divide(examples, folds, fold)
		predicted, err := methodNamed(m.Name)(ctx, train, statements(test), len(result.Tags), seed.Rand(p.Seed, "tags "+m.Name, fold))
		for i, tags := range predicted {
			m.Predicted[places[i]] = tags
		}
		if p.Progress != nil {
			p.Progress(int(done.Add(1)), jobs)
		}
		return err
	})
	return result, err
}

// prepare checks the input, and returns a result that lacks only its predictions.
func prepare(problems []Problem, p Params) (r Result, examples []example, err error) {
	if err := p.Validate(); err != nil {
		return r, nil, err
	}
	names, contests := map[string]bool{}, map[string]int{}
	for _, problem := range problems {
		for _, tag := range problem.Tags {
			names[tag] = true
		}
		if _, ok := contests[problem.Contest]; !ok {
			contests[problem.Contest] = len(contests)
		}
	}
	r.Tags = slices.Sorted(maps.Keys(names))
	switch {
	case len(r.Tags) == 0 || len(r.Tags) > MaxTags:
		return r, nil, fmt.Errorf("there must be from 1 to %d tags, not %d", MaxTags, len(r.Tags))
	case len(contests) < p.Folds*innerFolds:
		return r, nil, fmt.Errorf("%d contests cannot be cross-validated in %d folds", len(contests), p.Folds)
	}
	for _, problem := range problems {
		e := example{contest: problem.Contest, words: problem.Words}
		for _, tag := range problem.Tags {
			e.tags |= 1 << slices.Index(r.Tags, tag)
		}
		examples, r.Truth, r.Contests = append(examples, e), append(r.Truth, e.tags), append(r.Contests, contests[e.contest])
	}
	for _, name := range p.Methods {
		r.Methods = append(r.Methods, Predictions{name, make([]Set, len(problems))})
	}
	return r, examples, nil
}

// assignFolds returns each example's fold. A contest stays together, since the
// easy version of a problem would give away the tags of the hard one.
func assignFolds(examples []example, folds int, r *rand.Rand) []int {
	assigned, byContest, sizes := make([]int, len(examples)), map[string]int{}, make([]int, folds)
	for _, i := range r.Perm(len(examples)) {
		fold, ok := byContest[examples[i].contest]
		if !ok {
			fold = slices.Index(sizes, slices.Min(sizes))
			byContest[examples[i].contest] = fold
		}
		assigned[i] = fold
		sizes[fold]++
	}
	return assigned
}

// divide holds out one fold, and also returns where in examples its members are.
func divide(examples []example, folds []int, fold int) (kept, held []example, places []int) {
	for i, e := range examples {
		if folds[i] == fold {
			held, places = append(held, e), append(places, i)
		} else {
			kept = append(kept, e)
		}
	}
	return kept, held, places
}

func statements(examples []example) [][]string {
	return each(examples, func(e example) []string { return e.words })
}

func truth(examples []example) []Set { return each(examples, func(e example) Set { return e.tags }) }

func alwaysYes(_ context.Context, _ []example, statements [][]string, tags int, _ *rand.Rand) ([]Set, error) {
	return slices.Repeat([]Set{1<<tags - 1}, len(statements)), nil
}
