package stats

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

func bootstrap(resamples int) Bootstrap { return Bootstrap{0.95, resamples, rand.NewPCG(1, 2)} }

func outcomes(successes, n int) []float64 {
	return append(slices.Repeat([]float64{1}, successes), make([]float64, n-successes)...)
}

func TestIntervals(t *testing.T) {
	pairs := ClusterBy([]string{"a", "a", "b", "b", "c", "c"})
	firstHalf := make([]Rise, 5000)
	for i := range firstHalf {
		firstHalf[i] = Rise{Unit: i, By: 1}
	}
	for _, c := range []struct {
		name              string
		got               Estimate
		value, lo, hi, by float64
	}{
		// Newcombe (1998), table II.
		{"Wilson 81/263", Wilson(81.0/263, 263, 0.95), 0.3080, 0.2553, 0.3662, 1e-4},
		{"Wilson 0/20", Wilson(0, 20, 0.95), 0, 0, 0.1611, 1e-4},
		// Resampled outcomes are binomial, and 40 and 60 are its quantiles.
		{"bootstrap 50/100", bootstrap(20000).Mean(outcomes(50, 100), Share), 0.5, 0.40, 0.60, 1e-9},
		{"bootstrap 5000/10000", bootstrap(20000).Mean(outcomes(5000, 10000), Share), 0.5, 0.4902, 0.5098, 2e-4},
		{"long curve", bootstrap(20000).Curve(firstHalf, 10000, 1)[0], 0.5, 0.4902, 0.5098, 2e-4},
		{"bootstrap 0/20", bootstrap(100).Mean(outcomes(0, 20), Share), 0, 0, 0.1611, 1e-4},
		{"bootstrap 20/20", bootstrap(100).Mean(outcomes(20, 20), Share), 1, 0.8389, 1, 1e-4},
		// The means 4, 5 and 6 have a standard error of 1/√3, and t is 4.3027: 2.4841. Wilson's
		// bound for none of 6/1.1 is 0.4132, which is 2.0662 of the way to either end.
		{"clusters", pairs.Mean([]float64{3, 5, 5, 5, 4, 8}, Range{0, 10}, 0.95), 5, 1.7689, 8.2311, 1e-4},
		{"clusters all 0", pairs.Mean(make([]float64, 6), Difference, 0.95), 0, -0.4132, 0.4132, 1e-4},
		// The variance, 1/12, is 5/3 of that of independent trials: Wilson's for 6 × 3/5 × (2.5706/4.3027)².
		{"clustered share", pairs.Mean([]float64{1, 1, 1, 0, 0, 0}, Share, 0.95), 0.5, 0.0671, 0.9329, 1e-4},
		{"independent", clustersOf(equal(263, 1)).Mean(outcomes(81, 263), Share, 0.95), 0.308, 0.2553, 0.3662, 1e-4},
		{"one cluster", ClusterBy([]int{7, 7}).Mean([]float64{0, 1}, Share, 0.95), 0.5, 0, 1, 0},
		{"median of 9", MedianAndRange([]float64{9, 1, 8, 2, 7, 3, 6, 4, 5}), 5, 1, 9, 0},
		{"median of 2", MedianAndRange([]float64{3, 1}), 2, 1, 3, 0},
	} {
		if got, want := []float64{c.got.Value, c.got.Lo, c.got.Hi}, []float64{c.value, c.lo, c.hi}; floats.HasNaN(got) || floats.Distance(got, want, math.Inf(1)) > c.by {
			t.Errorf("%s = %v, want %v", c.name, got, want)
		}
	}
}

func TestEmptySamplesAreUndefined(t *testing.T) {
	for i, e := range []Estimate{Wilson(0, 0, 0.95), MedianAndRange(nil), bootstrap(9).Mean(nil, Share),
		bootstrap(9).Curve(nil, 0, 1)[0], Clusters{}.Mean(nil, Share, 0.95)} {
		if !math.IsNaN(e.Value) || e.Contains(0) {
			t.Errorf("estimate %d = %v, want NaN", i, e)
		}
	}
}

func TestCurveIsTheMeanAtEachStep(t *testing.T) {
	rises := []Rise{{0, 0, 0.5}, {0, 2, 0.5}, {1, 1, 1}, {3, 2, 0.25}, {4, 1, 1}}
	byStep := [][]float64{{0.5, 0, 0, 0, 0}, {0.5, 1, 0, 0, 1}, {1, 1, 0, 0.25, 1}}
	for step, got := range bootstrap(500).Curve(rises, 5, 3) {
		if want := bootstrap(500).Mean(byStep[step], Share); math.Abs(got.Value-want.Value)+math.Abs(got.Lo-want.Lo)+math.Abs(got.Hi-want.Hi) > 1e-12 {
			t.Errorf("step %d = %v, want %v", step, got, want)
		}
	}
}

func TestRateBound(t *testing.T) {
	for _, k := range []int{0, 3} {
		bound := RateBound(k, 1000, 0.95)
		if tail := (distuv.Binomial{N: 1000, P: bound}).CDF(float64(k)); math.Abs(tail-0.05) > 1e-9 {
			t.Errorf("RateBound(%d, 1000) = %v, which leaves a tail of %v, want 0.05", k, bound, tail)
		}
	}
}

func TestSignFlip(t *testing.T) {
	signs := func(plus, minus int) []float64 {
		return append(slices.Repeat([]float64{0.1}, plus), slices.Repeat([]float64{-0.1}, minus)...)
	}
	for _, c := range []struct {
		d        []float64
		want, by float64
	}{
		{nil, 1, 0},
		{[]float64{0, 0}, 1, 0},
		{[]float64{1, 2, 0, 3}, 0.25, 0},
		{[]float64{3, 2, -1}, 0.5, 0},
		{signs(15, 5), 2 * distuv.Binomial{N: 20, P: 0.5}.CDF(5), 1e-12},
		{signs(58, 42), 2 * distuv.Binomial{N: 100, P: 0.5}.CDF(42), 0.01},
		{signs(100, 0), 2 * math.Exp(-50), 1e-24},
		// The normal approximation, where it starts and far beyond.
		{signs(533, 468), 2 * distuv.Binomial{N: 1001, P: 0.5}.CDF(468), 0.007},
		{signs(501_000, 499_000), 2 * distuv.Binomial{N: 1e6, P: 0.5}.CDF(499_000), 0.005},
		// The sum is as large only if the one large difference and the sum of the others agree in sign.
		{append(signs(5100, 4900), 1000), distuv.Binomial{N: 10_000, P: 0.5}.CDF(4900), 0.005},
	} {
		if got := SignFlip(c.d, rand.NewPCG(1, 2)); !(math.Abs(got-c.want) <= c.by) {
			t.Errorf("SignFlip of %d that sum to %v = %v, want %v", len(c.d), floats.Sum(c.d), got, c.want)
		}
	}
}

// A few common targets and a long tail of rare ones.
func TestSignFlipOfUnequalSizesAgreesWithFlippingEach(t *testing.T) {
	source, d := rand.NewPCG(1, 2), make([]float64, 5000)
	for i := range d {
		d[i] = rand.New(source).NormFloat64() * (1 + 200/float64(i+1))
	}
	if large, _ := splitBySize(d); len(large) == 0 || len(large) > normalFlips {
		t.Errorf("%d differences are flipped one by one, want a few", len(large))
	}
	got, want := SignFlip(d, source), randomFlipShare(d, 0, math.Abs(floats.Sum(d)), source)
	if math.Abs(got-want) > 0.015 || want < 0.001 {
		t.Errorf("p = %v, and flipping each gives %v", got, want)
	}
}

func BenchmarkPairOfAMillionClusters(b *testing.B) {
	source, d := rand.NewPCG(1, 2), make([]float64, 1_000_000)
	for i := range d {
		d[i] = float64(rand.New(source).IntN(3) - 1)
	}
	clusters := clustersOf(equal(len(d), 1))
	for b.Loop() {
		clusters.MeanOfSums(d, Difference, 0.95)
		SignFlip(d, source)
	}
}

func TestHolm(t *testing.T) {
	got, want := Holm([]float64{0.01, 0.04, 0.03, 0.005, 0.9}), []float64{0.04, 0.09, 0.09, 0.025, 0.9}
	if !floats.EqualApprox(got, want, 1e-12) {
		t.Errorf("Holm = %v, want %v", got, want)
	}
}

func BenchmarkBootstrapMean(b *testing.B) {
	x := make([]float64, 100)
	for i := range x {
		x[i] = rand.Float64()
	}
	for b.Loop() {
		bootstrap(1000).Mean(x, Share)
	}
}
