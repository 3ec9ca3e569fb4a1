package stats_test

import (
	"fmt"

	"pragrank/stats"
)

func Example() {
	// Interactions that share a target are not independent.
	targets := []string{"a", "a", "b", "b", "c", "c", "d", "d", "e", "e"}
	successes := []float64{1, 0, 1, 1, 0, 1, 1, 0, 0, 1}
	e := stats.ClusterBy(targets).Mean(successes, stats.Share, 0.95)
	fmt.Printf("%.2f, from %.2f to %.2f\n", e.Value, e.Lo, e.Hi)
	// Output: 0.60, from 0.26 to 0.86
}
