package stats

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestStatisticOfAMeanHasTheNormalInterval(t *testing.T) {
	const n = 400 // units 0 to 99 are ones, and the rest zeros
	got := Bootstrap{0.95, 4000, rand.NewPCG(1, 2)}.Statistic(n, Share, func(counts []int) (mean float64) {
		for _, count := range counts[:100] {
			mean += float64(count) / n
		}
		return mean
	})
	half := 1.96 * math.Sqrt(0.25*0.75/n)
	if math.Abs(got.Value-0.25) > 1e-9 || math.Abs(got.Lo-(0.25-half)) > 0.005 || math.Abs(got.Hi-(0.25+half)) > 0.005 {
		t.Errorf("got %+v, want 0.25 ± %.4f", got, half)
	}
}
