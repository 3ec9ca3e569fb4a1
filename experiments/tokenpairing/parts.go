package tokenpairing

import (
	"errors"
	"fmt"
	"slices"

	"pragrank/algolisp/dataset"
)

// SplitNames returns what a model can be judged on, in the order of the tables.
func SplitNames() []string {
	return []string{dataset.Train, dataset.Dev, string(dataset.HeldOut), dataset.Test, dataset.Hard}
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if len(r.Splits) == 0 {
		return errors.New("it has no split")
	}
	for _, split := range r.Splits {
		if !slices.Contains(SplitNames(), split.Name) {
			return fmt.Errorf("it has the unknown split %q", split.Name)
		}
		for _, m := range measuresTaken(split.Solved[Answered] != "") {
			if n := len(split.Solved[m]); n == 0 || n != len(split.Programs) {
				return fmt.Errorf("%s has %d outcomes for %d records", m, n, len(split.Programs))
			}
		}
	}
	return nil
}

// Parts yields the result on each split, under the split's name.
func (r Result) Parts(yield func(name string, part Result) bool) {
	for _, split := range r.Splits {
		part := r
		part.Splits = []Split{split}
		if !yield(split.Name, part) {
			return
		}
	}
}

// Join is the inverse of Parts.
func Join(parts []Result) Result {
	r := parts[0]
	r.Splits = nil
	for _, part := range parts {
		r.Splits = append(r.Splits, part.Splits...)
	}
	order := SplitNames()
	slices.SortFunc(r.Splits, func(a, b Split) int { return slices.Index(order, a.Name) - slices.Index(order, b.Name) })
	return r
}
