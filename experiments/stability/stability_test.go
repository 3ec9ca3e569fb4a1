package stability

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pragrank/internal/kernel/kerneltest"
	"pragrank/internal/seed"
	"pragrank/rsa"
	"pragrank/rsa/randomlexicon"
)

// equation7 compares every pair at every listener.
func equation7(l *rsa.Lexicon, iterations int) float64 {
	chain := rsa.NewChain(l)
	var history [][]float64
	for range iterations {
		chain.Step()
		history = append(history, chain.LogScores())
	}
	fromFirst, atLast := 0.0, 0.0
	for w := range l.Programs() {
		for v := range l.Programs() {
			since := iterations
			for since > 0 && history[since-1][w] > history[since-1][v]+1e-9 {
				since--
			}
			if since < iterations {
				atLast++
			}
			if since == 0 {
				fromFirst++
			}
		}
	}
	return fromFirst / atLast
}

func TestFracStableEqualsItsDefinition(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		var tracker tracker
		for i := range 150 {
			size, p, iterations := 2+i%23, []float64{0.1, 0.2, 0.5}[i%3], []int{100, 1, 7, 1500}[i%4]
			l, err := randomlexicon.Draw(seed.Source(1, "test", i), size, size, p)
			if err != nil {
				t.Fatal(err)
			}
			got, _ := tracker.fracStable(t.Context(), l, iterations)
			if want := equation7(l, iterations); got != want && !(math.IsNaN(got) && math.IsNaN(want)) {
				t.Errorf("size %d, p = %v, %d iterations: got %v, want %v", size, p, iterations, got, want)
			}
		}
	})
}

func run(t *testing.T, change func(*Params)) []Cell {
	t.Helper()
	p := Defaults()
	change(&p)
	result, err := Run(t.Context(), p)
	if err != nil {
		t.Fatal(err)
	}
	return result.Cells
}

// The expected values are NumPy's, from 300 or more lexicons a cell (bench/numpy_baseline.py).
func TestMeansAgreeWithNumPy(t *testing.T) {
	cases := []struct {
		size     int
		mean, sd [3]float64
	}{
		{5, [3]float64{.947, .915, .930}, [3]float64{.094, .102, .084}},
		{10, [3]float64{.845, .850, .932}, [3]float64{.084, .067, .043}},
		{20, [3]float64{.813, .874, .975}, [3]float64{.041, .035, .014}},
		{30, [3]float64{.825, .918, .985}, [3]float64{.031, .020, .007}},
		{50, [3]float64{.885, .957, .992}, [3]float64{.019, .009, .003}},
		{100, [3]float64{.952, .983, .997}, [3]float64{.007, .003, .001}},
	}
	for _, c := range cases {
		for i, cell := range run(t, func(p *Params) { p.MinSize, p.MaxSize = c.size, c.size }) {
			const rounding = 0.0005
			allowed := 3.5*c.sd[i]*math.Sqrt(1/float64(len(cell.Values))+1.0/300) + rounding
			if math.Abs(cell.Mean-c.mean[i]) > allowed || !(cell.Lo < cell.Mean && cell.Mean < cell.Hi) {
				t.Errorf("p = %v, size %d: got %.4f [%.4f, %.4f], want %v ± %.4f", cell.P, c.size, cell.Mean, cell.Lo, cell.Hi, c.mean[i], allowed)
			}
		}
	}
}

func TestUndefinedLexiconsAreCounted(t *testing.T) {
	// Of size 2, two valid lexicons have two true cells and no order; four have three.
	cell := run(t, func(p *Params) { p.P, p.MaxSize, p.Lexicons = []float64{0.1}, 2, 2000 })[0]
	const want = 2 * 0.9 / (2*0.9 + 4*0.1)
	if got := float64(cell.Undefined) / 2000; math.Abs(got-want) > 0.03 || len(cell.Values)+cell.Undefined != 2000 {
		t.Errorf("got %d undefined and %d values, want a share of %.2f undefined", cell.Undefined, len(cell.Values), want)
	}
}

func TestCellDependsOnlyOnItsOwnParameters(t *testing.T) {
	among := run(t, func(p *Params) { p.MaxSize, p.Workers = 8, 3 })
	alone := run(t, func(p *Params) { p.P, p.MinSize, p.MaxSize, p.Workers = []float64{0.5}, 8, 8, 1 })
	if diff := cmp.Diff(among[len(among)-1], alone[0]); diff != "" {
		t.Error(diff)
	}
}

func TestRunRefuses(t *testing.T) {
	cases := map[string]func(*Params){
		"p needs":                func(p *Params) { p.P = nil },
		"p must":                 func(p *Params) { p.P = []float64{1} },
		"p has 0.5 twice":        func(p *Params) { p.P = []float64{0.5, 0.5} },
		"max-size must":          func(p *Params) { p.MaxSize = 1 << 30 },
		"lexicons must":          func(p *Params) { p.Lexicons = 1 << 30 },
		"iterations must":        func(p *Params) { p.Iterations = 0 },
		"resamples must":         func(p *Params) { p.Resamples = 0 },
		"found no valid lexicon": func(p *Params) { p.P, p.MinSize = []float64{1e-30}, 64 },
	}
	for want, change := range cases {
		p := Defaults()
		change(&p)
		if _, err := Run(t.Context(), p); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("got the error %v, want %q", err, want)
		}
	}
}

func TestRunStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	p := Defaults()
	p.Progress = func(int, int) { cancel() }
	if _, err := Run(ctx, p); !errors.Is(err, context.Canceled) {
		t.Errorf("got the error %v, want context.Canceled", err)
	}
}

func BenchmarkRun(b *testing.B) {
	p := Defaults()
	p.Workers = 1
	for b.Loop() {
		if _, err := Run(b.Context(), p); err != nil {
			b.Fatal(err)
		}
	}
}
