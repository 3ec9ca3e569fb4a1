package stability

// Params says which square lexicons to draw, and how deep to follow each chain.
type Params struct {
	P          []float64 `json:"p"` // the chances that a cell is true
	MinSize    int       `json:"min_size"`
	MaxSize    int       `json:"max_size"`   // inclusive
	Lexicons   int       `json:"lexicons"`   // for each p and size
	Iterations int       `json:"iterations"` // the listener that stands for the limit
	Resamples  int       `json:"resamples"`  // of the bootstrap
	Seed       uint64    `json:"seed"`

	// Workers is the number of goroutines; zero means one for each core.
	Workers int `json:"-"`
	// Progress, if set, is told of finished work, by one goroutine at a time.
	Progress func(done, total int) `json:"-"`
}

// Defaults returns the paper's parameters.
func Defaults() Params {
	return Params{P: []float64{0.1, 0.2, 0.5}, MinSize: 2, MaxSize: 100, Lexicons: 100, Iterations: 100, Resamples: 1000}
}

// A Result is Equation 7 for every lexicon drawn.
type Result struct {
	Cells []Cell `json:"cells"` // for each p in the order given, each size from the smallest
	// Seconds is the wall-clock time from the first draw to the last interval.
	Seconds float64 `json:"seconds"`
}

// A Cell is the lexicons of one p and size.
type Cell struct {
	P    float64 `json:"p"`
	Size int     `json:"size"`
	// Values has frac-stable for each lexicon where it is defined. Undefined
	// counts the others, whose last listener orders no pair of programs.
	Values    []float64 `json:"values"`
	Undefined int       `json:"undefined"`
	// Mean is that of Values, and Lo and Hi its bootstrapped 95% interval. All
	// three are zero, and mean nothing, when Values is empty.
	Mean float64 `json:"mean"`
	Lo   float64 `json:"lo"`
	Hi   float64 `json:"hi"`
}
