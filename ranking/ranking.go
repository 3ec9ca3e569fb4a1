// Package ranking replaces the costly pragmatic listener L1 of package rsa by one
// fixed order of all programs, which is the paper's main idea.
//
// A [Ranking] is a score for each program. Its [Listener] guesses the best-scored
// program that fits the examples, at about the cost of the literal listener. For
// one example some ranking gives exactly L1's order; for more it is an approximation.
//
// To distil a ranking is to compute it from the lexicon, with no human data:
//
//   - [Narrowest], a control, only counts each program's examples.
//   - [Single] is the ranking that is exact for one example.
//   - [Averaged], which is not in the paper, fits L1 over simulated interactions.
//   - [Anneal] swaps pairs of programs to agree with a [Dataset] of L1's rankings.
//   - [Neural] trains networks on that dataset to score a program from its derivation.
//
// [Dataset.Agreement] measures how close a ranking is to L1, and [Dataset.Cycles]
// bounds how close any can be. [Write] and [Read] keep rankings in files.
package ranking

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"slices"

	"pragrank/rsa"
)

// A Ranking is a finite score for each program, by number. Higher is better,
// and only equal scores are tied.
type Ranking []float64

// Check returns an error unless r has a finite score for each program of lex.
func (r Ranking) Check(lex *rsa.Lexicon) error {
	if len(r) != lex.Programs() {
		return fmt.Errorf("the ranking has %d scores, but the lexicon has %d programs", len(r), lex.Programs())
	}
	for w, score := range r {
		if math.IsNaN(score) || math.IsInf(score, 0) {
			return fmt.Errorf("the score of program %d is %v, which is not finite", w, score)
		}
	}
	return nil
}

// Checksum returns a SHA-256 of the scores, in hexadecimal.
func (r Ranking) Checksum() string {
	h := sha256.New()
	_ = binary.Write(h, binary.LittleEndian, []float64(r)) // a hash's Write never fails
	return hex.EncodeToString(h.Sum(nil))
}

// Single returns the theorem's ranking for L1: its listener is exactly L1 at
// the first turn. A program that no example is true of comes last.
func Single(lex *rsa.Lexicon) Ranking {
	r, last := make(Ranking, lex.Programs()), 0.0
	for w, cost := range lex.FirstCosts() {
		if cost > 0 {
			r[w] = -math.Log(cost)
			last = min(last, r[w])
		}
	}
	for w, cost := range lex.FirstCosts() {
		if cost == 0 {
			r[w] = last - 1
		}
	}
	return r.withRoundingTied()
}

// Narrowest returns the ranking by the fewest examples of the lexicon that a
// program is true of. It is a control: what it gets right needs no reasoning about a speaker.
func Narrowest(lex *rsa.Lexicon) Ranking {
	r := make(Ranking, lex.Programs())
	for w, examples := range lex.ForSpeaker(rsa.S0).FirstCosts() { // to S0 every example weighs 1
		r[w] -= examples
	}
	return r
}

// withRoundingTied makes computed scores equal where they are within rsa.Tie,
// so that rounding never decides between programs. It changes r and returns it.
func (r Ranking) withRoundingTied() Ranking {
	level := math.Inf(1)
	for _, w := range r.order() {
		if r[w] < level-rsa.Tie {
			level = r[w]
		}
		r[w] = level
	}
	return r
}

// order returns the programs best first, the lowest number first among equals.
func (r Ranking) order() []int32 {
	order := make([]int32, len(r))
	for w := range order {
		order[w] = int32(w)
	}
	slices.SortFunc(order, func(a, b int32) int { return cmp.Or(cmp.Compare(r[b], r[a]), int(a-b)) })
	return order
}
