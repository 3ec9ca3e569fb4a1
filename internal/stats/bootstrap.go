package stats

import (
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat"
)

// A Bootstrap gives percentile intervals by resampling independent
// measurements. Its quantiles follow NumPy's default rule.
type Bootstrap struct {
	Level     float64
	Resamples int // at least 1
	Source    *rand.PCG
}

// Mean returns the mean of x, whose values lie in r.
func (b Bootstrap) Mean(x []float64, r Range) Estimate {
	if len(x) == 0 {
		return undefined()
	}
	means, picks := make([]float64, b.Resamples), make([]uint32, len(x))
	for i := range means {
		sum := 0.0
		for _, pick := range b.draw(picks) {
			sum += x[pick]
		}
		means[i] = sum / float64(len(x))
	}
	return b.estimate(stat.Mean(x, nil), means, len(x), r)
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
	curve := make([]Estimate, steps)
	if units == 0 {
		return slices.Repeat([]Estimate{undefined()}, steps)
	}
	weights, sums := slices.Repeat([]float64{1}, units), make([]float64, steps)
	weighted := func(record func(step int, mean float64)) {
		clear(sums)
		for _, rise := range rises {
			sums[rise.Step] += weights[rise.Unit] * rise.By
		}
		total := 0.0
		for step, sum := range sums {
			total += sum
			record(step, min(total/float64(units), 1))
		}
	}
	weighted(func(step int, mean float64) { curve[step].Value = mean })

	means, picks := make([]float64, steps*b.Resamples), make([]uint32, units)
	for i := range b.Resamples {
		clear(weights)
		for _, pick := range b.draw(picks) {
			weights[pick]++
		}
		weighted(func(step int, mean float64) { means[step*b.Resamples+i] = mean })
	}
	for step := range curve {
		curve[step] = b.estimate(curve[step].Value, means[step*b.Resamples:][:b.Resamples], units, Share)
	}
	return curve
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
