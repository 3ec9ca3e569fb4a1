package talk

import (
	"fmt"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/report/section"
	"pragrank/internal/table"
)

const rule = "Not testable without the real AlgoLisp, which this program cannot download. Given its files, " +
	"within sampling error if our interval for any candidate of a beam of 10, on a whole split, holds the printed value."

// A printed is one of the talk's accuracies.
type printed struct {
	model, split string
	measure      tokenpairing.Measure
	share        float64
}

func (r reporter) claims() (claims []section.Claim) {
	for _, p := range []printed{
		{"Model_81", dataset.Dev, tokenpairing.Any, 0.977},
		{"Model_81", dataset.Test, tokenpairing.Any, 0.971},
		{"Model_200", dataset.Dev, tokenpairing.Any, 0.990},
		{"Model_200", dataset.Test, tokenpairing.Any, 0.989},
		{"Model_300", dataset.Dev, tokenpairing.Any, 0.990},
		{"Model_300", dataset.Test, tokenpairing.Any, 0.987},
		{"Model_200", dataset.Dev, tokenpairing.AnyExact, 0.989},
		{"Model_200", dataset.Test, tokenpairing.AnyExact, 0.985},
	} {
		claims = append(claims, r.claim(p))
	}
	return claims
}

func (r reporter) claim(p printed) section.Claim {
	by := "tests"
	if p.measure == tokenpairing.AnyExact {
		by = "the golden program"
	}
	c := section.Claim{
		ID: fmt.Sprintf("talk/%s/%s/%s", p.model, p.split, p.measure), Place: "Talk", Rule: rule,
		Statement: fmt.Sprintf("%s's %s accuracy, by %s", p.model, p.split, by),
		Printed:   table.Percent(p.share, 1), Verdict: section.NotTestable,
	}
	e, _ := r.named(p.model)
	s := e.split(p.split)
	if s == nil {
		return c
	}
	ours := r.share(s, p.measure)
	switch {
	case e.header.Simulated:
		c.Remark = fmt.Sprintf("On %s, it is %s.", NotReal, table.Percent(ours.Value, 1))
	case e.params != tokenpairing.Defaults():
		c.Remark = "This run has another beam, or only part of the split."
	default:
		c.Ours, c.Verdict = table.PercentInterval(ours, 1), section.WithinError.If(ours.Contains(p.share))
		c.Remark = fmt.Sprintf("Provided that the files given were the real AlgoLisp. The width is %d; the talk's is 512.", e.Settings.Width)
	}
	return c
}
