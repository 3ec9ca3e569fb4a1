package theorem

import "fmt"

// A Result counts the listeners that their ranking failed to explain.
type Result struct {
	Lexicons   int `json:"lexicons"`
	Listeners  int `json:"listeners"`  // checked, over all lexicons
	Violations int `json:"violations"` // among those listeners
	// Violating counts the lexicons with a violation, and Bound is the one-sided
	// 95% Clopper-Pearson upper bound on their rate. It is a rate for lexicons
	// because the listeners of one lexicon are not independent.
	Violating int     `json:"violating"`
	Bound     float64 `json:"bound"`
	// Counterexamples has the first ten violating lexicons.
	Counterexamples []Counterexample `json:"counterexamples,omitempty"`
	// Seconds is the wall-clock time from the first draw to the bound.
	Seconds float64 `json:"seconds"`
}

// A Counterexample is a lexicon with a listener that its ranking does not explain.
type Counterexample struct {
	Lexicon  int      `json:"lexicon"`  // which draw it was, from 0
	Listener int      `json:"listener"` // the first such listener: 1 for L1
	Rows     []string `json:"rows"`     // for each example, a 0 or 1 for each program
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if r.Lexicons < 1 || r.Violating < 0 {
		return fmt.Errorf("it has %d violating lexicons of %d", r.Violating, r.Lexicons)
	}
	return nil
}
