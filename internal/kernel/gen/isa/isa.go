// Package isa describes the vector instruction sets that the generators write
// for, so that one generator serves both.
package isa

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/reg"
)

// A Set is one vector instruction set.
type Set struct {
	Suffix    string                // ends the names of its functions
	Bytes     int                   // the width of a register
	Registers int                   // how many vector registers it has
	Vector    func() reg.VecVirtual // makes a register of the full width
}

// The sets, named as the paths of package kernel are.
var (
	AVX2   = Set{"AVX2", 32, 16, build.YMM}
	AVX512 = Set{"AVX512", 64, 32, build.ZMM}
)

// Lanes returns how many elements of the given size in bytes fill a register.
func (s Set) Lanes(size int) int { return s.Bytes / size }

// HasMasks reports whether the set has mask registers.
func (s Set) HasMasks() bool { return s.Bytes == 64 }

// Generate calls emit once for each set, then writes the files that the -out
// and -stubs flags name, constrained to builds with assembly.
func Generate(emit func(Set)) {
	build.ConstraintExpr("amd64,!noasm")
	emit(AVX2)
	emit(AVX512)
	build.Generate()
}
