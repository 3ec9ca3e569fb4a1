package rsa_test

import (
	"math"
	"math/big"
	"slices"
	"testing"

	"pragrank/internal/kernel/kerneltest"
	"pragrank/internal/seed"
	"pragrank/rsa"
	"pragrank/rsa/randomlexicon"
)

// chainLexicon reads rows of 0s and 1s.
func chainLexicon(rows ...string) *rsa.Lexicon {
	sets := rsa.NewSets(len(rows), len(rows[0]))
	for u, row := range rows {
		for w, cell := range row {
			if cell == '1' {
				sets[u].Add(w)
			}
		}
	}
	return rsa.NewLexicon(len(rows[0]), sets, rsa.AllExamples)
}

// chainNumber is a fraction, or a float of unbounded range.
type chainNumber[T any] interface {
	*T
	Add(a, b *T) *T
	Quo(a, b *T) *T
	SetInt64(int64) *T
	Sign() int
}

// exactChain is the definition: it normalises the matrix itself, and passes on
// each listener from L0 to the given depth.
func exactChain[T any, N chainNumber[T]](l *rsa.Lexicon, depth int, visit func(listener [][]N)) {
	rows, columns := make([][]N, l.Examples()), make([][]N, l.Programs())
	for u := range rows {
		for w := range columns {
			cell := N(new(T))
			if l.Example(u).Programs.Has(w) {
				cell.SetInt64(1)
			}
			rows[u], columns[w] = append(rows[u], cell), append(columns[w], cell)
		}
	}
	normalize := func(lines [][]N) {
		for _, line := range lines {
			sum := N(new(T))
			for _, cell := range line {
				sum.Add(sum, cell)
			}
			for _, cell := range line {
				if sum.Sign() > 0 {
					cell.Quo(cell, sum)
				}
			}
		}
	}
	normalize(rows)
	visit(rows)
	for range depth {
		normalize(columns)
		normalize(rows)
		visit(rows)
	}
}

func TestChainEqualsExactFractions(t *testing.T) {
	lexicons := []*rsa.Lexicon{chainLexicon("1100", "0000", "0110", "0110", "0010")} // with empty and repeated lines
	for i := range 30 {
		l, err := randomlexicon.Draw(seed.Source(1, "chain", i), 3+i%4, 3+i%5, 0.5)
		if err != nil {
			t.Fatal(err)
		}
		lexicons = append(lexicons, l)
	}
	kerneltest.EachPath(t, func(t *testing.T) {
		var chain rsa.Chain
		for i, l := range lexicons {
			chain.Reset(l)
			exactChain(l, 2, func(listener [][]*big.Rat) {
				for u, row := range listener {
					for w, got := range chain.Probabilities(u) {
						if want, _ := row[w].Float64(); !(math.Abs(got-want) < 1e-13) {
							t.Fatalf("lexicon %d: L%d(%d|%d) = %v, want %v", i, chain.Depth(), w, u, got, row[w])
						}
					}
				}
				chain.Step()
			})
		}
	})
}

func TestChainOutgrowsFloat64(t *testing.T) {
	// Programs 0 to 3 share two examples and 4 and 5 have three to themselves, so
	// the two groups' scores part by a factor of three at each step. Program 6 has none.
	l := chainLexicon("1110000", "0111100", "0000100", "0000110", "0000010")
	kerneltest.EachPath(t, func(t *testing.T) {
		chain, order := rsa.NewChain(l), []int{0, 1, 2, 3, 4, 5, 6}
		exactChain(l, 2000, func(listener [][]*big.Float) {
			for u, row := range listener {
				for w, got := range chain.Probabilities(u) {
					if want, _ := row[w].Float64(); !(math.Abs(got-want) <= 1e-9*want+1e-300) {
						t.Fatalf("L%d(%d|%d) = %v, want %v", chain.Depth(), w, u, got, want)
					}
				}
			}
			chain.Step()
		})
		scores := chain.LogScores()
		if spread := scores[0] - scores[4]; !(spread > 2000) || math.IsInf(spread, 0) {
			t.Errorf("log scores %v: want a finite spread beyond float64's range", scores)
		}
		chain.Sort(order, nil)
		if !slices.IsSortedFunc(order, func(w, v int) int { return big.NewFloat(scores[w]).Cmp(big.NewFloat(scores[v])) }) {
			t.Errorf("Sort gave %v for the log scores %v", order, scores)
		}
	})
}

func TestChainSortReportsUnsettledPairs(t *testing.T) {
	// At L1, σ is 4/3, 4, 4 and 4/7.
	chain, order := rsa.NewChain(chainLexicon("1111", "1001", "0001")), []int{0, 1, 3, 2}
	chain.Step()
	var got [][2]int
	chain.Sort(order, func(w, v int) { got = append(got, [2]int{w, v}) })
	if want := [][2]int{{3, 1}, {3, 0}, {2, 1}}; !slices.Equal(got, want) || !slices.Equal(order, []int{3, 0, 1, 2}) {
		t.Errorf("Sort gave %v and the pairs %v, want [3 0 1 2] and %v", order, got, want)
	}
}

func TestSettledOrderStays(t *testing.T) {
	const programs, depth = 12, 60
	settled := 0
	for i := range 200 {
		lexicon, err := randomlexicon.Draw(seed.Source(1, "settled", i), programs, programs, 0.2+0.1*float64(i%4))
		if err != nil {
			t.Fatal(err)
		}
		chain, order, promised := rsa.NewChain(lexicon), seed.Rand(1, "order").Perm(programs), false
		for chain.Depth() < depth {
			chain.Step()
			chain.Sort(order, func(w, v int) {
				if promised {
					t.Fatalf("lexicon %d: %d and %d are unsettled at L%d", i, w, v, chain.Depth())
				}
			})
			if !promised && chain.Depth() < depth/2 && chain.Settled(order, depth-chain.Depth()) {
				promised = true
				settled++
			}
		}
	}
	if settled < 50 {
		t.Errorf("only %d chains of 200 settled in the first half", settled)
	}
}
