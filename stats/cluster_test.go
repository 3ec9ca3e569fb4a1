package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

var layouts = [][]int{equal(60, 1), equal(10, 29), equal(30, 4), {2, 3, 5, 8, 12, 20, 30, 40, 70, 100}}

func TestBoundsRiseWithIndependentSuccesses(t *testing.T) {
	clusters, x := clustersOf(equal(60, 1)), make([]float64, 60)
	before := clusters.Mean(x, Share, 0.95)
	for i := range 4 * len(x) {
		x[i/4] += 0.25 // as ties and seeds give
		e := clusters.Mean(x, Share, 0.95)
		if e.Lo <= before.Lo || e.Hi <= before.Hi {
			t.Errorf("%v follows %v", e, before)
		}
		before = e
	}
}

func TestAFailureNeverRaisesTheBoundsOfAPerfectScore(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, sizes := range layouts {
		clusters := clustersOf(sizes)
		x := slices.Repeat([]float64{1}, len(clusters.of))
		perfect := clusters.Mean(x, Share, 0.95)
		for _, i := range random.Perm(len(x)) {
			x[i] = 0
			if e := clusters.Mean(x, Share, 0.95); e.Lo >= perfect.Lo || e.Hi >= perfect.Hi {
				t.Errorf("%v: %v is not below %v", sizes, e, perfect)
			}
		}
	}
}

func TestIdenticalMethodsHaveTheNarrowestDifference(t *testing.T) {
	for _, sizes := range layouts {
		clusters := clustersOf(sizes)
		x := make([]float64, len(clusters.of))
		identical := clusters.Mean(x, Difference, 0.95)
		x[0] = 1e-6
		if e := clusters.Mean(x, Difference, 0.95); math.Abs(e.Lo-identical.Lo)+math.Abs(e.Hi-identical.Hi) > 1e-6 {
			t.Errorf("%v: the interval jumps from %v to %v", sizes, identical, e)
		}
		for i := range x {
			x[i] = 1
			if e := clusters.Mean(x, Difference, 0.95); e.Hi-e.Lo < identical.Hi-identical.Lo-rounding {
				t.Errorf("%v: %v is narrower than %v", sizes, e, identical)
			}
		}
	}
}
