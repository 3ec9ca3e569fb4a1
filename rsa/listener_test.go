package rsa_test

import (
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pragrank/internal/kernel/kerneltest"
	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

// randomGame returns a lexicon and examples that may repeat, contradict each
// other, or come from outside it.
func randomGame(r *rand.Rand) (*rsa.Lexicon, []rsa.Example) {
	programs, p := 1+r.IntN(14), 0.3+0.6*r.Float64()
	if r.IntN(10) == 0 {
		programs += 60 // a second word
	}
	lex := rsatest.Random(r, programs, 1+r.IntN(12), p, rsa.Alternatives(r.IntN(2)))
	examples := make([]rsa.Example, 5)
	for i := range examples {
		if examples[i] = lex.Example(r.IntN(lex.Examples())); r.IntN(6) == 0 {
			examples[i] = rsa.Example{Number: rsa.Outside, Programs: rsatest.RandomSet(r, programs, p)}
		}
	}
	return lex, examples
}

// checkTurn compares a listener, which has just guessed, with exact probabilities.
func checkTurn(t *testing.T, listener rsa.Ranker, guess int, want []*big.Rat) {
	t.Helper()
	top := exactTop(want)
	if got := listener.Top(nil); !slices.Equal(got, top) {
		t.Fatalf("top programs are %v, want %v", got, top)
	}
	if !slices.Contains(top, guess) && (guess != rsa.None || len(top) > 0) {
		t.Fatalf("guessed %d, want one of %v", guess, top)
	}
	best, total := listener.Best(len(want)), 0.0
	for i, c := range best {
		p, _ := want[c.Program].Float64()
		if total += p; !(math.Abs(c.Score-p) <= 1e-10*p) {
			t.Fatalf("program %d has probability %g, want %g", c.Program, c.Score, p)
		}
		if i < len(top) && c.Program != top[i] || i > 0 && c.Score > best[i-1].Score {
			t.Fatalf("%v is out of order", best)
		}
	}
	if len(top) > 0 && math.Abs(total-1) > 1e-12 {
		t.Fatalf("%v leaves out consistent programs", best)
	}
}

func TestLiteralMatchesTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 1))
	for range 200 {
		lex, examples := randomGame(r)
		listener := rsa.NewLiteral(lex)
		for i, u := range examples {
			want := make([]*big.Rat, lex.Programs())
			for w := range want {
				want[w] = exactL0(lex, w, examples[:i+1])
			}
			checkTurn(t, listener, listener.Hear(u), want)
		}
	}
}

func TestPragmaticMatchesTheDefinition(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(2, 2))
		for range 150 {
			lex, examples := randomGame(r)
			inPlace, parent := rsa.NewPragmatic(lex), rsa.NewPragmatic(lex)
			inPlace.Hear(examples[4])
			inPlace.Reset()
			for i, u := range examples {
				want := exactL1(lex, examples[:i+1])
				checkTurn(t, inPlace, inPlace.Hear(u), want)
				// The parent must be unmoved by a sibling. Only a copy is
				// checked, as checking lists the first turn's programs early.
				child, checked := rsa.NewPragmatic(lex), rsa.NewPragmatic(lex)
				if r.IntN(2) == 0 {
					parent.Prepare()
				}
				child.Follow(parent, examples[0])
				child.Follow(parent, u)
				checkTurn(t, checked, checked.Follow(parent, u), want)
				parent = child
			}
		}
	})
}

func TestPragmaticSurvivesALongInteraction(t *testing.T) {
	// Example 0 says nothing, and is the only example of program 0. At every
	// turn it makes program 1 four times less likely, and program 2 seven times.
	lex := rsatest.Lexicon(rsa.AllExamples, "111", "011", "011", "001")
	listener, examples := rsa.NewPragmatic(lex), slices.Repeat([]rsa.Example{lex.Example(0)}, 40)
	for i, u := range examples {
		checkTurn(t, listener, listener.Hear(u), exactL1(lex, examples[:i+1]))
	}
	for range 2000 {
		listener.Hear(lex.Example(0))
	}
	if guess, top := listener.Hear(lex.Example(1)), listener.Top(nil); guess != 1 || !slices.Equal(top, []int{1}) {
		t.Errorf("after 2,041 turns the guess is %d of %v, want 1 alone", guess, top)
	}
}

func TestSpeakersMatchTheDefinition(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 200 {
		lex, examples := randomGame(r)
		w, state := r.IntN(lex.Programs()), rsa.NewPragmatic(lex)
		examples = slices.DeleteFunc(examples, func(u rsa.Example) bool { return !u.Programs.Has(w) })
		for i, next := range examples {
			s0, s1 := state.Speaker(nil, w, rsa.S0, rsa.UnusedExamples), state.Speaker(nil, w, rsa.S1, lex.Alternatives())
			var unused []int
			best, bestL0 := rsa.None, new(big.Rat)
			for u := range lex.Examples() {
				used := slices.ContainsFunc(examples[:i], func(e rsa.Example) bool { return e.Number == u })
				want, _ := exactS1(lex, lex.Example(u), w, examples[:i]).Float64()
				if used && lex.Alternatives() == rsa.UnusedExamples {
					want = 0
				}
				if !(math.Abs(s1[u]-want) < 1e-12) {
					t.Fatalf("S1 says %d with probability %g, want %g", u, s1[u], want)
				}
				if l0 := exactL0(lex, w, append(slices.Clip(examples[:i]), lex.Example(u))); !used && l0.Sign() > 0 {
					if unused = append(unused, u); l0.Cmp(bestL0) > 0 {
						best, bestL0 = u, l0
					}
				}
			}
			for _, u := range unused {
				if s0[u] != 1/float64(len(unused)) {
					t.Fatalf("S0 is %v, want it uniform over %v", s0, unused)
				}
			}
			if got := state.MostInformative(w); got != best {
				t.Fatalf("the most informative example is %d, want %d", got, best)
			}
			state.Hear(next)
		}
	}
}

func TestTurnsDoNotAllocate(t *testing.T) {
	lex := rsatest.Random(rand.New(rand.NewPCG(4, 4)), 900, 200, 0.6, rsa.UnusedExamples)
	for _, listener := range []rsa.Listener{rsa.NewLiteral(lex), rsa.NewPragmatic(lex)} {
		top := make([]int, lex.Programs())
		allocations := testing.AllocsPerRun(5, func() {
			listener.Reset()
			for u := range 8 {
				listener.Hear(lex.Example(u))
				listener.Top(top[:0])
			}
		})
		if allocations != 0 {
			t.Errorf("%T allocates %g times in an interaction", listener, allocations)
		}
	}
}

func TestDrawsFollowASharperSpeaker(t *testing.T) {
	// After example 0 the others leave 2, 3 and 1 programs.
	lex := rsatest.Lexicon(rsa.UnusedExamples, "1110", "1101", "1110", "1000").ForSpeaker(2)
	listener, r := rsa.NewPragmatic(lex), rand.New(rand.NewPCG(7, 7))
	listener.Hear(lex.Example(0))
	var examples, programs [4]float64
	const draws = 40_000
	for range draws {
		examples[listener.DrawExample(0, r)] += 1. / draws
		programs[listener.DrawProgram(r)] += 1. / draws
	}
	// The next weights are 1/4, 1/9 and 1. The first turn's z were 12/9, 3/9 and 2/9.
	for i, want := range []float64{0, 9. / 49, 4. / 49, 36. / 49, 1. / 11, 4. / 11, 6. / 11, 0} {
		if got := append(examples[:], programs[:]...)[i]; math.Abs(got-want) > 0.01 || want == 0 && got > 0 {
			t.Errorf("drew examples %.3f and programs %.3f; share %d should be %.3f", examples, programs, i, want)
		}
	}
}

// Hear puts work off where programs differ in breadth, and Follow never does.
func TestDeferredTurnsGiveTheSameAnswers(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for trial := range 300 {
		const programs, size = 120, 60
		rows, target := rsa.NewSets(size, programs), r.IntN(programs)
		for w := range programs {
			breadth := r.Float64()
			for _, row := range rows {
				if r.Float64() < breadth || w == target || w%10 == 1 && row.Has(w-1) {
					row.Add(w)
				}
			}
		}
		lex := rsa.NewLexicon(programs, rows, []rsa.Alternatives{rsa.AllExamples, rsa.UnusedExamples}[trial%2]).ForSpeaker(rsa.Sharpness(trial%5) / 2)
		lazy, eager := rsa.NewPragmatic(lex), rsa.NewPragmatic(lex)
		for turn := range 40 {
			u := lex.Example(r.IntN(1 + trial%size))
			if r.IntN(8) == 0 {
				u.Number = rsa.Outside
			}
			guess := lazy.Hear(u)
			eager.Follow(eager, u)
			if want := eager.Top(nil); !slices.Equal(lazy.Top(nil), want) || !slices.Contains(want, guess) {
				t.Fatalf("trial %d, turn %d: the guess is %d of %v, want one of %v", trial, turn, guess, lazy.Top(nil), want)
			}
			if r.IntN(10) > 0 {
				continue
			}
			_, got := lazy.Costs()
			if _, want := eager.Costs(); !floats.EqualFunc(got, want, func(x, y float64) bool { return math.Abs(x-y) <= 1e-9*y }) {
				t.Fatalf("trial %d, turn %d: the costs are %v, want %v", trial, turn, got, want)
			}
		}
	}
}
