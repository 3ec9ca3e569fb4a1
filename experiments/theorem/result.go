package theorem

// Params says which lexicons to draw, and how deep to follow each chain.
type Params struct {
	Lexicons  int     `json:"lexicons"`
	MinSize   int     `json:"min_size"`  // examples and programs are each uniform from MinSize
	MaxSize   int     `json:"max_size"`  // to MaxSize, inclusive
	P         float64 `json:"p"`         // the chance that a cell is true
	Listeners int     `json:"listeners"` // of each lexicon, from L1
	Seed      uint64  `json:"seed"`

	// Workers is the number of goroutines; zero means one for each core.
	Workers int `json:"-"`
	// Progress, if set, is told of finished work, by one goroutine at a time.
	Progress func(done, total int) `json:"-"`
}

// Defaults returns the paper's parameters.
func Defaults() Params {
	return Params{Lexicons: 10_000, MinSize: 10, MaxSize: 20, P: 0.5, Listeners: 100}
}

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
