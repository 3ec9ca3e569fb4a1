package check

import (
	"math"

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
func (o Options) tolerance(e Expected, now section.Metric, sameSeed bool) float64 {
	variance, least := 0.0, tight
	if !sameSeed {
		variance = 2 * e.Noise * e.Noise
	}
	if e.Gate == section.Trained {
		variance += e.SD * e.SD * (1/float64(max(e.Seeds, 1)) + 1/float64(max(len(now.Seeds), 1)))
		if least = leastShare; e.N > 0 {
			least = max(least, leastInteractions/float64(e.N)+tight)
		}
	}
	if o.Tolerance != nil && (e.Gate == section.Trained || e.Gate == section.Own) {
		return *o.Tolerance + tight
	}
	return max(least, deviations*math.Sqrt(variance))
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
