package distill

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"

	"pragrank/ranking"
)

// A Result is the rankings distilled from one lexicon.
type Result struct {
	Domain   string    `json:"domain"`
	Programs []string  `json:"programs"`          // names, by number
	Dataset  *Dataset  `json:"dataset,omitempty"` // nil if it was too large to build
	Methods  []Method  `json:"methods"`
	LeftOut  []LeftOut `json:"left_out,omitempty"`
}

// Dataset describes Algorithm 1's dataset, and how far its cycles limit any ranking.
type Dataset struct {
	Length   int     `json:"length"` // N
	Records  int     `json:"records"`
	Prefixes int     `json:"prefixes"`
	Entries  int     `json:"entries"` // in the rankings of the distinct prefixes
	Seconds  float64 `json:"seconds"`
	// Contradicted is the share of the pairwise preferences whose opposite is in
	// the dataset too, and Bound the most pairwise agreement that this leaves
	// to a global ranking.
	Contradicted float64 `json:"contradicted"`
	Bound        float64 `json:"bound"`
	// Sampled says that those two were estimated, the dataset being too large to count them.
	Sampled bool `json:"sampled,omitempty"`
}

// A Method is one ranking, distilled once for each seed.
type Method struct {
	Name     string    `json:"name"`
	Seeded   bool      `json:"seeded"`
	Settings string    `json:"settings,omitempty"` // its parameters, in words
	Runs     []Attempt `json:"runs"`
}

// An Attempt is one distillation.
type Attempt struct {
	// Scores is nil for a ranking that was given, and only compared with L1.
	Scores ranking.Ranking `json:"scores,omitempty"`
	// Seconds is the wall-clock time to distil, with the dataset if the method needs it.
	Seconds float64 `json:"seconds"`
	// Pairwise and Top1 are its agreement with L1 over the dataset, if there is one.
	Pairwise float64 `json:"pairwise"`
	Top1     float64 `json:"top1"`
	// Annealing is set for the annealed ranking.
	Annealing *Annealing `json:"annealing,omitempty"`
}

// Annealing is how Algorithm 2 converged.
type Annealing struct {
	Window    int   `json:"window"`    // draws, V
	Swaps     []int `json:"swaps"`     // in each window
	Converged bool  `json:"converged"` // false if the cap on draws stopped it
}

// LeftOut says why a method was not run.
type LeftOut struct {
	Method string `json:"method"`
	Reason string `json:"reason"`
}

// Method returns the named method, if it was run.
func (r Result) Method(name string) (Method, bool) {
	i := slices.IndexFunc(r.Methods, func(m Method) bool { return m.Name == name })
	if i < 0 {
		return Method{}, false
	}
	return r.Methods[i], true
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	fileName := regexp.MustCompile(`^[a-zA-Z0-9:=.+-]+$`)
	for _, m := range r.Methods {
		impossible := func(a Attempt) bool {
			return a.Scores != nil && (len(a.Scores) != len(r.Programs) || !fileName.MatchString(m.Name))
		}
		if len(m.Runs) == 0 || slices.ContainsFunc(m.Runs, impossible) {
			return fmt.Errorf("%q is not a ranking of its programs", m.Name)
		}
	}
	return nil
}

// DatasetPart names the part of a result that describes the dataset.
const DatasetPart = "dataset"

// Part names the part of a result that has a method's ranking for a seed, counted from 0.
func Part(method string, seed int) string { return fmt.Sprint(method, "/", seed+1) }

// Parts yields what can be stored and replaced alone, under its name: the
// dataset, each method's attempt for each seed, and each method left out.
func (r Result) Parts(yield func(name string, part Result) bool) {
	if !yield(DatasetPart, Result{Domain: r.Domain, Programs: r.Programs, Dataset: r.Dataset}) {
		return
	}
	for _, m := range r.Methods {
		for seed, attempt := range m.Runs {
			m.Runs = []Attempt{attempt}
			if !yield(Part(m.Name, seed), Result{Domain: r.Domain, Programs: r.Programs, Methods: []Method{m}}) {
				return
			}
		}
	}
	for _, left := range r.LeftOut {
		if !yield(Part(left.Method, 0), Result{Domain: r.Domain, Programs: r.Programs, LeftOut: []LeftOut{left}}) {
			return
		}
	}
}

// Join is the inverse of Parts.
func Join(parts []Result) Result {
	r := Result{Domain: parts[0].Domain, Programs: parts[0].Programs}
	for _, part := range parts {
		r.Dataset = cmp.Or(r.Dataset, part.Dataset)
		r.LeftOut = append(r.LeftOut, part.LeftOut...)
		for _, m := range part.Methods {
			if i := slices.IndexFunc(r.Methods, func(other Method) bool { return other.Name == m.Name }); i >= 0 {
				r.Methods[i].Runs = slices.Concat(r.Methods[i].Runs, m.Runs)
			} else {
				r.Methods = append(r.Methods, m)
			}
		}
	}
	return r
}

// Seconds returns the mean time to distil, or 0 for a ranking that was given.
func (m Method) Seconds() (mean float64) {
	for _, run := range m.Runs {
		mean += run.Seconds / float64(len(m.Runs))
	}
	return mean
}

// Rankings returns the ranking of each seed.
func (m Method) Rankings() []ranking.Ranking {
	rankings := make([]ranking.Ranking, len(m.Runs))
	for i, run := range m.Runs {
		rankings[i] = run.Scores
	}
	return rankings
}
