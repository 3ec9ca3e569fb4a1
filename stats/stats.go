// Package stats gives intervals and tests for means of bounded measurements, such
// as a listener's successes. Choose by what is independent:
//
//   - Each measurement: [Wilson] for a share, or a [Bootstrap].
//   - Only groups, such as the interactions of one target: [ClusterBy], then [Clusters.Mean].
//   - To compare two methods on the same items, give [SignFlip] the differences,
//     summed by [Clusters.Sums] if grouped. [Holm] adjusts a family of such tests.
//     For many pairs, sum each method once, and give the difference of two
//     methods' sums to [SignFlip] and [Clusters.MeanOfSums].
//
// An [Estimate] is a value with its interval, and is NaN for an empty sample. A
// level is a confidence level, such as 0.95. Whatever draws random numbers takes
// its source, so that results can be repeated. A level outside (0, 1), a negative
// count, no resamples or a nil source causes a panic.
package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// An Estimate is a value with its confidence interval.
type Estimate struct {
	Value, Lo, Hi float64
	N             int // the number of measurements behind it
}

// Bounds returns the value and the ends of its interval.
func (e Estimate) Bounds() (value, lo, hi float64) { return e.Value, e.Lo, e.Hi }

// Contains reports whether x lies in the interval.
func (e Estimate) Contains(x float64) bool { return e.Lo <= x && x <= e.Hi }

// A Range is the values that one measurement can take.
type Range struct{ Min, Max float64 }

// The ranges of a share, and of the difference of two.
var (
	Share      = Range{0, 1}
	Difference = Range{-1, 1}
)

// rounding is the width below which an interval is put down to rounding error.
const rounding = 1e-12

func checkLevel(level float64) {
	if !(level > 0 && level < 1) {
		panic("stats: the level must be above 0 and below 1")
	}
}

func checkCounts(counts ...int) {
	if slices.Min(counts) < 0 {
		panic("stats: a count is negative")
	}
}

func checkSource(source *rand.PCG) {
	if source == nil {
		panic("stats: the source is nil")
	}
}

func undefined() Estimate { return Estimate{Value: math.NaN(), Lo: math.NaN(), Hi: math.NaN()} }

// bound keeps e within r, and gives it width if it has none. That all of n
// independent units agree does not show that every unit would: the share of
// others may reach Wilson's bound for 0 of n, and they may lie anywhere in r.
func (r Range) bound(e Estimate, units int, level float64) Estimate {
	if e.Hi-e.Lo < rounding {
		others := Wilson(0, units, level).Hi
		e.Lo, e.Hi = e.Value-others*(e.Value-r.Min), e.Value+others*(r.Max-e.Value)
	}
	e.Lo, e.Hi = max(e.Lo, r.Min), min(e.Hi, r.Max)
	return e
}

// Wilson returns Wilson's score interval for a share of n independent trials.
func Wilson(share float64, n int, level float64) Estimate {
	checkLevel(level)
	checkCounts(n)
	if n == 0 {
		return undefined()
	}
	lo, hi := wilson(share, float64(n), level)
	return Estimate{share, lo, hi, n}
}

// wilson takes a number of trials that need not be whole.
func wilson(share, n, level float64) (lo, hi float64) {
	z := distuv.UnitNormal.Quantile((1 + level) / 2)
	k := z * z / n
	centre := (share + k/2) / (1 + k)
	half := math.Sqrt(k*share*(1-share)+k*k/4) / (1 + k)
	return min(share, max(centre-half, 0)), max(share, min(centre+half, 1))
}

// RateBound returns the one-sided Clopper-Pearson upper bound on the rate of
// an event seen k times in n independent trials.
func RateBound(k, n int, level float64) float64 {
	checkLevel(level)
	checkCounts(k, n)
	if k >= n {
		return 1
	}
	return distuv.Beta{Alpha: float64(k + 1), Beta: float64(n - k)}.Quantile(level)
}

// MedianAndRange returns the median of x between its least and greatest values. It is for measurements
// that are not independent, such as the times of one run, where a confidence interval would promise too much.
func MedianAndRange(x []float64) Estimate {
	if len(x) == 0 {
		return undefined()
	}
	sorted := slices.Sorted(slices.Values(x))
	return Estimate{quantile(sorted, 0.5), sorted[0], sorted[len(x)-1], len(x)}
}

// quantile interpolates between the closest ranks, as NumPy does by default.
func quantile(sorted []float64, p float64) float64 {
	whole, part := math.Modf(p * float64(len(sorted)-1))
	i := int(whole)
	return sorted[i] + part*(sorted[min(i+1, len(sorted)-1)]-sorted[i])
}

// A Spread describes a few repeated measurements, such as one for each seed.
type Spread struct {
	Mean, Min, Max float64
	SD             float64 // the sample standard deviation; NaN for one measurement
	N              int
}

// SpreadOf returns the spread of x, which must not be empty.
func SpreadOf(x []float64) Spread {
	if len(x) == 0 {
		panic("stats: the spread of no measurements")
	}
	mean, sd := stat.MeanStdDev(x, nil)
	return Spread{Mean: mean, Min: slices.Min(x), Max: slices.Max(x), SD: sd, N: len(x)}
}
