package kernel_test

import (
	"slices"
	"testing"
)

// guarded returns a copy of values between guards, which are checked when the
// test ends. A kernel that used one would also get a wrong result. The
// alignment varies with the length.
func guarded[T int | int32 | uint64 | float32 | float64](t *testing.T, values []T) []T {
	return guardedAt(t, values, len(values)%7)
}

func guardedAt[T int | int32 | uint64 | float32 | float64](t *testing.T, values []T, offset int) []T {
	const guard, width = 12345, 64 // as wide as the most that a kernel takes at once
	start, end := width+offset, width+offset+len(values)
	all := slices.Repeat([]T{guard}, end+width)
	copy(all[start:], values)
	t.Cleanup(func() {
		if slices.ContainsFunc(slices.Concat(all[:start], all[end:]), func(x T) bool { return x != guard }) {
			t.Errorf("a kernel wrote outside its %T of %d", values, len(values))
		}
	})
	return all[start:end:end]
}

// guardMemory moves a slice between guards.
func guardMemory[T uint64 | float64](t *testing.T, memory *[]T) { *memory = guarded(t, *memory) }
