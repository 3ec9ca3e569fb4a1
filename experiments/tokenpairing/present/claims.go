package present

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/table"
	"pragrank/section"
)

const (
	accuracyRule = "Within sampling error if our interval for any candidate of a beam of 10, on a whole split of the real AlgoLisp, " +
		"holds the printed value. The model must have the talk's settings, and have learned from its train split."
	effectRule = "Within sampling error if our interval for the gain in any candidate of a beam of 10, on the whole real test split, " +
		"is above 0 just where the talk has a gain. The two models must differ in nothing else, but may be smaller than the talk's " +
		"and have learned from less."
	notRun = "`reproduce algolisp talk` runs it."
)

// A printed is one of the talk's accuracies.
type printed struct {
	model, split string
	measure      tokenpairing.Measure
	share        float64
}

// An effect is what the talk says of one difference between two models.
type effect struct {
	id, statement string
	with, without string
	printed       table.Cell
	gains         bool
}

func (r reporter) claims() (claims []section.Claim) {
	r.Level = section.Defaults().Level // no option may change a verdict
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
		claims = append(claims, r.accuracyClaim(p))
	}
	for _, e := range []effect{
		{"pairing", "Token pairing raises accuracy", "Model_200", "Model_81", table.Text("+1.8"), true},
		{"more-pairing", "Pairing beyond 200 tokens does not", "Model_300", "Model_200", table.Text("-0.2"), false},
		{"attention", "Attention raises accuracy", "Model_200", "Model_200-no-attention", table.Text("no figure"), true},
		{"syntax-layer", "The syntax layer raises accuracy", "Model_200", "Model_200-no-syntax", table.Text("no figure"), true},
	} {
		claims = append(claims, r.effectClaim(e))
	}
	return claims
}

func (r reporter) accuracyClaim(p printed) section.Claim {
	by, evidence := "tests", "algolisp-accuracy"
	if p.measure == tokenpairing.AnyExact {
		by, evidence = "the golden program", "algolisp-exact"
	}
	c := section.Claim{
		ID: fmt.Sprintf("talk/%s/%s/%s", p.model, p.split, p.measure), Place: "Talk", Rule: accuracyRule, Evidence: evidence,
		Statement: fmt.Sprintf("%s's %s accuracy, by %s", p.model, p.split, by),
		Printed:   table.Percent(p.share, 1), Verdict: section.NotRun, Remark: notRun,
	}
	row, found := r.named(p.model)
	if found && row.History.Train.Part == dataset.Learning {
		c.Remark = "It needs the train split: ours learned from " + row.History.LearnedFrom(row.Settings) + "."
		return c
	}
	j := row.on(p.split)
	if j == nil {
		return c
	}
	ours, deviations := j.byRecord(p.measure).share(r.Level), slices.Concat(row.otherTraining(), row.otherSearch())
	switch {
	case row.isGenerated(j):
		c.Remark = fmt.Sprintf("With %s, it is %s.", dataset.NotReal, table.Percent(ours.Value, 1))
	case len(deviations) > 0:
		c.Ours, c.Remark = table.PercentInterval(ours, 1), deviations.Remark()
	default:
		c.Ours, c.Verdict, c.Remark = table.PercentInterval(ours, 1), section.WithinError.If(ours.Contains(p.share)), row.proviso(j)
	}
	return c
}

func (r reporter) effectClaim(e effect) section.Claim {
	c := section.Claim{
		ID: "talk/" + e.id, Place: "Talk", Rule: effectRule, Evidence: "algolisp-comparisons",
		Statement: fmt.Sprintf("%s: %s less %s, in points", e.statement, e.with, e.without),
		Printed:   e.printed, Verdict: section.NotRun, Remark: notRun,
	}
	with, without, found := r.trainedAlike(e.with, e.without)
	if !found {
		return c
	}
	a, b := with.on(dataset.Test), without.on(dataset.Test)
	gain := a.byRecord(tokenpairing.Any).less(b.byRecord(tokenpairing.Any), r.Level)
	first := a.byRecord(tokenpairing.Top).less(b.byRecord(tokenpairing.Top), r.Level)
	switch deviations := with.otherSearch(); {
	case with.isGenerated(a):
		c.Remark = fmt.Sprintf("With %s, it is %s.", dataset.NotReal, table.PointsInterval(gain))
	case len(deviations) > 0:
		c.Ours, c.Remark = table.PointsInterval(gain), deviations.Remark()
	default:
		c.Ours, c.Verdict = table.PointsInterval(gain), section.WithinError.If(gain.Lo > 0 == e.gains)
		c.Remark = strings.TrimSpace(fmt.Sprintf("For the first candidate it is %s. The models have width %d, and had %s each. They learned from %s. %s",
			table.PointsInterval(first), with.Settings.Width, seedsInWords(min(len(a), len(b))), with.History.LearnedFrom(with.Settings), with.proviso(a)))
	}
	return c
}

func seedsInWords(n int) string {
	if n == 1 {
		return "one seed"
	}
	return fmt.Sprint(n, " seeds")
}

// trainedAlike returns two rows of these names that differ in nothing else, and were judged on the same test records.
func (r reporter) trainedAlike(first, second string) (a, b row, found bool) {
	rest := func(s model.Settings) model.Settings {
		s.Tokens, s.Attention, s.Syntax = 0, false, false
		return unseeded(s)
	}
	for _, a := range r.rows {
		for _, b := range r.rows {
			if a.Settings.Name() == first && b.Settings.Name() == second && rest(a.Settings) == rest(b.Settings) &&
				a.History.Train == b.History.Train && a.params == b.params && a.on(dataset.Test).pairsWith(b.on(dataset.Test)) {
				return a, b, true
			}
		}
	}
	return a, b, false
}

func (r row) isGenerated(j judged) bool { return r.History.Train.Generated || j[0].Source.Generated }

// proviso is for a verdict on files that are not the pinned ones.
func (r row) proviso(j judged) string {
	if r.History.Train.Real && j[0].Source.Real {
		return ""
	}
	return "Provided that the files given were the real AlgoLisp."
}

// otherTraining lists how a model's training differs from that in the talk's code.
func (r row) otherTraining() section.Deviations {
	ours, theirs := r.Settings, tokenpairing.TalkSettings()
	return slices.Concat(
		section.Deviation("--width", ours.Width, theirs.Width),
		section.Deviation("--embedding", ours.Embedding, theirs.Embedding),
		section.Deviation("--epochs", ours.Epochs, theirs.Epochs),
		section.Deviation("--batch", ours.Batch, theirs.Batch),
		section.Deviation("--rate", ours.Rate, theirs.Rate),
		section.Deviation("train's --limit", r.History.Train.Limit, 0))
}

func (r row) otherSearch() section.Deviations {
	return slices.Concat(section.Deviation("--beam", r.params.Beam, tokenpairing.Defaults().Beam), section.Deviation("--limit", r.params.Limit, 0))
}
