// Package randomlexicon draws the random lexicons of the paper's simulations.
//
// A lexicon has a row for each example and a column for each program. It is valid
// if its rows are non-empty and distinct, and its columns too. [Draw] makes each
// cell true with one chance p, conditional on the lexicon being valid.
package randomlexicon

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"pragrank/internal/bounds"
	"pragrank/rsa"
)

// patience is how many words of 64 cells are drawn for one lexicon before
// giving up, in about a tenth of a second. The paper's rarest need some hundreds.
const patience = 1 << 22

// Draw returns a valid lexicon whose cells are true with chance p, which must
// be between 0 and 1. It fails if valid lexicons are too rare to be found.
func Draw(source *rand.PCG, examples, programs int, p float64) (*rsa.Lexicon, error) {
	err := cmp.Or(bounds.AtLeast("examples", examples, 1), bounds.AtLeast("programs", programs, 1), CheckChance(p))
	if err != nil {
		return nil, err
	}
	// Short lines are the ones apt to be empty, and only a row is drawn again for that.
	rows, columns, ok := drawTall(source, max(examples, programs), min(examples, programs), p)
	if !ok {
		return nil, fmt.Errorf("found no valid lexicon of %d examples and %d programs at p = %v: "+
			"rows or columns are almost always empty or repeated; try other sizes, or a p nearer 0.5", examples, programs, p)
	}
	if programs > examples {
		rows = columns
	}
	return rsa.NewLexicon(programs, rows, rsa.AllExamples), nil
}

func drawTall(source *rand.PCG, height, width int, p float64) (rows, columns []rsa.Set, ok bool) {
	coins := coins{source: source, threshold: uint64(math.Ldexp(p, 64))}
	rows, used := rsa.NewSets(height, width), rsa.NewSet(width)
	for coins.fill(rows, width) {
		clear(used)
		for _, row := range rows {
			for k, word := range row {
				used[k] |= word
			}
		}
		if used.Count() == width && distinct(rows) {
			if columns = rsa.Transpose(rows, width); distinct(columns) {
				return rows, columns, true
			}
		}
	}
	return nil, nil, false
}

// coins tosses a biased coin, 64 times at once.
type coins struct {
	source    *rand.PCG
	threshold uint64 // the chance of heads, times 2^64
	tosses    uint64 // those not yet taken, in the low bits
	unused    int    // how many those are
	words     int    // tossed so far
}

// fill draws every row, and reports whether patience lasted. Drawing only an
// empty row again gives the same distribution as starting again, much sooner.
func (c *coins) fill(rows []rsa.Set, width int) bool {
	for _, row := range rows {
		for union := uint64(0); union == 0; {
			if c.words > patience {
				return false
			}
			for k := range row {
				row[k] = c.take(min(64, width-64*k))
				union |= row[k]
			}
		}
	}
	return true
}

// take returns n tosses, at most 64, as the low bits of a word.
func (c *coins) take(n int) uint64 {
	taken := c.tosses
	if n <= c.unused {
		c.tosses, c.unused = c.tosses>>n, c.unused-n
	} else {
		fresh, needed := c.toss(), n-c.unused
		taken |= fresh << c.unused
		c.tosses, c.unused = fresh>>needed, 64-needed
	}
	return taken & (1<<n - 1)
}

// toss compares 64 random numbers with the threshold, a binary digit of each
// at a time. Every digit settles half of those left.
func (c *coins) toss() (heads uint64) {
	c.words++
	open, source := ^uint64(0), *c.source // a local copy stays in registers
	for digits := c.threshold; digits != 0 && open != 0; digits <<= 1 {
		settled := open & source.Uint64() // their digit differs from the threshold's
		heads |= settled * (digits >> 63)
		open &^= settled
	}
	*c.source = source
	return heads
}

// distinct reports whether no two sets are equal. It compares a set with those
// before it only if one of them had the same short hash.
func distinct(sets []rsa.Set) bool {
	const hashBits = 13
	seen := make(rsa.Set, 1<<hashBits/64)
	for i, set := range sets {
		hash := uint64(0)
		for _, word := range set {
			hash = (hash ^ word) * 0x9e3779b97f4a7c15
		}
		slot := int(hash >> (64 - hashBits))
		if seen.Has(slot) && slices.ContainsFunc(sets[:i], func(s rsa.Set) bool { return slices.Equal(s, set) }) {
			return false
		}
		seen.Add(slot)
	}
	return true
}
