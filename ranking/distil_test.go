package ranking

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

// acyclic returns a dataset of first turns only, which the theorem says one ranking explains.
func acyclic(t *testing.T) *Dataset {
	return mustDataset(t, rsatest.Random(rand.New(rand.NewPCG(5, 5)), 64, 30, 0.4, rsa.AllExamples), 1, 1)
}

func TestAnnealFindsAnOrderThatExists(t *testing.T) {
	d := acyclic(t)
	a, err := Anneal(t.Context(), d, AnnealSettings{Window: 20_000, Patience: 3, Threshold: 1, MaxDraws: 1e7}, 1)
	if got := d.Agreement(a.Ranking).Pairwise; err != nil || got < 1-1e-12 || !a.Converged || a.Swaps[0] == 0 || a.Swaps[len(a.Swaps)-1] != 0 {
		t.Errorf("agreement %g, swaps %v, converged %t, error %v", got, a.Swaps, a.Converged, err)
	}
}

func TestAnnealStopsAtTheCapAndSaysSo(t *testing.T) {
	a, err := Anneal(t.Context(), acyclic(t), AnnealSettings{Window: 100, Patience: 5, Threshold: 1, MaxDraws: 300}, 1)
	if err != nil || a.Converged || len(a.Swaps) != 3 {
		t.Errorf("swaps %v, converged %t, error %v; want three windows and no convergence", a.Swaps, a.Converged, err)
	}
}

func TestPairsAreDrawnUniformly(t *testing.T) {
	ranking, source, counts := []Entry{{0, 0}, {1, 1}, {2, 2}, {3, 3}}, rand.NewPCG(1, 1), map[[2]int32]int{}
	for range 60_000 {
		a, b := drawPair(ranking, source)
		counts[[2]int32{a.Program, b.Program}]++
	}
	for pair, n := range counts {
		if pair[0] >= pair[1] || n < 9_600 || n > 10_400 {
			t.Errorf("pair %v was drawn %d times, want each of six about 10,000 times", pair, n)
		}
	}
}

// octal derives a program from its two digits.
type octal struct{}

func (octal) Choices() int            { return 8 }
func (octal) Productions(w int) []int { return []int{w / 8, w % 8} }

func TestNeuralLearnsAndIgnoresWorkers(t *testing.T) {
	d := acyclic(t)
	run := NeuralRun{NeuralSettings: NeuralSettings{Networks: 3, Epochs: 150}, Seed: 1, Workers: 1}
	one, err := Neural(t.Context(), d, octal{}, run)
	if got := d.Agreement(one).Pairwise; err != nil || got < 0.8 {
		t.Errorf("agreement is %g (%v), want well above the 0.5 of chance", got, err)
	}
	run.Workers = 2
	if two, _ := Neural(t.Context(), d, octal{}, run); !slices.Equal(one, two) {
		t.Error("the ranking depends on the number of workers")
	}
}
