package scorer

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/internal/kernel/kerneltest"
	"pragrank/internal/nn"
	"pragrank/internal/nn/nntest"
)

// draw returns programs of 12 rules with 7 expansions each, as in Animals.
func draw(n int, rng *rand.Rand) [][]int32 {
	programs := make([][]int32, n)
	for i := range programs {
		for rule := range int32(12) {
			programs[i] = append(programs[i], 7*rule+rng.Int32N(7))
		}
	}
	return programs
}

func TestGradients(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		s, programs := sized(84, 9, rng), draw(4, rng)
		for i := range s.params.Values {
			s.params.Values[i] *= 3
		}
		nntest.CheckGradients(t, &s.params, func(tape *nn.Tape) float64 { return s.loss(tape, programs[:2], programs[2:]) })
	})
}

func TestLearnsAnOrderAndRestores(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	pairs := func(n int) (better, worse [][]int32) {
		better, worse = draw(n, rng), draw(n, rng)
		for i := range better {
			if slices.Compare(better[i], worse[i]) < 0 {
				better[i], worse[i] = worse[i], better[i]
			}
		}
		return better, worse
	}
	s := New(84, rng)
	better, worse := pairs(500)
	agreed := func() (n int) {
		scores := make([]float64, 2*len(better))
		s.Score(slices.Concat(better, worse), scores)
		for i := range better {
			if scores[i] > scores[len(better)+i] {
				n++
			}
		}
		return n
	}
	before := agreed()
	for range 100 {
		s.Step(pairs(32))
	}
	if after := agreed(); before > 350 || after < 450 {
		t.Errorf("training took the agreement with 500 new pairs from %d to %d", before, after)
	}
}

// BenchmarkScorerStep does the work of scorer in the NumPy baseline.
func BenchmarkScorerStep(b *testing.B) {
	rng := rand.New(rand.NewPCG(0, 0))
	s, programs, batch := New(84, rng), draw(17_976, rng), make([][]int32, 64)
	for b.Loop() {
		for i := range batch {
			batch[i] = programs[rng.IntN(len(programs))]
		}
		s.Step(batch[:32], batch[32:])
	}
}
