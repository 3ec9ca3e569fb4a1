package rsa

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Costs returns the consistent programs in ascending order and, for each, a
// number that is inversely proportional to its probability. Both slices are
// read only, and valid until the next turn. It is called only after Hear.
func (p *Pragmatic) Costs() (programs []int32, costs []float64) {
	p.list()
	p.settle()
	if p.turns <= p.productTurns || len(p.programs) == 0 {
		return p.programs, p.costs
	}
	p.scratch = resized(p.scratch, len(p.costs))
	least := floats.Min(p.costs)
	for i, logCost := range p.costs {
		p.scratch[i] = math.Exp(logCost - least)
	}
	return p.programs, p.scratch
}

// Tied reports whether a cost is within Tie of a lesser one, on the scale of logs.
func Tied(lesser, cost float64) bool { return cost <= lesser*(1+Tie) }

// Top appends the most probable programs to dst, in ascending order.
func (p *Pragmatic) Top(dst []int) []int {
	programs, costs := p.bounded()
	if len(programs) == 0 {
		return dst
	}
	least := floats.Min(costs)
	for i, w := range programs {
		if Tied(least, costs[i]) {
			dst = append(dst, int(w))
		}
	}
	return dst
}

// Best returns the k most probable programs, with their probabilities.
func (p *Pragmatic) Best(k int) []Candidate {
	programs, costs := p.Costs()
	all, total := make([]Candidate, len(programs)), 0.0
	for i, w := range programs {
		all[i] = Candidate{int(w), costs[i]}
		total += 1 / costs[i]
	}
	slices.SortFunc(all, func(a, b Candidate) int { return cmp.Compare(a.Score, b.Score) })
	for start, end := 0, 0; start < min(k, len(all)); start = end {
		cost := all[start].Score
		for ; end < len(all) && Tied(cost, all[end].Score); end++ {
			all[end].Score = 1 / cost / total
		}
		slices.SortFunc(all[start:end], func(a, b Candidate) int { return a.Program - b.Program })
	}
	return all[:min(max(k, 0), len(all))]
}

// DrawProgram draws one of the consistent programs by its probability, or
// returns None. It is called only after Hear.
func (p *Pragmatic) DrawProgram(r *rand.Rand) int {
	programs, costs := p.Costs()
	total := 0.0
	for _, cost := range costs {
		total += 1 / cost
	}
	w, left := None, total*r.Float64()
	for i := 0; i < len(costs) && left >= 0; i++ {
		w, left = int(programs[i]), left-1/costs[i]
	}
	return w
}

// FirstCosts returns each program's cost after any one example of the lexicon
// that is true of it: the inverse of the theorem's ranking for L1. It is zero
// for a program that no example is true of. The slice is read only.
func (l *Lexicon) FirstCosts() []float64 {
	l.sharpness.mustBeWeighable()
	return l.tables().firstZ
}
