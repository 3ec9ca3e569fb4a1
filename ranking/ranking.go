// Package ranking holds global rankings of programs: the listener that follows
// one, its file, and the ways of distilling one from a lexicon alone.
package ranking

// A Ranking is a finite score for each program, by number. Higher is better,
// and only equal scores are tied.
type Ranking []float64

// FromOrder returns the ranking of a list of program numbers, best first.
// Programs that the list leaves out share the last place.
func FromOrder(order []int, programs int) Ranking {
	r := make(Ranking, programs)
	for place, w := range order {
		r[w] = float64(len(order) - place)
	}
	return r
}
