package figures

import (
	"fmt"
	"math"
	"strings"

	"gonum.org/v1/plot"
)

// An Axis says how a quantity is shown.
type Axis struct {
	Label  string
	Format func(float64) string // of its ticks, such as FormatCount
	Log    bool
	Whole  bool      // its ticks are whole numbers
	Covers []float64 // values that it shows whatever the data
}

// TurnAxis returns the axis of an interaction's turns.
func TurnAxis() Axis {
	return Axis{Label: "examples given (turn)", Format: FormatCount, Whole: true, Covers: []float64{1}}
}

// SecondsAxis returns a logarithmic axis of times.
func SecondsAxis(label string) Axis { return Axis{Label: label, Format: FormatSeconds, Log: true} }

// shows reports whether v has a place on the axis.
func (a Axis) shows(v float64) bool { return !math.IsNaN(v) && !math.IsInf(v, 0) && (v > 0 || !a.Log) }

// An extent is the range of some values. Its zero value is empty.
type extent struct {
	lo, hi float64
	filled bool
}

func (e *extent) add(values ...float64) {
	for _, v := range values {
		if !e.filled {
			*e = extent{v, v, true}
		}
		e.lo, e.hi = min(e.lo, v), max(e.hi, v)
	}
}

// apply sets up target to show e, with a little room and about so many labels.
func (a Axis) apply(target *plot.Axis, e extent, labels int) {
	e.add(a.Covers...)
	if !e.filled {
		e.add(1)
	}
	const room = 0.035
	target.Label.Text = a.Label
	if a.Log {
		// At least a factor of ten, so that the axis has a label.
		span := e.hi / e.lo
		factor := max(math.Pow(span, room), math.Sqrt(12/span))
		target.Min, target.Max, target.Scale = e.lo/factor, e.hi*factor, plot.LogScale{}
		target.Tick.Marker = a.logTicks(target.Min, target.Max, labels)
		return
	}
	pad := room * (e.hi - e.lo)
	if pad == 0 {
		pad = 0.5
	}
	target.Min, target.Max = e.lo-pad, e.hi+pad
	target.Tick.Marker = a.linearTicks(target.Min, target.Max, labels)
}

// linearTicks are at multiples of 1, 2 or 5 times a power of ten.
func (a Axis) linearTicks(lo, hi float64, labels int) (ticks plot.ConstantTicks) {
	least := (hi - lo) / float64(labels)
	if a.Whole {
		least = max(least, 1)
	}
	decade := math.Pow(10, math.Floor(math.Log10(least)))
	step := 10 * decade
	for _, multiple := range []float64{5, 2, 1} {
		if multiple*decade >= least {
			step = multiple * decade
		}
	}
	for i := int(math.Ceil(lo / step)); float64(i)*step <= hi; i++ {
		ticks = append(ticks, plot.Tick{Value: float64(i) * step, Label: a.Format(float64(i) * step)})
	}
	return ticks
}

// logTicks label powers of ten, and on a short axis their multiples by 3 too.
func (a Axis) logTicks(lo, hi float64, labels int) (ticks plot.ConstantTicks) {
	decades := math.Log10(hi / lo)
	every := int(math.Ceil(decades / float64(labels)))
	for power := int(math.Floor(math.Log10(lo))); math.Pow10(power) <= hi; power++ {
		for multiple := 1; multiple <= 9; multiple++ {
			tick := plot.Tick{Value: float64(multiple) * math.Pow10(power)}
			if multiple == 1 && power%every == 0 || multiple == 3 && decades < 2 {
				tick.Label = a.Format(tick.Value)
			}
			if tick.Value >= lo && tick.Value <= hi && (multiple == 1 || every == 1) {
				ticks = append(ticks, tick)
			}
		}
	}
	return ticks
}

// FormatPercent writes a share as 25%.
func FormatPercent(share float64) string { return fmt.Sprintf("%.4g%%", 100*share) }

// FormatPoints writes a difference of shares in percentage points, as +25.
func FormatPoints(difference float64) string {
	if difference == 0 {
		return "0"
	}
	return strings.Replace(fmt.Sprintf("%+.4g", 100*difference), "-", "−", 1)
}

// FormatDecimal writes up to four digits.
func FormatDecimal(v float64) string { return fmt.Sprintf("%.4g", v) }

// FormatCount writes 40,000 as 40k.
func FormatCount(n float64) string { return inThousands(n, "", "k", "M", "G") }

// FormatBytes writes a size as 100 MB.
func FormatBytes(n float64) string { return inThousands(n, " B", " kB", " MB", " GB") }

// FormatSeconds writes a time as 10 ns.
func FormatSeconds(s float64) string { return inThousands(s*1e9, " ns", " µs", " ms", " s") }

// inThousands writes v in the largest unit that it fills, each a thousand times the last.
func inThousands(v float64, units ...string) string {
	for v > 999.9 && len(units) > 1 {
		v, units = v/1000, units[1:]
	}
	return fmt.Sprintf("%.6g%s", v, units[0])
}
