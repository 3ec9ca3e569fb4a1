package present

import (
	"testing"

	"pragrank/experiments/stability"
	"pragrank/section"
)

func TestStabilityVerdicts(t *testing.T) {
	const yes, near, no = section.Exact, section.WithinError, section.NotReproduced
	for _, c := range []struct {
		means [2][3]float64 // by p, then size
		want  []section.Verdict
	}{
		{[2][3]float64{{0.81, 0.85, 0.9}, {0.9, 0.95, 0.97}}, []section.Verdict{yes, yes, yes}},
		{[2][3]float64{{0.9, 0.795, 0.95}, {0.9, 0.9, 0.97}}, []section.Verdict{near, yes, no}},
		{[2][3]float64{{0.9, 0.95, 0.97}, {0.7, 0.85, 0.9}}, []section.Verdict{no, no, yes}},
	} {
		var cells []stability.Cell
		for p, means := range c.means {
			for size, m := range means {
				cells = append(cells, stability.Cell{P: float64(p), Size: size, Values: []float64{m - 0.01, m + 0.01}, Mean: m, Lo: m - 0.01, Hi: m + 0.01})
			}
		}
		for i, claim := range claims(cells, nil) {
			if claim.Verdict != c.want[i] {
				t.Errorf("%v: %s is %q, want %q", c.means, claim.ID, claim.Verdict, c.want[i])
			}
		}
	}
}
