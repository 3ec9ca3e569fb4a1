// Package present makes the tables, metrics, figures and claims of the talk's models.
package present

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/distinct"
	"pragrank/section"
	"pragrank/stats"
)

// A reporter makes the section from its rows.
type reporter struct {
	section.Options
	rows []row
}

// Section presents each model's result.
func Section(_ context.Context, results []section.Result[tokenpairing.Result], o section.Options) (s section.Section, err error) {
	var entries []entry
	for _, result := range results {
		p, err := section.Params[tokenpairing.Params](result.Recipes[0])
		if err != nil {
			return s, err
		}
		entries = append(entries, entry{result.Data, result.Domain, result.Recipe, p})
	}
	r := reporter{o, rowsOf(entries)}
	s.Claims = r.claims()
	if len(r.rows) == 0 {
		return s, nil
	}
	s.AddTable(section.Everywhere, r.accuracy())
	s.AddTable(section.ByCommand, r.exactMatch())
	s.AddTable(section.ByCommand, r.searches())
	s.AddTable(section.ByCommand, r.comparisons())
	s.AddTable(section.ByCommand, r.models())
	s.AddTable(section.ByCommand, r.answers())
	s.Figures = r.figures()
	for _, row := range r.rows {
		for _, e := range row.seeds {
			r.measure(e, &s)
		}
	}
	return s, nil
}

// caveat says what the models were judged on, and what they learned from.
func (r reporter) caveat() string {
	var judgedOn, learnedFrom []string
	for _, row := range r.rows {
		learnedFrom = distinct.Append(learnedFrom, row.History.LearnedFrom(row.Settings))
		for _, s := range row.Splits {
			judgedOn = distinct.Append(judgedOn, s.Source.Origin())
		}
	}
	generated := model.Source{Generated: true}.Origin()
	if all := distinct.Append(slices.Clone(judgedOn), learnedFrom...); len(all) == 1 && all[0] == generated {
		return dataset.NotReal
	}
	learned := "learned from " + strings.Join(learnedFrom, "; or from ")
	if judgedOn == nil {
		return learned
	}
	return "judged on " + strings.Join(judgedOn, " and ") + "; " + learned
}

// splits returns the names of the splits that any model was judged on.
func (r reporter) splits() []string {
	return slices.DeleteFunc(tokenpairing.SplitNames(), func(name string) bool {
		return !slices.ContainsFunc(r.rows, func(row row) bool { return row.on(name) != nil })
	})
}

// named returns the first row whose settings have that name.
func (r reporter) named(name string) (row, bool) {
	if i := slices.IndexFunc(r.rows, func(row row) bool { return row.Settings.Name() == name }); i >= 0 {
		return r.rows[i], true
	}
	return row{}, false
}

func (r reporter) measure(e entry, into *section.Section) {
	for _, s := range e.Splits {
		var metrics []section.Metric
		add := func(measure tokenpairing.Measure, share stats.Estimate) {
			name := strings.Join([]string{"algolisp", e.domain, s.Name, string(measure)}, "/")
			metrics = append(metrics, section.Metric{Name: name, Estimate: share, Unit: section.Share, Gate: section.Own})
		}
		for _, measure := range tokenpairing.Measures() {
			add(measure, judged{&s}.byRecord(measure).share(r.Level))
		}
		if answered, right := r.answerShares(s); answered.N > 0 {
			if add(tokenpairing.Answered, answered); right.N > 0 {
				add(tokenpairing.AnsweredRight, right)
			}
		}
		records := fmt.Sprintf("%d records with checksum %.12s", s.Source.Records, s.Source.Checksum)
		into.Measure(e.recipeOf(s.Name), section.Setup{"beam": fmt.Sprint(e.params.Beam), s.Name + " split": records}, metrics...)
	}
}

// answerShares returns how many of the records solve answered, and how many of those
// answers are right. Both are empty if solve was not tried.
func (r reporter) answerShares(s tokenpairing.Split) (answered, right stats.Estimate) {
	if s.Solved[tokenpairing.Answered] == "" {
		return answered, right
	}
	var programs []int
	var outcomes []float64
	isRight := s.Outcomes(tokenpairing.AnsweredRight)
	for i, x := range s.Outcomes(tokenpairing.Answered) {
		if x == 1 {
			programs, outcomes = append(programs, s.Programs[i]), append(outcomes, isRight[i])
		}
	}
	return judged{&s}.byRecord(tokenpairing.Answered).share(r.Level), stats.ClusterBy(programs).Mean(outcomes, stats.Share, r.Level)
}
