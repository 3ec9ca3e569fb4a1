package present

import (
	"fmt"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/table"
	"pragrank/section"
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
	by, evidence := "tests", "algolisp-accuracy"
	if p.measure == tokenpairing.AnyExact {
		by, evidence = "the golden program", "algolisp-exact"
	}
	c := section.Claim{
		ID: fmt.Sprintf("talk/%s/%s/%s", p.model, p.split, p.measure), Place: "Talk", Rule: rule, Evidence: evidence,
		Statement: fmt.Sprintf("%s's %s accuracy, by %s", p.model, p.split, by),
		Printed:   table.Percent(p.share, 1), Verdict: section.NotTestable,
	}
	e, _ := r.named(p.model)
	s := e.split(p.split)
	if s == nil {
		return c
	}
	r.Level = section.Defaults().Level // no option may change a verdict
	ours, deviations := r.share(s, p.measure), e.deviations()
	switch {
	case e.recipeOf(p.split).Simulated:
		c.Remark = fmt.Sprintf("On %s, it is %s.", dataset.NotReal, table.Percent(ours.Value, 1))
	case len(deviations) > 0:
		c.Ours, c.Verdict, c.Remark = table.PercentInterval(ours, 1), section.NotRun, deviations.Remark()
	default:
		c.Ours, c.Verdict = table.PercentInterval(ours, 1), section.WithinError.If(ours.Contains(p.share))
		c.Remark = "Provided that the files given were the real AlgoLisp."
	}
	return c
}

// deviations lists how a model's training and search differ from those in the talk's code.
func (e entry) deviations() section.Deviations {
	return slices.Concat(
		section.Deviation("--width", e.Settings.Width, 512),
		section.Deviation("--embedding", e.Settings.Embedding, 128),
		section.Deviation("--epochs", e.Settings.Epochs, 10),
		section.Deviation("--batch", e.Settings.Batch, 32),
		section.Deviation("--rate", e.Settings.Rate, 0.001),
		section.Deviation("--beam", e.params.Beam, tokenpairing.Defaults().Beam),
		section.Deviation("--limit", e.params.Limit, 0))
}
