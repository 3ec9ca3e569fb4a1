// Package present makes the tables, metrics and claims of the prediction of tags.
package present

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"pragrank/experiments/tags"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// The macro-F1 that the talk prints, for problems of its own.
const talkBagOfWords, talkTransformer = 0.287, 0.240

const tagsRule = "Not testable without the talk's own 5,000 problems and its list of tags."

func talkMacroF1(method string) (cell table.Cell) {
	if printed, ok := map[string]float64{tags.BagOfWords: talkBagOfWords, tags.Transformer: talkTransformer}[method]; ok {
		cell = table.Decimal(printed, 3)
	}
	return cell
}

// Section presents the one result that there may be.
func Section(_ context.Context, results []section.Result[tags.Result], o section.Options) (s section.Section, err error) {
	scores := tagScores{Options: o}
	for _, result := range results {
		p, err := section.Params[tags.Params](result.Recipes[0])
		if err != nil {
			return s, err
		}
		scores.Result = result.Data
		summary, metrics := scores.table(p)
		s.AddTable(section.Everywhere, summary)
		s.AddTable(section.Nowhere, scores.tableByTag())
		for i, method := range result.Data.Methods {
			s.Measure(result.Recipe(method.Name), section.Setup{"folds": fmt.Sprint(p.Folds)}, metrics[i])
		}
	}
	s.Claims = []section.Claim{scores.claim(tags.BagOfWords), scores.claim(tags.Transformer), scores.gapClaim()}
	return s, nil
}

// tagScores computes macro-F1, with intervals that resample whole contests.
type tagScores struct {
	tags.Result
	section.Options
}

// predicted returns a method's predictions, or nil if it was not run.
func (r tagScores) predicted(method string) []tags.Set {
	if i := slices.IndexFunc(r.Methods, func(m tags.Predictions) bool { return m.Name == method }); i >= 0 {
		return r.Methods[i].Predicted
	}
	return nil
}

// estimate returns the macro-F1 of predicted, less that of baseline if there is one.
func (r tagScores) estimate(predicted, baseline []tags.Set) stats.Estimate {
	e := r.Bootstrap("tags").Statistic(slices.Max(r.Contests)+1, stats.Difference, func(counts []int) float64 {
		macroF1 := func(predicted []tags.Set) float64 {
			var tally tags.Tally
			for i, set := range predicted {
				if times := counts[r.Contests[i]]; times > 0 {
					tally.Add(r.Truth[i], set, times)
				}
			}
			return tally.MacroF1(len(r.Tags))
		}
		return macroF1(predicted) - macroF1(baseline)
	})
	e.N = len(r.Truth)
	return e
}

// table also returns each method's metric.
func (r tagScores) table(p tags.Params) (t table.Table, metrics []section.Metric) {
	t = table.Table{
		Name: "tags", Title: "Predicting the tags of Codeforces problems",
		Columns: []string{"method", "macro-F1", "against logistic", "the talk, on other problems"},
		Notes: []string{
			fmt.Sprintf("%s problems, %d tags, %d folds that keep each contest together. The %s intervals resample contests; differences are paired.",
				table.Count(len(r.Truth)), len(r.Tags), p.Folds, r.Percent()),
			"Data: " + tags.Files()[0].Source.Credit + ".",
		},
	}
	for _, method := range r.Methods {
		e := r.estimate(method.Predicted, nil)
		var difference table.Cell
		if baseline := r.predicted(tags.Logistic); baseline != nil && method.Name != tags.Logistic {
			difference = table.DecimalInterval(r.estimate(method.Predicted, baseline), 3)
		}
		t.Add(table.Text(method.Name), table.DecimalInterval(e, 3), difference, talkMacroF1(method.Name))
		metrics = append(metrics, r.metric(method.Name, e))
	}
	return t, metrics
}

func (r tagScores) metric(method string, e stats.Estimate) section.Metric {
	metric := section.Metric{Name: "tags/" + method + "/macro-f1", Estimate: e, Unit: section.Share, Gate: section.Fixed}
	if method != tags.AlwaysYes {
		// The seed draws the folds, which moves a score by no more than drawing the problems would.
		metric.Gate, metric.Noise = section.Own, (e.Hi-e.Lo)/2/distuv.UnitNormal.Quantile((1+r.Level)/2)
	}
	return metric
}

func (r tagScores) tableByTag() table.Table {
	t := table.Table{Name: "tags-by-tag", Title: "F1 for each tag", Columns: []string{"tag", "problems"}}
	for i, tag := range r.Tags {
		having := slices.DeleteFunc(slices.Clone(r.Truth), func(s tags.Set) bool { return !s.Has(i) })
		t.Rows = append(t.Rows, []table.Cell{table.Text(tag), table.Count(len(having))})
	}
	for _, method := range r.Methods {
		t.Columns = append(t.Columns, method.Name)
		tally := tags.Count(r.Truth, method.Predicted)
		for i := range r.Tags {
			t.Rows[i] = append(t.Rows[i], table.Decimal(tally.F1(i), 3))
		}
	}
	return t
}

func (r tagScores) claim(method string) section.Claim {
	c := section.Claim{
		ID: "talk/tags/" + method, Place: "Talk", Statement: "macro-F1 of the " + method + " network on Codeforces tags",
		Printed: talkMacroF1(method), Verdict: section.NotTestable, Rule: tagsRule, Evidence: "tags",
	}
	if predicted := r.predicted(method); predicted != nil {
		c.Remark = fmt.Sprintf("On %s other problems, it is %.3f.", table.Count(len(r.Truth)), tags.Count(r.Truth, predicted).MacroF1(len(r.Tags)))
	}
	return c
}

func (r tagScores) gapClaim() section.Claim {
	c := section.Claim{
		ID: "talk/tags/gap", Place: "Talk", Statement: "lead of the bag of words over the Transformer, in macro-F1",
		Printed: table.Decimal(talkBagOfWords-talkTransformer, 3), Verdict: section.NotTestable, Rule: tagsRule, Evidence: "tags",
	}
	if bag, transformer := r.predicted(tags.BagOfWords), r.predicted(tags.Transformer); bag != nil && transformer != nil {
		c.Remark = fmt.Sprintf("On other problems, with networks of our own sizes, it is %s.", table.DecimalInterval(r.estimate(bag, transformer), 3))
	}
	return c
}
