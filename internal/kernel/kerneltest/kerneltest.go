// Package kerneltest runs one test under every kernel path.
package kerneltest

import (
	"testing"

	"pragrank/internal/kernel"
)

// EachPath runs test as a subtest for each path that this processor has.
func EachPath(t *testing.T, test func(t *testing.T)) {
	t.Helper()
	for _, p := range kernel.Paths() {
		t.Run(p.String(), func(t *testing.T) {
			defer kernel.Use(p)()
			test(t)
		})
	}
}
