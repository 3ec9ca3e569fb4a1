package tags

import (
	"errors"
	"math/bits"
	"slices"
)

// A Set has bit t set for tag t.
type Set uint32

// MaxTags is the number of tags that a Set holds.
const MaxTags = 32

// Has reports whether the set has tag t.
func (s Set) Has(t int) bool { return s>>t&1 == 1 }

// A Result has, for each problem, its tags and what each method predicted while it was held out.
type Result struct {
	Tags     []string      `json:"tags"`
	Contests []int         `json:"contests"` // by problem, numbered from 0
	Truth    []Set         `json:"truth"`
	Methods  []Predictions `json:"methods"`
}

// Predictions are one method's, by problem.
type Predictions struct {
	Name      string `json:"name"`
	Predicted []Set  `json:"predicted"`
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	n := len(r.Truth)
	switch {
	case n == 0 || len(r.Methods) == 0 || len(r.Contests) != n || slices.ContainsFunc(r.Methods, func(m Predictions) bool { return len(m.Predicted) != n }):
		return errors.New("its lists do not have one entry for each problem")
	case len(r.Tags) == 0 || len(r.Tags) > MaxTags || slices.Min(r.Contests) < 0 || slices.Max(r.Contests) >= n:
		return errors.New("its tags or contests are out of range")
	}
	return nil
}

// Parts yields each method's predictions, under its name.
func (r Result) Parts(yield func(name string, part Result) bool) {
	for _, m := range r.Methods {
		part := r
		part.Methods = []Predictions{m}
		if !yield(m.Name, part) {
			return
		}
	}
}

// Join is the inverse of Parts.
func Join(parts []Result) Result {
	r := parts[0]
	r.Methods = nil
	for _, part := range parts {
		r.Methods = append(r.Methods, part.Methods...)
	}
	slices.SortStableFunc(r.Methods, func(a, b Predictions) int { return slices.Index(Methods(), a.Name) - slices.Index(Methods(), b.Name) })
	return r
}

// A Tally counts, for each tag, how predictions fared.
type Tally struct{ hits, errors [MaxTags]int }

// Add counts one problem so many times.
func (c *Tally) Add(truth, predicted Set, times int) {
	for s := truth & predicted; s != 0; s &= s - 1 {
		c.hits[bits.TrailingZeros32(uint32(s))] += times
	}
	for s := truth ^ predicted; s != 0; s &= s - 1 {
		c.errors[bits.TrailingZeros32(uint32(s))] += times
	}
}

// Count returns the tally of each problem once.
func Count(truth, predicted []Set) *Tally {
	var c Tally
	for i := range truth {
		c.Add(truth[i], predicted[i], 1)
	}
	return &c
}

// F1 returns the harmonic mean of precision and recall for tag t, or 0 without a hit.
func (c *Tally) F1(t int) float64 {
	return float64(2*c.hits[t]) / float64(max(1, 2*c.hits[t]+c.errors[t]))
}

// MacroF1 returns the mean F1 of the first so many tags.
func (c *Tally) MacroF1(tags int) float64 {
	sum := 0.0
	for t := range tags {
		sum += c.F1(t)
	}
	return sum / float64(tags)
}
