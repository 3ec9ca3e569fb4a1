// Package ranking holds global rankings of programs: the listener that follows
// one, its file, and the ways of distilling one from a lexicon alone.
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
