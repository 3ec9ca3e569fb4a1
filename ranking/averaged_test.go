package ranking

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/floats"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestFitRecoversTheStrengthsBehindItsPosteriors(t *testing.T) {
	truth, r := []float64{1, 2, 4, 8, 3}, rand.New(rand.NewPCG(6, 6))
	s := &sample{posterior: make([]float64, len(truth))}
	for range 3000 {
		order := r.Perm(len(truth))
		a, b, c := order[0], order[1], order[2]
		s.sets = append(s.sets, weightedSet{[]int32{int32(a), int32(b), int32(c)}, 1})
		for _, w := range order[:3] {
			s.posterior[w] += truth[w] / (truth[a] + truth[b] + truth[c])
		}
	}
	got, err := fit(t.Context(), []*sample{s}, make(Ranking, len(truth)), []int32{0, 1, 2, 3, 4}, 1)
	for w, want := range truth {
		if ratio := math.Exp(got[w] - got[0]); err != nil || math.Abs(ratio/want-1) > 0.01 {
			t.Errorf("program %d has strength %g (%v), want %g", w, ratio, err, want)
		}
	}
}

func TestAveragedIsFiniteAndIgnoresWorkers(t *testing.T) {
	// An empty row, an empty column, and twin columns.
	lex := rsatest.Lexicon(rsa.UnusedExamples, "00000", "11100", "11110", "11010", "11110")
	one, err := Averaged(t.Context(), lex, 1, 1)
	three, _ := Averaged(t.Context(), lex, 1, 3)
	if sum := floats.Sum(one); err != nil || !(math.Abs(sum) < 1e9) || !slices.Equal(one, three) || one[0] != one[1] {
		t.Errorf("got %v (%v) with one worker and %v with three", one, err, three)
	}
}

// turned returns a lexicon with three copies of some random programs, so that turning
// programs and examples alike by a third leaves it as it was.
func turned(programs, examples int) *rsa.Lexicon {
	r, rows := rand.New(rand.NewPCG(8, 8)), rsa.NewSets(3*examples, 3*programs)
	for u := range examples {
		for w := range 3 * programs {
			if r.Float64() < 0.4 {
				for turn := range 3 {
					rows[u+turn*examples].Add((w + turn*programs) % (3 * programs))
				}
			}
		}
	}
	return rsa.NewLexicon(3*programs, rows, rsa.UnusedExamples)
}

func TestAveragedTiesSymmetricProgramsOnly(t *testing.T) {
	const distinct = 10
	scores, err := Averaged(t.Context(), turned(distinct, 8), 1, 0)
	if err != nil {
		t.Fatal(err)
	}
	for w := range scores {
		for v := range w {
			if tied, want := scores[v] == scores[w], v%distinct == w%distinct; tied != want {
				t.Errorf("programs %d and %d are tied: %t, want %t", v, w, tied, want)
			}
		}
	}
}

func TestAlikeProgramsLookBeyondTheFirstTurn(t *testing.T) {
	// Every program has two examples, each true of two. The first two share both; the rest form a ring.
	lex := rsatest.Lexicon(rsa.AllExamples, "11000", "11000", "00110", "00011", "00101")
	if got, err := alikePrograms(t.Context(), lex); err != nil || !slices.Equal(got, []int32{0, 0, 2, 2, 2}) {
		t.Errorf("got %v (%v), want the pair and the ring", got, err)
	}
}

func TestThinningKeepsTheWeightOfLargeSets(t *testing.T) {
	lex := rsatest.Lexicon(rsa.AllExamples, "11111111")
	s, listener := newSample(lex, 2, rand.New(rand.NewPCG(9, 9))), rsa.NewPragmatic(lex)
	listener.Hear(lex.Example(0))
	const sets = 8000
	for range sets {
		s.keep(listener, 1./sets)
	}
	kept, weight := float64(len(s.sets))/sets, floats.Sum(s.posterior)
	if math.Abs(kept-0.25) > 0.02 || math.Abs(weight-1) > 0.08 {
		t.Errorf("kept %g of the sets, with weight %g; want a quarter, with weight 1", kept, weight)
	}
}

func TestAveragedImitatesTheListenerOfItsLexicon(t *testing.T) {
	// The first program has an example of its own and the second has none, so
	// a sharper L1 favours the second more. S0's cannot choose between them.
	lex, last := rsatest.Lexicon(rsa.AllExamples, "1100", "1000", "0111", "0011"), 0.0
	for _, alpha := range []rsa.Sharpness{0, 0.5, 1, 2} {
		scores, err := Averaged(t.Context(), lex.ForSpeaker(alpha), 1, 0)
		if err != nil {
			t.Fatal(err)
		}
		lead := scores[1] - scores[0]
		if alpha == 0 && lead != 0 || alpha > 0 && lead < last+0.1 {
			t.Errorf("α = %g: the second program leads by %g, after %g at the α before", alpha, lead, last)
		}
		last = lead
	}
}

func TestAveragedIsFiniteForEverySpeaker(t *testing.T) {
	// Counts of 1 and of 499 give first costs that differ by 499^α.
	lopsided := rsatest.Lexicon(rsa.UnusedExamples, "1"+strings.Repeat("0", 499), "0"+strings.Repeat("1", 499))
	for _, lex := range []*rsa.Lexicon{lopsided, turned(4, 6)} {
		for _, alpha := range []rsa.Sharpness{0, 2.5, rsa.MaxSharpness} {
			scores, err := Averaged(t.Context(), lex.ForSpeaker(alpha), 1, 0)
			if err := cmp.Or(err, scores.Check(lex)); err != nil {
				t.Errorf("%d programs, α = %g: %v", lex.Programs(), alpha, err)
			}
		}
	}
}
