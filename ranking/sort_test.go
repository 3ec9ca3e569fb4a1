package ranking

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestKeySorterSorts(t *testing.T) {
	r, sorter := rand.New(rand.NewPCG(8, 8)), keySorter{}
	for range 500 {
		keys, narrowest := make([]uint64, r.IntN(300)), r.IntN(65)
		for i := range keys {
			keys[i] = r.Uint64() >> r.IntN(narrowest+1) >> (narrowest / 2) // spread, bunched, or mostly equal
		}
		want := slices.Sorted(slices.Values(keys))
		if sorter.sort(keys); !slices.Equal(keys, want) {
			t.Fatalf("got %v, want %v", keys, want)
		}
	}
}
