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

// Mean returns the mean of x, whose values lie in r, with a t interval on one
// degree of freedom fewer than there are clusters. The standard error is the
// jackknife's, leaving out a cluster at a time: for clusters of one size that
// is the usual error of their means, and for unequal ones it is safer. One
// cluster says nothing about others, so its interval is all of r.
func (c Clusters) Mean(x []float64, r Range, level float64) Estimate {
	checkLevel(level)
	if len(x) == 0 {
		return undefined()
	}
	sums, n, g := c.Sums(x), float64(len(x)), float64(c.Len())
	total := floats.Sum(sums)
	mean := total / n
	if g == 1 {
		return Estimate{mean, r.Min, r.Max, len(x)}
	}
	squares := 0.0
	for i, sum := range sums {
		shift := (total-sum)/(n-c.sizes[i]) - mean
		squares += shift * shift
	}
	t := distuv.StudentsT{Sigma: 1, Nu: g - 1}.Quantile((1 + level) / 2)
	half := t * math.Sqrt(squares*(g-1)/g)
	return r.bound(Estimate{mean, mean - half, mean + half, len(x)}, c.Len(), level)
}
