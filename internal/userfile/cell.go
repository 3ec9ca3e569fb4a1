package userfile

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Column returns the first cell of a header that is one of names, in any case, or -1.
func Column(header []string, names ...string) int {
	return slices.IndexFunc(header, func(cell string) bool {
		return slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(cell, name) })
	})
}

// Cell returns cell i of a row, which is empty if the row has no such cell.
func Cell(cells []string, i int) string {
	if i < 0 || i >= len(cells) {
		return ""
	}
	return cells[i]
}

// Digits reports whether a cell is one or more of the digits 0 to 9.
func Digits(cell string) bool { return cell != "" && strings.Trim(cell, "0123456789") == "" }

// ZeroPadded reports whether a cell is digits that a spreadsheet would shorten, such as 0011.
func ZeroPadded(cell string) bool { return len(cell) > 1 && cell[0] == '0' && Digits(cell) }

// Whole returns the whole number in a cell such as 4, 4.0 or 4.0e+00. It
// refuses those of ten million and more, whose digits may have been rounded away.
func Whole(cell string) (int, bool) {
	x, err := strconv.ParseFloat(cell, 64)
	if err != nil || !Digits(cell[:1]) || x >= 1e7 || x != math.Trunc(x) {
		return 0, false
	}
	return int(x), true
}

// Number returns the number in a cell, which may have a decimal
// comma. Only semicolons between the cells settle what 1,234 means.
func Number(cell string, separator byte) (float64, error) {
	text := strings.Replace(cell, "\u2212", "-", 1)
	if whole, fraction, found := strings.Cut(text, ","); found {
		if digits := strings.TrimLeft(whole, "+-"); separator != ';' && len(fraction) == 3 && Digits(digits+fraction) && len(digits) <= 3 && digits != "0" {
			return 0, fmt.Errorf("the comma in %q may mark decimals or thousands: write it with a point or with neither", cell)
		}
		text = whole + "." + fraction
	}
	x, err := strconv.ParseFloat(text, 64)
	if err != nil {
		return 0, fmt.Errorf("%.60q is not a number such as -1234.5", cell)
	}
	return x, nil
}

// Quote returns text as a quoted cell of CSV. Package csv would not quote the empty string, which then reads as no cell.
func Quote(text string) string { return `"` + strings.ReplaceAll(text, `"`, `""`) + `"` }

// Guard puts an apostrophe before text that a spreadsheet would run as a formula. Such
// text that has apostrophes already gets one more, so that Unguard can tell the two apart.
func Guard(text string) string {
	if trimmed := trim(strings.TrimLeft(text, "'")); trimmed != "" && strings.IndexByte("=+-@", trimmed[0]) >= 0 {
		return "'" + text
	}
	return text
}

// Unguard is the inverse of Guard.
func Unguard(cell string) string {
	if bare := strings.TrimPrefix(cell, "'"); Guard(bare) == cell {
		return bare
	}
	return cell
}

// Find looks up the name in a cell: as it stands, or else without the
// apostrophe that keeps it text in a spreadsheet.
func Find[T any](cell string, lookUp func(name string) (T, error)) (T, error) {
	found, err := lookUp(cell)
	if bare, guarded := strings.CutPrefix(cell, "'"); err != nil && guarded {
		if found, err := lookUp(bare); err == nil {
			return found, nil
		}
	}
	return found, err
}
