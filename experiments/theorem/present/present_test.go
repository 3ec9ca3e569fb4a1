package present

import (
	"testing"

	"pragrank/experiments/theorem"
	"pragrank/section"
)

func TestVerdicts(t *testing.T) {
	few, dense, many := theorem.Defaults(), theorem.Defaults(), theorem.Defaults()
	few.Lexicons, dense.P, many.Lexicons = 10, 0.8, 20_000
	for _, c := range []struct {
		p          theorem.Params
		violations int
		want       section.Verdict
	}{
		{theorem.Defaults(), 0, section.Exact}, {many, 0, section.Exact},
		{few, 0, section.NotRun}, {dense, 0, section.NotRun}, {few, 1, section.NotReproduced},
	} {
		claim := section.Claim{Verdict: section.NotRun}
		if judge(&claim, c.p, theorem.Result{Violations: c.violations}); claim.Verdict != c.want {
			t.Errorf("%d violations with %+v: %q, want %q", c.violations, c.p, claim.Verdict, c.want)
		}
	}
}
