package ranking

import (
	"math"
)

// Agreement is how often a global ranking sides with L1 over a dataset's
// records. Each record that has a preference counts once, shared equally among
// its ordered pairs, as in the paper's loss. A tie in the global ranking
// counts as a random choice among the tied.
//
// With no preference to disagree with, both shares are 1.
type Agreement struct {
	Pairwise float64 // the share of L1's preferences that it keeps
	Top1     float64 // the share of records in which its guess is one of L1's best
}

// Agreement compares r with L1. It panics unless r has a score for each program.
func (d *Dataset) Agreement(r Ranking) Agreement {
	if len(r) != d.Programs {
		panic("ranking: the ranking and the dataset differ in size")
	}
	levels := r.levels()
	above := make(fenwickTree, len(r)+1)
	var sum Agreement
	records := 0.0
	for _, p := range d.Prefixes {
		if !p.hasPreference() {
			continue
		}
		// For each entry, count those of earlier places that r too puts above it:
		// two half points for each, and one for each that r ties with it.
		halfPoints, counted := 0, int32(0)
		for _, e := range p.Ranking {
			for ; counted < e.Place; counted++ {
				above.add(levels[p.Ranking[counted].Program], 1)
			}
			halfPoints += above.below(levels[e.Program]) + above.below(levels[e.Program]+1)
		}
		for _, e := range p.Ranking[:counted] {
			above.add(levels[e.Program], -1)
		}
		n := float64(len(p.Targets))
		records += n
		sum.Pairwise += n * float64(halfPoints) / 2 / p.preferences()
		sum.Top1 += n * r.chanceOfGuessing(p.Ranking, func(e Entry) bool { return e.Place == 0 })
	}
	if records == 0 {
		return Agreement{1, 1}
	}
	return Agreement{sum.Pairwise / records, sum.Top1 / records}
}

// preferences returns the number of pairs that the ranking orders.
func (p *Prefix) preferences() float64 {
	pairs := 0
	for _, e := range p.Ranking {
		pairs += int(e.Place)
	}
	return float64(pairs)
}

// chanceOfGuessing returns the share of right entries among those that r scores highest.
func (r Ranking) chanceOfGuessing(entries []Entry, right func(Entry) bool) float64 {
	best, tied, rights := math.Inf(-1), 0.0, 0.0
	for _, e := range entries {
		if score := r[e.Program]; score >= best {
			if score > best {
				best, tied, rights = score, 0, 0
			}
			if tied++; right(e) {
				rights++
			}
		}
	}
	return rights / tied
}

// levels returns, for each program, the number of programs strictly above it.
func (r Ranking) levels() []int {
	order, levels := r.order(), make([]int, len(r))
	for i, w := range order {
		if levels[w] = i; i > 0 && r[w] == r[order[i-1]] {
			levels[w] = levels[order[i-1]]
		}
	}
	return levels
}

// A fenwickTree is a multiset of small numbers with quick prefix counts.
type fenwickTree []int32

func (c fenwickTree) add(x int, n int32) {
	for i := x + 1; i < len(c); i += i & -i {
		c[i] += n
	}
}

func (c fenwickTree) below(x int) int {
	n := int32(0)
	for i := x; i > 0; i -= i & -i {
		n += c[i]
	}
	return int(n)
}
