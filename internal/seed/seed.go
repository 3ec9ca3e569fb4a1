// Package seed derives independent random streams from a run's one seed, so
// that a job's numbers do not depend on which worker runs it, or when.
package seed

import (
	"hash/fnv"
	"math/rand/v2"
)

// Source returns the stream of the job that purpose and indices name.
func Source(seed uint64, purpose string, indices ...int) *rand.PCG {
	h := fnv.New64a()
	_, _ = h.Write([]byte(purpose)) // a hash's Write never fails
	state := mix(mix(seed) ^ h.Sum64())
	for _, i := range indices {
		state = mix(state ^ uint64(i))
	}
	return rand.NewPCG(state, mix(state))
}

// Rand returns a generator on Source's stream.
func Rand(seed uint64, purpose string, indices ...int) *rand.Rand {
	return rand.New(Source(seed, purpose, indices...))
}

// mix is one step of SplitMix64, which sends neighbouring numbers far apart.
func mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
