// Package rsatest makes lexicons for tests.
package rsatest

import (
	"math/rand/v2"

	"pragrank/rsa"
)

// Lexicon returns the lexicon with the given rows, one for each example, in
// which character w is '1' if program w is consistent with it.
func Lexicon(alternatives rsa.Alternatives, rows ...string) *rsa.Lexicon {
	sets := rsa.NewSets(len(rows), len(rows[0]))
	for u, row := range rows {
		for w, cell := range row {
			if cell == '1' {
				sets[u].Add(w)
			}
		}
	}
	return rsa.NewLexicon(len(rows[0]), sets, alternatives)
}

// Random returns a lexicon whose cells are each 1 with probability p. Rows and
// columns may be empty, or repeat.
func Random(r *rand.Rand, programs, examples int, p float64, alternatives rsa.Alternatives) *rsa.Lexicon {
	sets := make([]rsa.Set, examples)
	for u := range sets {
		sets[u] = RandomSet(r, programs, p)
	}
	return rsa.NewLexicon(programs, sets, alternatives)
}

// RandomSet returns a set that holds each number below n with probability p.
func RandomSet(r *rand.Rand, n int, p float64) rsa.Set {
	s := rsa.NewSet(n)
	for i := range n {
		if r.Float64() < p {
			s.Add(i)
		}
	}
	return s
}
