package stats

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// These tests are the source of the figures in docs/statistics.md; -v prints them.

// A design is a simulated log. Each target has its own chance of success, drawn
// from a beta distribution with the given correlation within a target.
type design struct {
	name        string
	sizes       []int // interactions with each target
	correlation float64
}

func equal(targets, each int) []int { return slices.Repeat([]int{each}, targets) }

func clustersOf(sizes []int) Clusters {
	var targets []int
	for target, size := range sizes {
		targets = append(targets, slices.Repeat([]int{target}, size)...)
	}
	return ClusterBy(targets)
}

// draw returns the successes with each target.
func (d design) draw(rate float64, source *rand.PCG) []float64 {
	sums, random := make([]float64, len(d.sizes)), rand.New(source)
	for target, size := range d.sizes {
		chance := rate
		if d.correlation > 0 {
			k := 1/d.correlation - 1
			chance = distuv.Beta{Alpha: k * rate, Beta: k * (1 - rate), Src: source}.Rand()
		}
		for range size {
			if random.Float64() < chance {
				sums[target]++
			}
		}
	}
	return sums
}

// frequency returns how often something happens in 2,000 trials.
func frequency(happens func() bool) float64 {
	const trials = 2000
	count := 0.0
	for range trials {
		if happens() {
			count++
		}
	}
	return count / trials
}

// worst returns the lowest coverage, and the rate that has it.
func worst(rates []float64, coverage func(rate float64) float64) (lowest, at float64) {
	coverages := make([]float64, len(rates))
	for i, rate := range rates {
		coverages[i] = coverage(rate)
	}
	return floats.Min(coverages), rates[floats.MinIdx(coverages)]
}

func TestExactCoverageOfSixtyIndependent(t *testing.T) {
	const n = 60
	clusters, rates := clustersOf(equal(n, 1)), floats.Span(make([]float64, 9601), 0.02, 0.98)
	for _, c := range []struct {
		name     string
		interval func(x []float64) Estimate
		want     Range
	}{
		{"share", func(x []float64) Estimate { return clusters.Mean(x, Share, 0.95) }, Range{0.92, 0.95}},
		{"gain", func(x []float64) Estimate { return clusters.Mean(x, Difference, 0.95) }, Range{0.92, 0.97}},
		{"bootstrap", func(x []float64) Estimate { return bootstrap(1000).Mean(x, Share) }, Range{0.8, 0.92}},
	} {
		var intervals []Estimate
		for k := range n + 1 {
			intervals = append(intervals, c.interval(outcomes(k, n)))
		}
		lowest, at := worst(rates, func(rate float64) (covered float64) {
			for k, e := range intervals {
				if e.Contains(rate) {
					covered += distuv.Binomial{N: n, P: rate}.Prob(float64(k))
				}
			}
			return covered
		})
		if t.Logf("%-9s %.3f at %.2f%%", c.name, lowest, 100*at); !c.want.holds(lowest) {
			t.Errorf("%s: want the worst coverage in %v", c.name, c.want)
		}
	}
}

// A gain is a paired difference at its most skewed: one listener succeeds
// wherever the other does, and in a further share of the interactions.
func TestCoverageOfClusters(t *testing.T) {
	// Each interval treats success and failure alike, so these stand for the rates up to 98% too.
	rates := []float64{0.02, 0.03, 0.05, 0.08, 0.11, 0.14, 0.17, 0.2, 0.25, 0.3, 0.4, 0.5}
	for _, c := range []struct {
		design
		share, gain float64 // the least coverage
	}{
		{design{"10 of 29", equal(10, 29), 0.05}, 0.93, 0.93},
		{design{"10 of 29", equal(10, 29), 0.2}, 0.93, 0.9},
		{design{"10 of 29", equal(10, 29), 0.5}, 0.92, 0.75},
		{design{"10 of 29", equal(10, 29), 0.8}, 0.87, 0.55},
		{design{"10 unequal", []int{2, 3, 5, 8, 12, 20, 30, 40, 70, 100}, 0.2}, 0.93, 0.9},
		{design{"30 of 4", equal(30, 4), 0.2}, 0.93, 0.93},
	} {
		clusters, source := clustersOf(c.sizes), rand.NewPCG(1, 2)
		coverage := func(r Range) (lowest, at float64) {
			return worst(rates, func(rate float64) float64 {
				return frequency(func() bool {
					return clusters.MeanOfSums(c.draw(rate, source), r, 0.95).Contains(rate)
				})
			})
		}
		share, shareAt := coverage(Share)
		gain, gainAt := coverage(Difference)
		t.Logf("%-10s correlation %.2f: share %.3f at %.2f, gain %.3f at %.2f",
			c.name, c.correlation, share, shareAt, gain, gainAt)
		if share < c.share || gain < c.gain {
			t.Errorf("%s: want at least %v and %v", c.name, c.share, c.gain)
		}
	}
}

// Two listeners whose outcomes are unrelated, one of them right 70% of the time.
func TestCoverageOfAPairedComparison(t *testing.T) {
	d, source := design{sizes: equal(10, 29), correlation: 0.2}, rand.NewPCG(1, 2)
	clusters := clustersOf(d.sizes)
	differences := func(rate float64) []float64 {
		sums := d.draw(rate, source)
		floats.Sub(sums, d.draw(0.7, source))
		return sums
	}
	covered, at := worst([]float64{0.02, 0.1, 0.3, 0.5, 0.7, 0.9, 0.98}, func(rate float64) float64 {
		return frequency(func() bool {
			return clusters.MeanOfSums(differences(rate), Difference, 0.95).Contains(rate - 0.7)
		})
	})
	rejected := frequency(func() bool { return SignFlip(differences(0.7), source) <= 0.05 })
	t.Logf("a difference is covered %.3f at %.2f; between equals the test rejects %.3f", covered, at, rejected)
	if !(Range{0.925, 0.975}).holds(covered) || !(Range{0.025, 0.065}).holds(rejected) {
		t.Error("want about 0.95 and at most about 0.05")
	}
}

func (r Range) holds(x float64) bool { return r.Min <= x && x <= r.Max }
