package check

import (
	"math"
	"path"

	"pragrank/harness/catalog"
	"pragrank/internal/kernel"
	"pragrank/internal/recipe"
	"pragrank/section"

	"gonum.org/v1/gonum/stat"
)

const (
	// tight allows for the last digits, which differ between processors.
	tight = 1e-6
	// deviations is how many standard deviations of chance a metric may move. A
	// run has hundreds of metrics, and their spread is known from only ten seeds.
	deviations = 5
	// A trained metric may always lose this many interactions, or this share if
	// that is more: ten seeds that happen to agree do not show that all will.
	leastInteractions = 2
	leastShare        = 0.002
)

// tolerance returns how far a metric may move from what is expected of it.
func (o Options) tolerance(t trial) float64 {
	if o.Tolerance != nil && t.mayRise() {
		return *o.Tolerance + tight
	}
	variance, least := 0.0, tight
	if !t.sameSeed {
		variance = 2 * t.Noise * t.Noise
	}
	if t.Gate == section.Trained && !t.sameDraws {
		variance += t.SD * t.SD * (1/float64(max(t.Seeds, 1)) + 1/float64(max(len(t.now.Seeds), 1)))
		if least = leastShare; t.N > 0 {
			least = max(least, leastInteractions/float64(t.N)+tight)
		}
	}
	return max(least, deviations*math.Sqrt(variance))
}

// withSameDraws sets sameDraws if the baseline's result has the values of the seeds that the run used, and
// rounding cannot have moved them. If the two have different numbers of seeds, it keeps the first of each.
func (t trial) withSameDraws(r Result, now recipe.Machine) trial {
	listener, known := catalog.ListenerNamed(path.Base(path.Dir(t.Name)))
	steady := known && listener.Distilled() && !listener.Method.Sensitive
	if !t.sameSeed || r.fromMetricsFile() || !steady && r.Arithmetic != arithmetic(now) {
		return t
	}
	if seeds := max(t.Seeds, 1); seeds != max(len(t.now.Seeds), 1) {
		if seeds > 1 && len(t.FirstSeed) == 0 {
			return t
		}
		if seeds > 1 {
			t.Value, t.ByTurn = endAndCurve(t.FirstSeed, t.ByTurn)
		}
		if len(t.now.Seeds) > 1 {
			t.now.Value, t.now.ByTurn = endAndCurve(t.now.Seeds[0], t.now.ByTurn)
		}
	}
	t.sameDraws = true
	return t
}

// endAndCurve returns one seed's last value and, if the mean over seeds is a curve, all its values.
func endAndCurve(seed, mean []float64) (float64, []float64) {
	if len(mean) == 0 {
		return seed[len(seed)-1], nil
	}
	return seed[len(seed)-1], seed
}

// arithmetic names the machines on which a network trains to the same bits. AVX2 and AVX-512 agree with
// each other, and not with the portable kernels. NEON is apart from all three: on arm64 the Go code around the
// kernels also rounds differently, since it fuses multiply and add.
func arithmetic(m recipe.Machine) string {
	if m.Kernel == kernel.Portable.String() {
		return m.Arch + " portable"
	}
	return m.Arch + " assembly"
}

// largestSD returns the standard deviation over seeds at the turn where it is largest.
func largestSD(seeds [][]float64) float64 {
	largest, values := 0.0, make([]float64, len(seeds))
	for turn := range seeds[0] {
		for i, curve := range seeds {
			values[i] = curve[turn]
		}
		largest = max(largest, stat.StdDev(values, nil))
	}
	return largest
}
