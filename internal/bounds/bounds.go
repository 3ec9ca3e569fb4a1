// Package bounds checks that a setting is in its range.
package bounds

import "fmt"

// Check returns an error, which starts with name, unless lo <= x <= hi. NaN fails.
func Check[T ~int | ~float64](name string, x, lo, hi T) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, lo, hi, x)
}

// AtLeast returns an error, which starts with name, unless n >= lo.
func AtLeast(name string, n, lo int) error {
	if n >= lo {
		return nil
	}
	return fmt.Errorf("%s must be at least %d, not %d", name, lo, n)
}
