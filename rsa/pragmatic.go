package rsa

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// Normalisers are multiplied for as long as that is safe, since logs cost more
// than the rest of a short turn. S1's lie within a factor of 2^31 of 1, so the
// product of productFactors of them stays inside a float64's range.
const productFactors = 32

// Pragmatic is the exact incremental listener L1.
//
// Let n(v) count the programs that fit example v and all earlier examples. A
// speaker who means w says u with probability (1/n(u)) / z(w), where z(w) sums
// 1/n(v) over the alternatives v that are true of w. Only z differs between
// programs, so L1 prefers the least product of z over the turns: the cost.
type Pragmatic struct {
	lex *Lexicon
	*tables
	productTurns int
	given        []Example

	// The consistent programs and their costs. They are not listed before the
	// second turn, or until someone asks: the tables describe the first.
	listed   bool
	programs []int32
	costs    []float64 // logs, after productTurns

	// What a speaker would weigh at the next turn, worked out when needed.
	weighed bool
	n       []int32   // for each class; it may be a table's, so read only
	weights []float64 // for each class, the sum of 1/n over its alternatives

	ownN []int32
	z    []float64
}

var _ Ranker = (*Pragmatic)(nil)

// NewPragmatic returns L1 for lex. The first call for a lexicon builds the
// tables that all its listeners share.
func NewPragmatic(lex *Lexicon) *Pragmatic {
	t := lex.tables()
	return &Pragmatic{
		lex: lex, tables: t, productTurns: productFactors / int(lex.sharpness),
		weights: make([]float64, len(t.sizes)), ownN: make([]int32, len(t.counts)),
	}
}

// Bytes returns the memory of the lexicon and the shared tables.
func (p *Pragmatic) Bytes() int { return p.lex.Bytes() + p.bytes() }

// Reset starts a new interaction.
func (p *Pragmatic) Reset() { p.given, p.listed, p.weighed = p.given[:0], false, false }

// Hear takes the next example and returns one of the most probable programs.
func (p *Pragmatic) Hear(u Example) int { return p.Follow(p, u) }

// Follow makes p what parent would be after hearing u, and returns its guess.
// Unless parent is p it keeps its place, so that many continuations of one
// interaction can share the work on their beginning.
func (p *Pragmatic) Follow(parent *Pragmatic, u Example) int {
	first := len(parent.given) == 0
	if first && u.Number != Outside {
		p.given, p.listed, p.weighed = append(p.given[:0], u), false, false
		return p.firstGuess()
	}
	// With one program left, or none, costs decide nothing.
	decided := parent.listed && len(parent.programs) <= 1
	if !decided {
		parent.weigh()
	}
	extra := u.Number == Outside || p.lex.alternatives == UnusedExamples && parent.said(u.Number)
	p.narrow(parent, u)
	if len(p.programs) > 1 {
		p.charge(parent.weights, extra, len(parent.given)+1)
	}
	if p != parent {
		p.given = append(p.given[:0], parent.given...)
	}
	p.given, p.listed, p.weighed = append(p.given, u), true, false
	if len(p.programs) == 0 {
		return None
	}
	best := 0
	for i, cost := range p.costs {
		if cost < p.costs[best] {
			best = i
		}
	}
	return int(p.programs[best])
}

func (p *Pragmatic) firstGuess() int {
	for _, w := range p.byFirstZ {
		if p.given[0].Programs.Has(int(w)) {
			return int(w)
		}
	}
	return None
}

// said reports whether the lexicon's example u has been given.
func (p *Pragmatic) said(u int) bool {
	return slices.ContainsFunc(p.given, func(v Example) bool { return v.Number == u })
}

// narrow lists the programs of parent that are consistent with u, with their costs so far.
func (p *Pragmatic) narrow(parent *Pragmatic, u Example) {
	if len(parent.given) == 0 {
		p.programs = appendCommon(p.programs[:0], u.Programs, u.Programs)
		p.costs = resized(p.costs, len(p.programs))
		for i := range p.costs {
			p.costs[i] = 1
		}
		return
	}
	if !parent.listed {
		p.listFirst(parent.given[0].Programs, u.Programs)
		return
	}
	from, fromCosts := parent.programs, parent.costs
	programs, costs, kept := resized(p.programs, len(from)), resized(p.costs, len(from)), 0
	for i, w := range from {
		// Whether a program stays is unpredictable, so write first and do not branch.
		programs[kept], costs[kept] = w, fromCosts[i]
		kept += int(u.Programs[uint32(w)/64] >> (uint32(w) % 64) & 1)
	}
	p.programs, p.costs = programs[:kept], costs[:kept]
}

// listFirst lists the programs in both sets, with their costs after the first turn.
func (p *Pragmatic) listFirst(s, t Set) {
	p.programs = appendCommon(p.programs[:0], s, t)
	p.costs = resized(p.costs, len(p.programs))
	for i, w := range p.programs {
		p.costs[i] = p.firstZ[w]
	}
}

// list makes sure that the programs are listed, once an example has been heard.
func (p *Pragmatic) list() {
	if !p.listed {
		p.listFirst(p.given[0].Programs, p.given[0].Programs)
		p.listed = true
	}
}

// weigh makes sure that n and the weights are those of the next turn.
func (p *Pragmatic) weigh() {
	if p.weighed {
		return
	}
	switch {
	case len(p.given) == 0:
		p.n = p.counts
	case len(p.given) == 1 && p.given[0].Number != Outside && p.pairs != nil:
		p.n = p.pairs[p.classOf[p.given[0].Number]]
	default:
		p.list()
		p.classes.CountColumns(p.ownN, p.programs)
		p.n = p.ownN
	}
	p.weighClasses(p.weights, p.n, p.lex.sharpness)
	if p.lex.alternatives == UnusedExamples {
		p.dropGiven()
	}
	p.weighed = true
}

// dropGiven takes the examples already given out of the weights, once each.
func (p *Pragmatic) dropGiven() {
	for i, u := range p.given {
		repeat := slices.ContainsFunc(p.given[:i], func(v Example) bool { return v.Number == u.Number })
		if u.Number != Outside && !repeat {
			class := p.classOf[u.Number]
			p.weights[class] -= p.lex.sharpness.weight(int(p.n[class]))
		}
	}
}

// charge adds a turn's z to the costs. An extra example is one that is an
// alternative at this turn only, and so is not among the weights.
func (p *Pragmatic) charge(weights []float64, extra bool, turn int) {
	p.z = resized(p.z, len(p.programs))
	p.classes.SumRows(p.z, p.programs, weights)
	if extra {
		floats.AddConst(p.lex.sharpness.weight(len(p.programs)), p.z)
	}
	if turn <= p.productTurns {
		for i, z := range p.z {
			p.costs[i] *= z
		}
		return
	}
	for i, z := range p.z {
		if turn == p.productTurns+1 {
			p.costs[i] = math.Log(p.costs[i])
		}
		p.costs[i] += math.Log(z)
	}
}

// resized returns a slice of length n, which is s if that has the room.
func resized[T int32 | float64](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
