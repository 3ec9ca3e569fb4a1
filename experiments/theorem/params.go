package theorem

import (
	"cmp"
	"fmt"

	"pragrank/internal/bounds"
	"pragrank/rsa/randomlexicon"
)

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

// Validate returns an error, which starts with the parameter's name, if one is out of range.
func (p Params) Validate() error {
	err := cmp.Or(
		bounds.Check("lexicons", p.Lexicons, 1, 100_000_000),
		randomlexicon.CheckSizes(p.MinSize, p.MaxSize),
		randomlexicon.CheckChance(p.P),
		bounds.Check("listeners", p.Listeners, 1, randomlexicon.MaxDepth),
	)
	if err == nil && p.MaxSize>>p.MinSize > 0 {
		return fmt.Errorf("max-size must be below %d: a side of %d allows no more distinct, non-empty rows or columns", 1<<p.MinSize, p.MinSize)
	}
	return err
}
