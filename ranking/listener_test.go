package ranking

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestListenerFiltersThenSorts(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 100 {
		lex := rsatest.Random(r, 1+r.IntN(300), 1+r.IntN(20), 0.5, rsa.AllExamples)
		scores := make(Ranking, lex.Programs())
		for w := range scores {
			scores[w] = 1e-15 * float64(r.IntN(30)) // tiny, with many ties
		}
		listener := NewListener(lex, scores).Clone()
		for range 3 {
			listener.Reset()
			var want []rsa.Candidate
			for w, score := range scores {
				want = append(want, rsa.Candidate{Program: w, Score: score})
			}
			slices.SortStableFunc(want, func(a, b rsa.Candidate) int { return int(math.Round((b.Score - a.Score) * 1e15)) })
			for range 9 {
				u := lex.Example(r.IntN(lex.Examples()))
				if r.IntN(4) == 0 {
					u = rsa.Example{Number: rsa.Outside, Programs: rsatest.RandomSet(r, len(scores), 0.5)}
				}
				want = slices.DeleteFunc(want, func(c rsa.Candidate) bool { return !u.Programs.Has(c.Program) })
				var top []int
				for _, c := range want {
					if c.Score == want[0].Score {
						top = append(top, c.Program)
					}
				}
				guess := listener.Hear(u)
				if got := listener.Top(nil); !slices.Equal(got, top) || guess != append(top, rsa.None)[0] {
					t.Fatalf("guessed %d of %v, want the first of %v", guess, got, top)
				}
				if got := listener.Best(5); !slices.Equal(got, want[:min(5, len(want))]) {
					t.Fatalf("the best are %v, want the first five of %v", got, want)
				}
			}
		}
	}
}

func TestSingleIsL1AtTheFirstTurn(t *testing.T) {
	r := rand.New(rand.NewPCG(2, 2))
	programs := func(best []rsa.Candidate) (ws []int) {
		for _, c := range best {
			ws = append(ws, c.Program)
		}
		return ws
	}
	for range 100 {
		lex := rsatest.Random(r, 1+r.IntN(40), 1+r.IntN(8), 0.3, rsa.AllExamples)
		scores := Single(lex)
		if slices.ContainsFunc(scores, func(s float64) bool { return math.IsNaN(s) || math.IsInf(s, 0) }) {
			t.Fatalf("scores are %v", scores)
		}
		for u := range lex.Examples() {
			single, l1 := NewListener(lex, scores), rsa.NewPragmatic(lex)
			single.Hear(lex.Example(u))
			l1.Hear(lex.Example(u))
			if got, want := programs(single.Best(40)), programs(l1.Best(40)); !slices.Equal(got, want) || !slices.Equal(single.Top(nil), l1.Top(nil)) {
				t.Fatalf("single ranks %v, L1 %v", got, want)
			}
		}
	}
}
