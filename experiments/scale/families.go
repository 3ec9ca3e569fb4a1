package scale

import (
	"context"

	"pragrank/domains/animals"
	"pragrank/domains/regex"
	"pragrank/rsa"
)

// A Family is a domain at growing sizes.
type Family struct {
	Name  string
	Sizes []Size // smallest first
}

// A Size is one lexicon of a family, not yet built.
type Size struct {
	Programs int
	Build    func(context.Context) (*rsa.Lexicon, error)
}

// Families returns Animals on ever larger grids, and regexes of ever more atoms.
func Families() []Family {
	grids, regexes := Family{Name: "animals"}, Family{Name: "regex"}
	for _, grid := range []struct{ side, patterns int }{{4, 648}, {5, 2640}, {7, 17976}, {9, 68976}, {12, 301176}, {16, 1231032}} {
		grids.Sizes = append(grids.Sizes, Size{grid.patterns, func(ctx context.Context) (*rsa.Lexicon, error) {
			d, err := animals.Grown(ctx, grid.side)
			if err != nil {
				return nil, err
			}
			return d.Lexicon(), nil
		}})
	}
	for programs := 100; programs <= 1_000_000; programs *= 10 {
		regexes.Sizes = append(regexes.Sizes, Size{programs, func(ctx context.Context) (*rsa.Lexicon, error) {
			d, err := regex.Grown(ctx, programs)
			if err != nil {
				return nil, err
			}
			return d.Lexicon(), nil
		}})
	}
	return []Family{grids, regexes}
}
