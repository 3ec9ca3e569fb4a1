package stats

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
)

func TestBadSettingsPanic(t *testing.T) {
	x, source := []float64{0, 1}, rand.NewPCG(1, 2)
	for i, c := range []struct {
		want string
		call func()
	}{
		{"level", func() { Wilson(0.5, 2, 95) }},
		{"level", func() { Wilson(0.5, 0, 0) }},
		{"level", func() { RateBound(1, 2, 1) }},
		{"level", func() { Wilson(1, 2, math.NaN()) }},
		{"level", func() { ClusterBy(x).Mean(x, Share, -0.5) }},
		{"level", func() { Bootstrap{0, 10, source}.Mean(x, Share) }},
		{"resample", func() { Bootstrap{0.95, 0, source}.Mean(x, Share) }},
		{"resample", func() { Bootstrap{0.95, -1, source}.Curve(nil, 1, 1) }},
		{"source", func() { Bootstrap{0.95, 10, nil}.Statistic(2, Share, nil) }},
		{"source", func() { SignFlip(x, nil) }},
		{"count", func() { Wilson(0.5, -1, 0.95) }},
		{"count", func() { RateBound(-1, 2, 0.95) }},
		{"count", func() { Bootstrap{0.95, 10, source}.Curve(nil, 1, -1) }},
		{"count", func() { Bootstrap{0.95, 10, source}.Statistic(-1, Share, nil) }},
		{"no measurements", func() { SpreadOf(nil) }},
	} {
		func() {
			defer func() {
				if got, _ := recover().(string); !strings.HasPrefix(got, "stats: ") || !strings.Contains(got, c.want) {
					t.Errorf("case %d panicked with %q, want a message about %q", i, got, c.want)
				}
			}()
			c.call()
		}()
	}
}
