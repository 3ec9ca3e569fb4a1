package main

import "testing"

func TestStale(t *testing.T) {
	for _, c := range []struct {
		old, fresh string
		stale      bool
	}{
		{"| L1 | 76.28% [ 9.9, 82.5] | 4.82 µs | 77.9x |", "| L1 | 76.29% [10.0, 82.5] | 900 ns | 120.0x |", false},
		{"| L1 | 76.28% |", "| L1 | 76.30% |", true},
		{"| 254 | exact |", "| 255 | exact |", true},
		{"| 254 | exact |", "| 254 | not reproduced |", true},
		{"| averaged | 76.7% |", "| averaged | 75.0% |", false},
		{"| averaged | 76.7% |", "| averaged | 73.3% |", true},
		{"| regex | neural | 76.7% | exact |", "| regex | neural | 70.0% | not |", false},
		{"| regex | neural | 76.7% |", "| animals | neural | 76.7% |", true},
		{"| a |\n<!-- end -->\n", "| a |\n| b |\n<!-- end -->\n", true},
	} {
		if err := stale(c.old, c.fresh); (err != nil) != c.stale {
			t.Errorf("%q against %q: %v", c.old, c.fresh, err)
		}
	}
}
