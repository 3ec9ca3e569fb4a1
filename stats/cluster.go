package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"
)

// Clusters groups measurements that are not independent, such as the
// interactions that share a target.
type Clusters struct {
	of    []int     // each measurement's cluster
	sizes []float64 // of each cluster
}

// ClusterBy puts measurements with equal keys in one cluster.
func ClusterBy[K comparable](keys []K) Clusters {
	c := Clusters{of: make([]int, len(keys))}
	numbers := map[K]int{}
	for i, key := range keys {
		number, seen := numbers[key]
		if !seen {
			number = len(numbers)
			numbers[key] = number
			c.sizes = append(c.sizes, 0)
		}
		c.of[i] = number
		c.sizes[number]++
	}
	return c
}

// Len returns the number of clusters.
func (c Clusters) Len() int { return len(c.sizes) }

// Sums returns the sum of x within each cluster.
func (c Clusters) Sums(x []float64) []float64 {
	if len(x) != len(c.of) {
		panic("stats: measurements and clusters differ in length")
	}
	sums := make([]float64, c.Len())
	for i, value := range x {
		sums[c.of[i]] += value
	}
	return sums
}

// Mean returns the mean of x, whose values lie in r. Its standard error is the
// jackknife's, leaving out a cluster at a time: for clusters of one size that
// is the usual error of their means, and for unequal ones it is safer.
//
// A [Share] gets Wilson's interval on an effective sample size, and any other
// range a t interval. Both leave room for values that the sample happens to
// lack, so neither shrinks to nothing as the clusters come to agree. One cluster
// says nothing about others, so its interval is all of r.
func (c Clusters) Mean(x []float64, r Range, level float64) Estimate {
	return c.MeanOfSums(c.Sums(x), r, level)
}

// MeanOfSums is [Clusters.Mean] from the sum within each cluster. The sums of a
// paired difference are the differences of the sums, so many methods can be
// compared in pairs after one pass over the measurements of each.
func (c Clusters) MeanOfSums(sums []float64, r Range, level float64) Estimate {
	checkLevel(level)
	if len(sums) != c.Len() {
		panic("stats: sums and clusters differ in length")
	}
	if c.Len() == 0 {
		return undefined()
	}
	n, g := float64(len(c.of)), float64(c.Len())
	mean := min(max(floats.Sum(sums)/n, r.Min), r.Max) // rounding may carry it outside
	if g == 1 {
		return Estimate{mean, r.Min, r.Max, len(c.of)}
	}
	variance := c.jackknife(sums, mean)
	if r == Share {
		return c.shareInterval(mean, variance, level)
	}
	return c.tInterval(mean, variance, r, level)
}

// jackknife returns the variance of the mean, from leaving out a cluster at a time.
func (c Clusters) jackknife(sums []float64, mean float64) float64 {
	n, g, squares := float64(len(c.of)), float64(c.Len()), 0.0
	for i, sum := range sums {
		shift := (mean*c.sizes[i] - sum) / (n - c.sizes[i])
		squares += shift * shift
	}
	return squares * (g - 1) / g
}

// shareInterval is Wilson's interval on the effective sample size of Korn and
// Graubard (1998), which for independent trials is their number. Near 0 and 1 a
// sample shows too little of how its clusters differ, so the interval also
// holds what the share would be with the unseen outcomes all 0, or all 1.
func (c Clusters) shareInterval(share, variance, level float64) Estimate {
	n := float64(len(c.of))
	effective := n
	if independent := share * (1 - share) / (n - 1); independent > 0 && variance > independent {
		effective *= independent / variance
	}
	ratio := tQuantile(len(c.of)-1, level) / tQuantile(c.Len()-1, level)
	lo, hi := wilson(share, effective*ratio*ratio, level)
	unseen := c.unseen(shareCorrelation, level)
	return Estimate{share, min(lo, share-unseen*share), max(hi, share+unseen*(1-share)), len(c.of)}
}

// tInterval adds two errors on each side, as independent errors add: that of the
// t interval, and the shift of the mean if the unseen values lay at that end of r.
func (c Clusters) tInterval(mean, variance float64, r Range, level float64) Estimate {
	half := tQuantile(c.Len()-1, level) * math.Sqrt(variance)
	unseen := c.unseen(meanCorrelation, level)
	lo := mean - math.Hypot(half, unseen*(mean-r.Min))
	hi := mean + math.Hypot(half, unseen*(r.Max-mean))
	return Estimate{mean, max(lo, r.Min), min(hi, r.Max), len(c.of)}
}

// The correlations within a cluster that are assumed of values that a sample
// lacks. They trade width for coverage, which coverage_test.go measures: with
// none, a share of ten clusters of 29 is covered 0.79 of the time near 0 and 1.
const (
	shareCorrelation = 0.5
	meanCorrelation  = 0.1
)

// unseen returns how common a kind of value may be that the sample has none of:
// Wilson's bound for none, with the sample's size divided by its design effect.
func (c Clusters) unseen(correlation, level float64) float64 {
	n := float64(len(c.of))
	size := floats.Dot(c.sizes, c.sizes) / n // of the average measurement's cluster
	_, hi := wilson(0, n/(1+(size-1)*correlation), level)
	return hi
}

func tQuantile(freedom int, level float64) float64 {
	return distuv.StudentsT{Sigma: 1, Nu: float64(freedom)}.Quantile((1 + level) / 2)
}
