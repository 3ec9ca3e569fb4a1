package table

import (
	"fmt"
	"math"
	"strconv"
	"strings"
)

type kind int

const (
	text kind = iota
	number
	estimate
)

// A Cell is text, a number, or a number with its interval. The zero Cell is
// empty, as is that of NaN.
type Cell struct {
	kind          kind
	text          string
	whole         bool // text that is never wrapped
	value, lo, hi float64
}

// String returns the cell as people are shown it.
func (c Cell) String() string { return c.text }

// Text returns a cell of text.
func Text(s string) Cell { return Cell{text: s} }

// Label returns a cell of text that stays on one line, so that it can be searched for.
func Label(s string) Cell { return Cell{text: s, whole: true} }

// Number returns a cell that is value to a program, and shown to people.
func Number(value float64, shown string) Cell {
	if math.IsNaN(value) || math.IsInf(value, 0) {
		return Cell{}
	}
	return Cell{kind: number, text: shown, value: value}
}

// An Interval is a value between a lower and an upper bound, such as a stats.Estimate.
type Interval interface {
	Bounds() (value, lo, hi float64)
}

// Estimate returns a cell that is e to a program, and shown to people.
func Estimate(e Interval, shown string) Cell {
	value, lo, hi := e.Bounds()
	c := Number(value, shown)
	if c.kind == number {
		c.kind, c.lo, c.hi = estimate, lo, hi
	}
	return c
}

// Count returns a whole number, shown as 17,976.
func Count(n int) Cell {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0 && digits[i-1] != '-'; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return Number(float64(n), digits)
}

// Decimal returns a number shown to so many places.
func Decimal(x float64, places int) Cell { return Number(x, fixed(x, places)) }

// Percent returns a share, shown as 60.9% for one place.
func Percent(share float64, places int) Cell { return Number(share, fixed(100*share, places)+"%") }

// PercentInterval returns a share, shown as 60.87% [55.0, 66.8] for two places.
func PercentInterval(e Interval, places int) Cell {
	value, lo, hi := e.Bounds()
	return Estimate(e, fmt.Sprintf("%s%% [%4s, %4s]", fixed(100*value, places), fixed(100*lo, 1), fixed(100*hi, 1)))
}

// PointsInterval returns a difference of shares, shown in points as +4.2 [-1.0, 9.4].
func PointsInterval(e Interval) Cell {
	value, lo, hi := e.Bounds()
	sign := ""
	if value >= 0.0005 {
		sign = "+"
	}
	return Estimate(e, fmt.Sprintf("%s%s [%s, %s]", sign, fixed(100*value, 1), fixed(100*lo, 1), fixed(100*hi, 1)))
}

// DecimalInterval returns a number, shown as 4.2 [3.9, 4.5] for one place.
func DecimalInterval(e Interval, places int) Cell {
	value, lo, hi := e.Bounds()
	return Estimate(e, fmt.Sprintf("%s [%s, %s]", fixed(value, places), fixed(lo, places), fixed(hi, places)))
}

// PValue returns a p-value, shown as 0.042 or <0.001.
func PValue(p float64) Cell {
	if p < 0.001 {
		return Number(p, "<0.001")
	}
	return Decimal(p, 3)
}

// Seconds returns a time, shown as 52.0 ns or 1.30 s.
func Seconds(s float64) Cell {
	if s == 0 {
		return Number(0, "0 s")
	}
	return Number(s, scaled(s*1e9, "ns", "µs", "ms", "s"))
}

// Bytes returns a size, shown as 1.30 MB.
func Bytes(n int) Cell { return Number(float64(n), scaled(float64(n), "B", "kB", "MB", "GB")) }

// scaled shows three digits of x, which is in the first of units that grow by thousands.
func scaled(x float64, units ...string) string {
	for x >= 999.5 && len(units) > 1 {
		x, units = x/1000, units[1:]
	}
	places := 0
	for limit := 99.95; x < limit && places < 2; limit /= 10 {
		places++
	}
	return fixed(x, places) + " " + units[0]
}

// fixed formats x, and drops the sign of what rounds to zero.
func fixed(x float64, places int) string {
	s := strconv.FormatFloat(x, 'f', places, 64)
	if strings.Trim(s, "-0.") == "" {
		return strings.TrimPrefix(s, "-")
	}
	return s
}
