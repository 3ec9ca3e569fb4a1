package ranking

import (
	"math/bits"
	"slices"
)

// A keySorter sorts integers that are spread over their range, as the bits of
// L1's costs are. It deals them into about as many buckets as there are keys,
// which avoids most of the mispredicted branches of a comparison sort.
type keySorter struct {
	ends  []int32
	dealt []uint64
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
	s.dealt = append(s.dealt[:0], keys...)
	for _, key := range s.dealt {
		end := &ends[(key-least)>>shift]
		keys[*end] = key
		*end++
	}
	for i, start := 0, int32(0); fullest > fewKeys && i < len(ends); i, start = i+1, ends[i] {
		if ends[i]-start > fewKeys {
			slices.Sort(keys[start:ends[i]])
		}
	}
	// Every key is now within fewKeys of its place.
	for i := 1; i < len(keys); i++ {
		key, j := keys[i], i
		for ; j > 0 && keys[j-1] > key; j-- {
			keys[j] = keys[j-1]
		}
		keys[j] = key
	}
}
