package figures

import (
	"fmt"
	"strconv"
	"strings"
)

// A Width is that of a whole figure, in points. Type keeps its size at any width.
type Width float64

// The units, and the widths that a figure can have.
const (
	Inch       Width = 72
	Centimetre       = Inch / 2.54

	PageWidth Width = 494 // across both columns of a paper
	MinWidth        = 2.5 * Inch
	MaxWidth        = 20 * Inch
)

// ParseWidth reads a width with its unit, such as 3.25in or 8.5cm. As in LaTeX, an inch has 72.27pt.
func ParseWidth(s string) (Width, error) {
	for name, unit := range map[string]Width{"in": Inch, "cm": Centimetre, "mm": Centimetre / 10, "pt": Inch / 72.27} {
		digits, hasUnit := strings.CutSuffix(strings.TrimSpace(s), name)
		if n, err := strconv.ParseFloat(strings.TrimSpace(digits), 64); hasUnit && err == nil {
			return Width(n) * unit, (Width(n) * unit).check()
		}
	}
	return 0, fmt.Errorf("%q is not a number with in, cm, mm or pt, such as 3.25in", s)
}

func (w Width) check() error {
	if w >= MinWidth && w <= MaxWidth {
		return nil
	}
	return fmt.Errorf("a figure can be from %gin to %gin wide, not %.4gin", MinWidth/Inch, MaxWidth/Inch, w/Inch)
}
