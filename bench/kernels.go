package main

import (
	"fmt"
	"slices"

	"pragrank/internal/kernel"
)

// parsePath returns the kernel path of that name, if this processor runs it.
func parsePath(name string) (kernel.Path, error) {
	paths := kernel.Paths()
	i := slices.IndexFunc(paths, func(p kernel.Path) bool { return p.String() == name })
	if i < 0 {
		return 0, fmt.Errorf("--kernels: this processor and build run %v, not %q", paths, name)
	}
	return paths[i], nil
}

// numpyLimits returns the settings that hold NumPy and OpenBLAS to the
// instructions of an x86 processor whose fastest path is p.
func numpyLimits(p kernel.Path, architecture string) []string {
	// NumPy 2.4 renamed the features. Each version passes over the other's names.
	const (
		avx512 = "X86_V4 AVX512F AVX512CD AVX512_SKX AVX512_CLX AVX512_CNL AVX512_ICL AVX512_SPR"
		avx2   = "X86_V3 AVX F16C FMA3 AVX2"
	)
	switch {
	case architecture == "amd64" && p == kernel.AVX2:
		return []string{"OPENBLAS_CORETYPE=Haswell", "NPY_DISABLE_CPU_FEATURES=" + avx512}
	case architecture == "amd64" && p == kernel.Portable:
		return []string{"OPENBLAS_CORETYPE=Nehalem", "NPY_DISABLE_CPU_FEATURES=" + avx2 + " " + avx512}
	}
	return nil
}
