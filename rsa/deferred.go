package rsa

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
)

// A guess needs only the least cost, and z is the dearest part of a turn. But no example
// weighs less than one that rules nothing out, so a program's z is at least that weight
// times its number of examples. Where those numbers differ widely, as among regexes,
// this shows most programs to be too costly, and their z is put off until it is needed.

// fewestToDefer is the number of programs below which bounds cost more than they save.
const fewestToDefer = 6

// A deferredTurn is one that some program's cost may lack.
type deferredTurn struct {
	weights []float64
	extra   float64 // as in charge
}

// deferral is what a listener keeps while it has such turns.
type deferral struct {
	deferred []deferredTurn
	charged  []int32   // for each program, how many of them are in its cost
	bounds   []float64 // for each program, at most its whole cost; equal to it near the least
	chosen   []int32   // indices of programs
	owing    []int32   // those of them that lack a turn
	rows     []int32
}

// mayDefer reports whether this turn's z can be put off, for the programs now listed.
func (p *Pragmatic) mayDefer(turn int) bool {
	return p.breadths != nil && turn <= p.productTurns && (len(p.programs) >= fewestToDefer || len(p.deferred) > 0)
}

// deferTurn keeps the weights of a turn that began with so many programs, and raises the bounds.
func (p *Pragmatic) deferTurn(before int, extra float64) {
	if len(p.deferred) == 0 {
		p.bounds, p.charged = append(p.bounds[:0], p.costs...), resized(p.charged, len(p.costs))
		clear(p.charged)
	}
	p.deferred = slices.Grow(p.deferred, 1)[:len(p.deferred)+1]
	t := &p.deferred[len(p.deferred)-1] // with the memory of an earlier one
	*t = deferredTurn{append(t.weights[:0], p.weights...), extra}
	least, spent := p.sharpness.weight(before), 0.0
	if p.lex.alternatives == UnusedExamples {
		spent = float64(len(p.used))
	}
	for i, w := range p.programs {
		p.bounds[i] *= max(0, p.breadths[w]-spent)*least + extra
	}
	// The cheapest program costs no more than the one with the least bound.
	first := floats.MinIdx(p.bounds)
	p.chosen = append(p.chosen[:0], int32(first))
	p.chargeChosen()
	p.chargeUpTo(p.bounds[first] * (1 + 2*Tie)) // with room for ties and for rounding
}

// settle brings every cost up to date.
func (p *Pragmatic) settle() {
	if len(p.deferred) > 0 {
		p.chargeUpTo(math.Inf(1))
		p.deferred = p.deferred[:0]
	}
}

// chargeUpTo brings up to date the programs whose bounds do not pass a limit.
func (p *Pragmatic) chargeUpTo(limit float64) {
	p.chosen = p.chosen[:0]
	for i, bound := range p.bounds {
		if bound <= limit {
			p.chosen = append(p.chosen, int32(i))
		}
	}
	p.chargeChosen()
}

func (p *Pragmatic) chargeChosen() {
	for turn, t := range p.deferred {
		p.owing = p.owing[:0]
		for _, i := range p.chosen {
			if int(p.charged[i]) == turn {
				p.owing = append(p.owing, i)
			}
		}
		p.rows, p.scratch = gather(p.rows, p.programs, p.owing), resized(p.scratch, len(p.owing))
		p.classes.SumRows(p.scratch, p.rows, t.weights)
		for j, i := range p.owing {
			p.costs[i] *= p.scratch[j] + t.extra
			p.charged[i]++
		}
	}
	for _, i := range p.chosen {
		p.bounds[i] = p.costs[i]
	}
}

// bounded is Costs, but a cost that is not near the least may be too low.
func (p *Pragmatic) bounded() (programs []int32, costs []float64) {
	if len(p.deferred) > 0 {
		return p.programs, p.bounds
	}
	return p.Costs()
}
