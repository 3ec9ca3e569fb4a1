package stats

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
)

// Runs are the same measurements from one method, once for each seed that it was trained with.
type Runs [][]float64

// Mean returns each measurement's mean over the runs.
func (runs Runs) Mean() []float64 {
	mean := make([]float64, len(runs[0]))
	for _, x := range runs {
		floats.Add(mean, x)
	}
	for i := range mean {
		mean[i] /= float64(len(runs))
	}
	return mean
}

// An uncertainty is the variance of a mean, with the degrees of freedom of its estimate.
type uncertainty struct{ variance, freedom float64 }

// plus adds an independent error. The degrees of freedom are Satterthwaite's.
func (u uncertainty) plus(v uncertainty) uncertainty {
	if v.variance == 0 {
		return u
	}
	total := u.variance + v.variance
	return uncertainty{total, total * total / (u.variance*u.variance/u.freedom + v.variance*v.variance/v.freedom)}
}

func (u uncertainty) distribution() distuv.StudentsT {
	return distuv.StudentsT{Sigma: math.Sqrt(u.variance), Nu: u.freedom}
}

// betweenSeeds is the error of the mean of the runs' means. One run shows none.
func (runs Runs) betweenSeeds() uncertainty {
	if len(runs) < 2 {
		return uncertainty{}
	}
	means, n := make([]float64, len(runs)), float64(len(runs))
	for i, x := range runs {
		means[i] = stat.Mean(x, nil)
	}
	return uncertainty{stat.Variance(means, nil) / n, n - 1}
}

// MeanOfRuns is [Clusters.Mean] of the runs' mean, with an interval that also covers other seeds.
func (c Clusters) MeanOfRuns(runs Runs, r Range, level float64) Estimate {
	e, _ := c.overSeeds(runs.Mean(), r, level, runs)
	return e
}

// DifferenceOfRuns returns a's mean less b's, with an interval that covers other clusters
// and other seeds, and the two-sided p-value of the matching t test. Noise that
// differs by both cluster and seed counts twice, which errs on the safe side.
func (c Clusters) DifferenceOfRuns(a, b Runs, level float64) (_ Estimate, p float64) {
	x := a.Mean()
	floats.Sub(x, b.Mean())
	e, u := c.overSeeds(x, Difference, level, a, b)
	if c.Len() < 2 || e.Value == 0 {
		return e, 1
	}
	return e, 2 * u.distribution().CDF(-math.Abs(e.Value))
}

// overSeeds widens the interval of x's mean to the t interval of all the errors together.
func (c Clusters) overSeeds(x []float64, r Range, level float64, methods ...Runs) (Estimate, uncertainty) {
	sums := c.Sums(x)
	e := c.MeanOfSums(sums, r, level)
	if c.Len() < 2 {
		return e, uncertainty{}
	}
	own := uncertainty{c.jackknife(sums, e.Value), float64(c.Len() - 1)}
	u := own
	for _, runs := range methods {
		u = u.plus(runs.betweenSeeds())
	}
	if u != own {
		half := u.distribution().Quantile((1 + level) / 2)
		e.Lo, e.Hi = max(min(e.Lo, e.Value-half), r.Min), min(max(e.Hi, e.Value+half), r.Max)
	}
	return e, u
}
