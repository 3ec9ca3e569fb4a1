package ranking

import (
	"math/bits"
	"slices"
)

// A keySorter is a bucket sort for integers that are spread over their range, as
// the bits of L1's costs are. With about as many buckets as keys, it avoids most
// of the mispredicted branches of a comparison sort. BenchmarkDataset takes 43 ms
// for animals and 123 ms for regex3500, and 55 and 157 ms with slices.Sort (AMD EPYC).
type keySorter struct {
	ends     []int32  // for each bucket, where its next key goes
	unsorted []uint64 // a copy of the keys
}

// A few keys are sorted fastest by insertion, which slices.Sort does for up to 12.
const fewKeys = 12

func (s *keySorter) sort(keys []uint64) {
	if len(keys) <= fewKeys {
		slices.Sort(keys)
		return
	}
	least, most := slices.Min(keys), slices.Max(keys)
	shift := uint(max(0, bits.Len64(most-least)-bits.Len(uint(len(keys)))-1)) % 64
	s.ends = append(s.ends[:0], make([]int32, (most-least)>>shift+1)...)
	ends := s.ends
	for _, key := range keys {
		ends[(key-least)>>shift]++
	}
	start, fullest := int32(0), int32(0)
	for i, n := range ends {
		ends[i], start, fullest = start, start+n, max(fullest, n)
	}
	s.unsorted = append(s.unsorted[:0], keys...)
	for _, key := range s.unsorted {
		end := &ends[(key-least)>>shift]
		keys[*end] = key
		*end++
	}
	if fullest > fewKeys {
		start = 0
		for _, end := range ends {
			if end-start > fewKeys {
				slices.Sort(keys[start:end])
			}
			start = end
		}
	}
	// Every key is now within fewKeys of its place, so an insertion sort is quick.
	for i := 1; i < len(keys); i++ {
		key, j := keys[i], i
		for ; j > 0 && keys[j-1] > key; j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
}
