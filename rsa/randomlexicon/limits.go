package randomlexicon

import (
	"cmp"
	"fmt"

	"pragrank/internal/bounds"
)

// The most that a simulation takes.
const (
	MaxSize  = 1000   // examples or programs
	MaxDepth = 10_000 // listeners; beyond it rounding nears the tolerance for ties
)

// CheckSizes checks the smallest and the largest size.
func CheckSizes(minSize, maxSize int) error {
	if err := cmp.Or(bounds.Check("min-size", minSize, 2, MaxSize), bounds.Check("max-size", maxSize, 2, MaxSize)); err != nil {
		return err
	}
	if minSize > maxSize {
		return fmt.Errorf("min-size %d is above max-size %d", minSize, maxSize)
	}
	return nil
}

// CheckChance returns an error, which starts with "p", unless Draw takes p.
func CheckChance(p float64) error {
	if !(p > 0 && p < 1) {
		return fmt.Errorf("p must be above 0 and below 1, not %v", p)
	}
	return nil
}
