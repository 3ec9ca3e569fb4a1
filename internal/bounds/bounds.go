// Package bounds checks that a setting is in its range.
package bounds

import "fmt"

// Check returns an error, which starts with name, unless lo <= x <= hi. NaN fails.
func Check[T int | float64](name string, x, lo, hi T) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, lo, hi, x)
}
