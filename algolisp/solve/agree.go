package solve

import (
	"math"
	"slices"

	"pragrank/algolisp"
	"pragrank/algolisp/generate"
	"pragrank/internal/seed"
)

// Two programs are taken to mean the same if they never differ on so many
// random inputs, of which both can answer at least a few.
const probes, fewestAnswered = 40, 5

// agrees reports whether other is another way to write s.
func (s Solution) agrees(other Solution) bool {
	if !slices.Equal(s.Args, other.Args) {
		return false
	}
	first, firstErr := algolisp.Compile(s.Program, s.Args)
	second, secondErr := algolisp.Compile(other.Program, s.Args)
	if firstErr != nil || secondErr != nil {
		return false
	}
	answered, r := 0, seed.Rand(0, "algolisp probes")
	for range probes {
		input := generate.DrawInput(s.Args, r)
		x, ok := answer(first, input)
		if !ok {
			continue
		}
		if y, ok := answer(second, input); ok {
			if answered++; !algolisp.Equal(x, y) {
				return false
			}
		}
	}
	return answered >= fewestAnswered
}

// answer returns p's result, unless it fails or is infinite, as the largest of nothing is.
func answer(p *algolisp.Program, input []algolisp.Value) (algolisp.Value, bool) {
	v, err := p.Run(input)
	f, isFloat := v.(algolisp.Float)
	return v, err == nil && (!isFloat || !math.IsInf(float64(f), 0))
}
