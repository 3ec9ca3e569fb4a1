package report

import (
	"context"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/stat/distuv"

	"pragrank/experiments/tags"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/stats"
	"pragrank/internal/table"
)

// talkMacroF1 is what the talk prints, for problems of its own.
func talkMacroF1(method string) (cell table.Cell) {
	if printed, ok := map[string]float64{tags.BagOfWords: 0.287, tags.Transformer: 0.240}[method]; ok {
		cell = table.Decimal(printed, 3)
	}
	return cell
}

func tagsSection(_ context.Context, run *section.Run, s *section.Section) error {
	files, err := section.Load[tags.Result](run, "tags")
	if err != nil {
		return err
	}
	scores := tagScores{Options: run.Options}
	for _, f := range files {
		p, err := section.Params[tags.Params](f)
		if err != nil {
			return err
		}
		if err := f.Data.Validate(); err != nil {
			return f.Damaged(err)
		}
		scores.Result = f.Data
		m := s.Measure(f.Header)
		m.Setup["folds"] = fmt.Sprint(p.Folds)
		s.AddTable(section.Digest, scores.table(p, m))
		s.AddTable(section.Filed, scores.tableByTag())
	}
	s.Claims = append(s.Claims, scores.claim(tags.BagOfWords), scores.claim(tags.Transformer), scores.orderClaim())
	return nil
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

// table also adds the metrics to m.
func (r tagScores) table(p tags.Params, m *section.Measured) table.Table {
	t := table.Table{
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
		m.Add(r.metric(method.Name, e))
	}
	return t
}

func (r tagScores) metric(method string, e stats.Estimate) results.Metric {
	metric := results.Metric{Name: "tags/" + method + "/macro-f1", Estimate: e, Unit: results.Share, Gate: results.Exact}
	if method != tags.AlwaysYes {
		// The seed draws the folds, which moves a score by no more than drawing the problems would.
		metric.Gate, metric.Noise = results.Trained, (e.Hi-e.Lo)/2/distuv.UnitNormal.Quantile((1+r.Level)/2)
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
		Printed: talkMacroF1(method), Verdict: section.NotTestable,
		Rule: "Not testable without the talk's own 5,000 problems and its list of tags.",
	}
	if predicted := r.predicted(method); predicted != nil {
		c.Remark = fmt.Sprintf("On %s other problems, it is %.3f.", table.Count(len(r.Truth)), tags.Count(r.Truth, predicted).MacroF1(len(r.Tags)))
	}
	return c
}

func (r tagScores) orderClaim() section.Claim {
	c := section.Claim{
		ID: "talk/tags/order", Place: "Talk", Statement: "bag of words beats the Transformer on tags (difference in macro-F1)",
		Printed: table.Decimal(0.287-0.240, 3), Verdict: section.NotRun,
		Rule: "Within sampling error if our interval for the difference lies above zero and holds the printed value.",
	}
	bag, transformer := r.predicted(tags.BagOfWords), r.predicted(tags.Transformer)
	if bag == nil || transformer == nil {
		return c
	}
	e := r.estimate(bag, transformer)
	c.Ours, c.Verdict = table.DecimalInterval(e, 3), section.WithinError.If(e.Lo > 0 && e.Contains(0.287-0.240))
	c.Remark = "These are other problems than the talk's, and it gives no sizes for its networks."
	if e.Lo > 0 {
		c.Remark = "The order holds. " + c.Remark
	}
	return c
}
