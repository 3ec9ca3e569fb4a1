package section

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/internal/table"
	"pragrank/stats"
)

// A Metric is one named number of a run, or a curve over turns and its end.
type Metric struct {
	Name           string // such as replay/animals/H0/L1/success
	stats.Estimate        // Lo and Hi are NaN where there is no interval, and N is 0 where there is no sample
	Unit           Unit
	Gate           Gate

	// ByTurn is the value by each turn from the first, for a curve.
	ByTurn []float64
	// Seeds has, for a Trained metric, the Values of each seed.
	Seeds [][]float64
	// Noise is the standard error that comes of drawing the inputs, such as a
	// simulated speaker's examples, from the seed. For a curve it is the largest.
	Noise float64
}

// A Unit says how to show a metric.
type Unit string

// The units.
const (
	Share   Unit = "share" // a fraction, of which more is better
	Count   Unit = "count"
	Seconds Unit = "seconds"
	Number  Unit = "number"
)

// Cell returns a value in this unit, as it is shown.
func (u Unit) Cell(x float64) table.Cell {
	switch {
	case u == Share:
		return table.Percent(x, 2)
	case u == Seconds:
		return table.Seconds(x)
	case x == math.Trunc(x) && math.Abs(x) < 1e15:
		return table.Count(int(x))
	}
	return table.Number(x, fmt.Sprintf("%.4g", x))
}

// A Gate says how far a metric may move before that is a regression.
type Gate string

// The gates.
const (
	Fixed   Gate = "exact"   // the inputs and the seed decide it, so it may not move either way
	Trained Gate = "trained" // it may rise, and fall by what another seed or processor explains
	Own     Gate = "own"     // of a ranking file or a model under test; it may rise, but not fall
	Ungated Gate = "none"    // a timing, or what other metrics imply
)

// Plain returns a metric that has no interval.
func Plain(name string, value float64, unit Unit, gate Gate) Metric {
	return Metric{Name: name, Estimate: stats.Estimate{Value: value, Lo: math.NaN(), Hi: math.NaN()}, Unit: unit, Gate: gate}
}

// Counted returns an exact count.
func Counted(name string, n int) Metric { return Plain(name, float64(n), Count, Fixed) }

// Timed returns a timing, in seconds.
func Timed(name string, seconds float64) Metric { return Plain(name, seconds, Seconds, Ungated) }

// Values returns the curve, or else the one value.
func (m Metric) Values() []float64 {
	if len(m.ByTurn) > 0 {
		return m.ByTurn
	}
	return []float64{m.Value}
}

// Selected reports whether a metric's name starts with one of the prefixes, or there are none.
func Selected(name string, prefixes []string) bool {
	return len(prefixes) == 0 || slices.ContainsFunc(prefixes, func(p string) bool { return strings.HasPrefix(name, p) })
}

// MeanTurns ends the name of the metric that stands beside a curve: its mean turns to success.
const MeanTurns = "mean-turns"

// byTurn joins a curve's name and a turn in the name of one of its points.
const byTurn = "-by-turn/"

// TurnName returns the name of a curve's value by a turn, counted from 1.
func TurnName(curve string, turn int) string { return fmt.Sprint(curve, byTurn, turn) }
