package stats

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// A Bootstrap gives percentile intervals by resampling independent
// measurements. Its quantiles follow NumPy's default rule.
type Bootstrap struct {
	Level     float64
	Resamples int // at least 1
	Source    *rand.PCG
}

func (b Bootstrap) check() {
	checkLevel(b.Level)
	checkSource(b.Source)
	if b.Resamples < 1 {
		panic("stats: a bootstrap needs at least one resample")
	}
}

// Mean returns the mean of x, whose values lie in r.
func (b Bootstrap) Mean(x []float64, r Range) Estimate {
	b.check()
	if len(x) == 0 {
		return undefined()
	}
	sum := b.sumOfPicks(x)
	if len(x) > 10*binomialCost { // else finding equal values costs more than it saves
		if equal := ClusterBy(x); equal.repetitive() {
			values, counts := equal.Sums(x), b.counter(equal)
			floats.Div(values, equal.sizes)
			sum = func() float64 { return floats.Dot(counts(), values) }
		}
	}
	means := make([]float64, b.Resamples)
	for i := range means {
		means[i] = sum() / float64(len(x))
	}
	return b.estimate(stat.Mean(x, nil), means, len(x), r)
}

func (b Bootstrap) sumOfPicks(x []float64) func() float64 {
	picks := make([]uint32, len(x))
	return func() (sum float64) {
		for _, pick := range b.draw(picks) {
			sum += x[pick]
		}
		return sum
	}
}

// A Rise is an increase in one unit's curve.
type Rise struct {
	Unit int
	Step int // from 0
	By   float64
}

// Curve returns, for each step, the mean over units of curves that start at 0
// and rise to at most 1. A resample takes whole curves, and costs the number
// of units, rises and steps, not their product.
func (b Bootstrap) Curve(rises []Rise, units, steps int) []Estimate {
	b.check()
	checkCounts(units, steps)
	if units == 0 {
		return slices.Repeat([]Estimate{undefined()}, steps)
	}
	equal, rises := distinctCurves(rises, units)
	curveOf := func(counts []float64) []float64 {
		sums := make([]float64, steps)
		for _, rise := range rises {
			sums[rise.Step] += counts[rise.Unit] * rise.By / float64(units)
		}
		return floats.CumSum(sums, sums)
	}
	means, counts := make([]float64, steps*b.Resamples), b.counter(equal)
	for i := range b.Resamples {
		for step, mean := range curveOf(counts()) {
			means[step*b.Resamples+i] = mean
		}
	}
	curve := make([]Estimate, steps)
	for step, mean := range curveOf(equal.sizes) {
		curve[step] = b.estimate(min(mean, 1), means[step*b.Resamples:][:b.Resamples], units, Share)
	}
	return curve
}

// distinctCurves clusters the units whose curves are equal, and returns the
// rises of one from each cluster, with the cluster's number for a unit.
func distinctCurves(rises []Rise, units int) (Clusters, []Rise) {
	type path struct {
		before, step int
		by           float64
	}
	paths, ends := map[path]int{}, make([]int, units) // a number for each sequence of rises; 0 for none
	for _, rise := range rises {
		p := path{ends[rise.Unit], rise.Step, rise.By}
		if paths[p] == 0 {
			paths[p] = len(paths) + 1
		}
		ends[rise.Unit] = paths[p]
	}
	equal := ClusterBy(ends)
	speaksFor := make([]int, equal.Len())
	for unit, cluster := range equal.of {
		speaksFor[cluster] = unit
	}
	var distinct []Rise
	for _, rise := range rises {
		if cluster := equal.of[rise.Unit]; speaksFor[cluster] == rise.Unit {
			distinct = append(distinct, Rise{cluster, rise.Step, rise.By})
		}
	}
	return equal, distinct
}

// binomialCost is about how many picks take as long as one binomial draw.
const binomialCost = 100

// repetitive reports whether drawing a count for each cluster is quicker than picking units.
func (c Clusters) repetitive() bool { return c.Len()*binomialCost < len(c.of) }

// counter returns a function that draws a resample, and says how many of its
// units are from each cluster. A long log has few different outcomes, so there
// it draws the counts themselves, which have the same multinomial distribution.
func (b Bootstrap) counter(c Clusters) func() []float64 {
	counts, picks := make([]float64, c.Len()), make([]uint32, len(c.of))
	if !c.repetitive() {
		return func() []float64 {
			clear(counts)
			for _, pick := range b.draw(picks) {
				counts[c.of[pick]]++
			}
			return counts
		}
	}
	return func() []float64 {
		toDraw, toDrawFrom := float64(len(c.of)), float64(len(c.of))
		for i, size := range c.sizes {
			if counts[i] = toDraw; toDraw > 0 && size < toDrawFrom {
				counts[i] = distuv.Binomial{N: toDraw, P: size / toDrawFrom, Src: b.Source}.Rand()
			}
			toDraw, toDrawFrom = toDraw-counts[i], toDrawFrom-size
		}
		return counts
	}
}

// draw fills picks with numbers below its length. Each half of a random word
// gives one; the bias, at most len(picks)/2³², is far below sampling error.
func (b Bootstrap) draw(picks []uint32) []uint32 {
	n := uint64(len(picks))
	source := *b.Source // a local copy stays in registers
	for i := 0; i < len(picks); i += 2 {
		word := source.Uint64()
		picks[i] = uint32((word >> 32) * n >> 32)
		if i+1 < len(picks) {
			picks[i+1] = uint32((word & (1<<32 - 1)) * n >> 32)
		}
	}
	*b.Source = source
	return picks
}

func (b Bootstrap) estimate(value float64, means []float64, n int, r Range) Estimate {
	slices.Sort(means)
	tail := (1 - b.Level) / 2
	return r.bound(Estimate{value, quantile(means, tail), quantile(means, 1-tail), n}, n, b.Level)
}
