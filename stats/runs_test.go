package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

// With every cluster alike, only the seeds vary, and the test is Welch's.
func TestDifferenceOfRunsIsWelchsTest(t *testing.T) {
	runs := func(means ...float64) (r Runs) {
		for _, m := range means {
			r = append(r, []float64{m, m})
		}
		return r
	}
	// t = 0.3 / sqrt(0.02/3) on 4 degrees of freedom, whose distribution has a closed form.
	x := 0.3 / math.Sqrt(0.02/3)
	s := x / math.Sqrt(4+x*x)
	want := 1 - s*(3-s*s)/2
	if e, p := ClusterBy([]int{0, 1}).DifferenceOfRuns(runs(0.5, 0.6, 0.7), runs(0.2, 0.3, 0.4), 0.95); math.Abs(e.Value-0.3) > 1e-12 || math.Abs(p-want) > 1e-9 {
		t.Errorf("got %+v with p = %v, want 0.3 and %v", e, p, want)
	}
}

// Two methods are equal on average, but each seed is better or worse on all clusters at once.
func TestDifferenceOfRunsCoversOtherSeeds(t *testing.T) {
	const trials, clusters = 400, 2000
	rng, keys := rand.New(rand.NewPCG(1, 2)), make([]int, clusters)
	for i := range keys {
		keys[i] = i
	}
	draw := func() (r Runs) {
		for range 3 {
			rate, x := 0.7+0.03*rng.NormFloat64(), make([]float64, clusters)
			for i := range x {
				if rng.Float64() < rate {
					x[i] = 1
				}
			}
			r = append(r, x)
		}
		return r
	}
	c, covered, blind := ClusterBy(keys), 0, 0
	for range trials {
		a, b := draw(), draw()
		if e, _ := c.DifferenceOfRuns(a, b, 0.95); e.Contains(0) {
			covered++
		}
		if e, _ := c.DifferenceOfRuns(Runs{a.Mean()}, Runs{b.Mean()}, 0.95); e.Contains(0) {
			blind++
		}
	}
	if covered < trials*92/100 || blind > trials*70/100 {
		t.Errorf("of %d intervals, %d cover 0, and %d of those that ignore seeds", trials, covered, blind)
	}
}
