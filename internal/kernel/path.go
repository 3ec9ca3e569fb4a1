// Package kernel holds the inner loops that decide the program's speed. Each
// has a portable body, which is its specification, and generated assembly that
// is chosen at run time. The noasm build tag leaves the assembly out.
//
// The generators are in gen, a module of its own; go generate runs them.
package kernel

import "slices"

//go:generate go run -C gen ./neon ..

// A Path is one implementation of every kernel.
type Path int

// The paths, slowest first. An amd64 processor that runs one runs those before it.
const (
	Portable Path = iota
	AVX2          // with FMA and BMI2
	AVX512        // F, DQ, BW and VL
	NEON          // on arm64
)

func (p Path) String() string { return [...]string{"portable", "avx2", "avx512", "neon"}[p] }

var active = fastest()

// Active returns the path in use.
func Active() Path { return active }

// Paths returns the paths that this build can run on this processor.
func Paths() []Path {
	if fastest() == NEON {
		return []Path{Portable, NEON}
	}
	return []Path{Portable, AVX2, AVX512}[:fastest()+1]
}

// Use switches to p, one of Paths, and returns a function that switches back.
// It is for tests and benchmarks, and must not run beside a kernel.
func Use(p Path) (restore func()) {
	if !slices.Contains(Paths(), p) {
		panic("kernel: this processor cannot run " + p.String())
	}
	before := active
	active = p
	return func() { active = before }
}
