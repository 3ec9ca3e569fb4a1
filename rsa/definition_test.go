package rsa_test

import (
	"math/big"
	"slices"

	"pragrank/rsa"
)

// This file is the paper's definitions, in exact fractions and with no thought for speed.

// exactL0 is L0(w | examples).
func exactL0(lex *rsa.Lexicon, w int, examples []rsa.Example) *big.Rat {
	fits := func(w int) bool {
		return !slices.ContainsFunc(examples, func(u rsa.Example) bool { return !u.Programs.Has(w) })
	}
	if !fits(w) {
		return new(big.Rat)
	}
	count := int64(0)
	for other := range lex.Programs() {
		if fits(other) {
			count++
		}
	}
	return big.NewRat(1, count)
}

// exactS1 is S1(u | w, earlier). The example u is always among its own alternatives.
func exactS1(lex *rsa.Lexicon, u rsa.Example, w int, earlier []rsa.Example) *big.Rat {
	after := func(v rsa.Example) *big.Rat { return exactL0(lex, w, append(slices.Clip(earlier), v)) }
	total := after(u)
	if total.Sign() == 0 {
		return total
	}
	for v := range lex.Examples() {
		used := slices.ContainsFunc(earlier, func(e rsa.Example) bool { return e.Number == v })
		if v != u.Number && (!used || lex.Alternatives() == rsa.AllExamples) {
			total.Add(total, after(lex.Example(v)))
		}
	}
	return total.Quo(after(u), total)
}

// exactL1 is L1(· | examples), all zero if no program fits.
func exactL1(lex *rsa.Lexicon, examples []rsa.Example) []*big.Rat {
	l1, total := make([]*big.Rat, lex.Programs()), new(big.Rat)
	for w := range l1 {
		l1[w] = exactL0(lex, w, examples)
		for i := 0; i < len(examples) && l1[w].Sign() > 0; i++ {
			l1[w].Mul(l1[w], exactS1(lex, examples[i], w, examples[:i]))
		}
		total.Add(total, l1[w])
	}
	for _, p := range l1 {
		if total.Sign() > 0 {
			p.Quo(p, total)
		}
	}
	return l1
}

// exactTop returns the programs of greatest probability, unless that is zero.
func exactTop(probabilities []*big.Rat) []int {
	var top []int
	most := slices.MaxFunc(probabilities, (*big.Rat).Cmp)
	for w, p := range probabilities {
		if p.Sign() > 0 && p.Cmp(most) == 0 {
			top = append(top, w)
		}
	}
	return top
}
