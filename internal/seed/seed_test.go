package seed

import "testing"

func TestStreamsRepeatAndDiffer(t *testing.T) {
	seen := map[uint64]bool{}
	for s := range uint64(4) {
		for _, purpose := range []string{"a", "b"} {
			for i := range 16 {
				first := Source(s, purpose, i/4, i%4).Uint64()
				if again := Rand(s, purpose, i/4, i%4).Uint64(); again != first || seen[first] {
					t.Fatalf("stream %d %s %d: starts with %d, then %d; seen before: %t", s, purpose, i, first, again, seen[first])
				}
				seen[first] = true
			}
		}
	}
}
