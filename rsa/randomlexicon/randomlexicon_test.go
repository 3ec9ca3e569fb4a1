package randomlexicon

import (
	"math"
	"math/bits"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"pragrank/internal/seed"
)

// valid3x3 reads row u from bits 3u to 3u+2.
func valid3x3(m int) bool {
	ok := func(a, b, c int) bool { return a != 0 && b != 0 && c != 0 && a != b && b != c && a != c }
	return ok(m&7, m>>3&7, m>>6) && ok(m&0o111, m>>1&0o111, m>>2&0o111)
}

func TestDrawFollowsTheConditionedDistribution(t *testing.T) {
	const draws, p = 30_000, 0.35
	source := seed.Source(1, "test")
	var counts [512]float64
	for range draws {
		l, err := Draw(source, 3, 3, p)
		if err != nil {
			t.Fatal(err)
		}
		counts[l.Example(0).Programs[0]|l.Example(1).Programs[0]<<3|l.Example(2).Programs[0]<<6]++
	}
	weights, total := map[int]float64{}, 0.0
	for m, count := range counts {
		if valid3x3(m) {
			weights[m] = math.Pow(p/(1-p), float64(bits.OnesCount(uint(m))))
			total += weights[m]
		} else if count > 0 {
			t.Errorf("drew the invalid lexicon %09b", m)
		}
	}
	chiSquared := 0.0
	for m, weight := range weights {
		expected := draws * weight / total
		chiSquared += (counts[m] - expected) * (counts[m] - expected) / expected
	}
	if limit := (distuv.ChiSquared{K: float64(len(weights) - 1)}).Quantile(0.999); chiSquared > limit {
		t.Errorf("chi-squared is %.0f, want at most %.0f", chiSquared, limit)
	}
}

func TestDrawHasTheDensityAskedFor(t *testing.T) {
	for _, programs := range []int{40, 64, 100, 129} {
		for _, p := range []float64{0.3, 0.5, 0.7} {
			const examples = 500
			l, err := Draw(seed.Source(1, "test", programs), examples, programs, p)
			if err != nil {
				t.Fatal(err)
			}
			ones, cells := 0, float64(examples*programs)
			for u := range examples {
				ones += l.Example(u).Programs.Count()
			}
			if got := float64(ones) / cells; math.Abs(got-p) > 2/math.Sqrt(cells) {
				t.Errorf("%d programs at p = %v: density %v", programs, p, got)
			}
		}
	}
}

func TestDrawFindsSparseWideLexicons(t *testing.T) {
	l, err := Draw(seed.Source(1, "test"), 10, 20, 0.1)
	if err != nil || l.Examples() != 10 || l.Programs() != 20 {
		t.Errorf("got %v, %v; want 10 examples and 20 programs", l, err)
	}
}

func TestDrawGivesUp(t *testing.T) {
	for _, p := range []float64{1e-300, 0.999} {
		if _, err := Draw(seed.Source(1, "test"), 64, 64, p); err == nil || !strings.Contains(err.Error(), "no valid lexicon") {
			t.Errorf("p = %v: got the error %v", p, err)
		}
	}
}
