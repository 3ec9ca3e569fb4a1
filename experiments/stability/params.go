package stability

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"pragrank/internal/bounds"
	"pragrank/rsa/randomlexicon"
)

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

// The result keeps a value for every lexicon, so their number is limited.
const (
	maxValues = 3_000_000
	maxInCell = 10_000
)

// Validate returns an error, which starts with the parameter's name, if one is out of range.
func (p Params) Validate() error {
	if len(p.P) == 0 {
		return errors.New("p needs at least one value")
	}
	for i, chance := range p.P {
		if err := randomlexicon.CheckChance(chance); err != nil {
			return err
		}
		if slices.Contains(p.P[:i], chance) {
			return fmt.Errorf("p has %v twice", chance)
		}
	}
	if err := randomlexicon.CheckSizes(p.MinSize, p.MaxSize); err != nil {
		return err
	}
	cells := len(p.P) * (p.MaxSize - p.MinSize + 1)
	return cmp.Or(
		bounds.Check("lexicons", p.Lexicons, 1, min(maxInCell, maxValues/cells)),
		bounds.Check("iterations", p.Iterations, 1, randomlexicon.MaxDepth),
		bounds.Check("resamples", p.Resamples, 100, 100_000),
	)
}
