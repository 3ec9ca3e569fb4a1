package kernel_test

import (
	"slices"
	"testing"

	"pragrank/internal/kernel"
)

func TestUseTakesOnlyThisProcessorsPaths(t *testing.T) {
	for _, p := range []kernel.Path{kernel.Portable, kernel.AVX2, kernel.AVX512, kernel.NEON} {
		t.Run(p.String(), func(t *testing.T) {
			defer func() {
				if refused := recover() != nil; refused == slices.Contains(kernel.Paths(), p) {
					t.Errorf("refused is %v, and the paths are %v", refused, kernel.Paths())
				}
			}()
			kernel.Use(p)()
		})
	}
}
