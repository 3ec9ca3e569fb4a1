package stability

import "errors"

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

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if len(r.Cells) == 0 {
		return errors.New("it has no cells")
	}
	return nil
}
