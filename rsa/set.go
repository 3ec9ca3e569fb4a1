package rsa

import (
	"iter"
	"math/bits"
)

// A Set holds small numbers, programs or examples, as one bit each: i is bit
// i%64 of word i/64. Sets that are combined must have the same length.
type Set []uint64

// NewSet returns an empty set with room for the numbers below n.
func NewSet(n int) Set { return make(Set, words(n)) }

// NewSets returns count empty sets, adjacent in memory, for the numbers below n.
func NewSets(count, n int) []Set {
	size := words(n)
	block, sets := make(Set, count*size), make([]Set, count)
	for i := range sets {
		sets[i] = block[i*size : (i+1)*size : (i+1)*size]
	}
	return sets
}

func words(n int) int { return (n + 63) / 64 }

// Has reports whether i is in s.
func (s Set) Has(i int) bool { return s[uint(i)/64]>>(uint(i)%64)&1 != 0 }

// Add puts i in s.
func (s Set) Add(i int) { s[uint(i)/64] |= 1 << (uint(i) % 64) }

// Fill makes s hold exactly the numbers below n, the size it was made for.
func (s Set) Fill(n int) {
	for i := range s {
		s[i] = ^uint64(0)
	}
	if n%64 != 0 {
		s[len(s)-1] = 1<<(n%64) - 1
	}
}

// Intersect removes from s what is not in t.
func (s Set) Intersect(t Set) {
	for i, word := range t[:len(s)] {
		s[i] &= word
	}
}

// Count returns the number of members.
func (s Set) Count() int {
	n := 0
	for _, word := range s {
		n += bits.OnesCount64(word)
	}
	return n
}

// All yields the members in ascending order.
func (s Set) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}

// appendCommon appends to dst, in ascending order, the members of both s and t.
func appendCommon(dst []int32, s, t Set) []int32 {
	for i, word := range s {
		for word &= t[i]; word != 0; word &= word - 1 {
			dst = append(dst, int32(i*64+bits.TrailingZeros64(word)))
		}
	}
	return dst
}

// Transpose returns n sets, of which set j holds i when sets[i] holds j.
func Transpose(sets []Set, n int) []Set {
	out := NewSets(n, len(sets))
	transposeInto(sets, n, func(j int) Set { return out[j] })
	return out
}

func transposeInto(sets []Set, n int, out func(j int) Set) {
	var block [64]uint64
	for j := 0; j < n; j += 64 {
		for i := 0; i < len(sets); i += 64 {
			band := sets[i:min(i+64, len(sets))]
			clear(block[len(band):])
			for k, s := range band {
				block[k] = s[j/64]
			}
			transposeBlock(&block)
			for k := range min(64, n-j) {
				out(j + k)[i/64] = block[k]
			}
		}
	}
}

// transposeBlock transposes a 64 by 64 matrix of bits by exchanging ever
// smaller squares across the diagonal.
func transposeBlock(b *[64]uint64) {
	mask := uint64(1)<<32 - 1
	for size := uint(32); size > 0; size /= 2 {
		for k := uint(0); k < 64; k = (k + size + 1) &^ size {
			t := (b[k&63]>>(size&63) ^ b[(k+size)&63]) & mask
			b[k&63] ^= t << (size & 63)
			b[(k+size)&63] ^= t
		}
		mask ^= mask << (size / 2)
	}
}
