package rsa_test

import (
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/rsa"
)

// sharpL1 is L1 for a speaker of sharpness halves/2, in floats too wide to overflow.
func sharpL1(lex *rsa.Lexicon, halves int, examples []rsa.Example) []float64 {
	number := func(x float64) *big.Float { return big.NewFloat(x).SetPrec(200) }
	liking := func(w int, earlier []rsa.Example, v rsa.Example) *big.Float {
		root, power := number(0).SetRat(exactL0(lex, w, append(slices.Clip(earlier), v))), number(1)
		if root.Sign() == 0 {
			return root
		}
		root.Sqrt(root)
		for range halves {
			power.Mul(power, root)
		}
		return power
	}
	l1, total := make([]*big.Float, lex.Programs()), number(0)
	for w := range l1 {
		l1[w] = number(float64(exactL0(lex, w, examples).Sign()))
		for i := 0; i < len(examples) && l1[w].Sign() > 0; i++ {
			z := liking(w, examples[:i], examples[i])
			l1[w].Mul(l1[w], z)
			for v := range lex.Examples() {
				used := slices.ContainsFunc(examples[:i], func(e rsa.Example) bool { return e.Number == v })
				if v != examples[i].Number && (!used || lex.Alternatives() == rsa.AllExamples) {
					z.Add(z, liking(w, examples[:i], lex.Example(v)))
				}
			}
			l1[w].Quo(l1[w], z)
		}
		total.Add(total, l1[w])
	}
	probabilities := make([]float64, len(l1))
	for w, p := range l1 {
		if p.Sign() > 0 {
			probabilities[w], _ = p.Quo(p, total).Float64()
		}
	}
	return probabilities
}

func TestPragmaticTakesAnySharpness(t *testing.T) {
	r := rand.New(rand.NewPCG(8, 8))
	for _, halves := range []int{0, 1, 3, 6, 63, 64, 65, 1000} {
		for range 12 {
			lex, examples := randomGame(r)
			listener := rsa.NewPragmatic(lex.ForSpeaker(rsa.Sharpness(halves) / 2))
			for i, u := range examples {
				guess, want := listener.Hear(u), sharpL1(lex, halves, examples[:i+1])
				if guess != rsa.None && want[guess] < slices.Max(want)*(1-1e-9) {
					t.Fatalf("sharpness %d/2: the guess is %d of %v", halves, guess, want)
				}
				for _, c := range listener.Best(len(want)) {
					want[c.Program] -= c.Score
				}
				if !(slices.Max(want) < 1e-9 && slices.Min(want) > -1e-9) {
					t.Fatalf("sharpness %d/2, turn %d: the probabilities are off by %v", halves, i+1, want)
				}
			}
		}
	}
}
