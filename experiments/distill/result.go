package distill

import (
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

// Annealing is the course of Algorithm 2.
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

// Covers reports whether the named method was run with enough seeds, or cannot be run.
func (r Result) Covers(name string, repeats int) bool {
	m, ok := r.Method(name)
	return ok && (!m.Seeded || len(m.Runs) >= repeats) || slices.ContainsFunc(r.LeftOut, func(l LeftOut) bool { return l.Method == name })
}

// With returns r and those methods of an earlier result, for the same lexicon,
// that r lacks. Results whose datasets differ are not mixed.
func (r Result) With(earlier Result) Result {
	if (r.Dataset == nil) != (earlier.Dataset == nil) || r.Dataset != nil && r.Dataset.Length != earlier.Dataset.Length {
		return r
	}
	for _, m := range earlier.Methods {
		if slices.Contains(Methods(), m.Name) && !r.Covers(m.Name, 1) {
			r.Methods = append(slices.Clip(r.Methods), m)
		}
	}
	for _, left := range earlier.LeftOut {
		if !r.Covers(left.Method, 1) {
			r.LeftOut = append(slices.Clip(r.LeftOut), left)
		}
	}
	slices.SortStableFunc(r.Methods, func(a, b Method) int { return slices.Index(Methods(), a.Name) - slices.Index(Methods(), b.Name) })
	return r
}

// Rankings returns the ranking of each seed.
func (m Method) Rankings() []ranking.Ranking {
	rankings := make([]ranking.Ranking, len(m.Runs))
	for i, run := range m.Runs {
		rankings[i] = run.Scores
	}
	return rankings
}
