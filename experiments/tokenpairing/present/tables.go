package present

import (
	"fmt"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/table"
	"pragrank/stats"

	"gonum.org/v1/gonum/stat"
)

// A column is a measure with its heading.
type column struct {
	heading string
	measure tokenpairing.Measure
}

var (
	top    = column{"top-1", tokenpairing.Top}
	anyOf  = column{"any of the beam", tokenpairing.Any}
	masked = column{"masked top-1", tokenpairing.Masked}
	guided = column{"masked, 3 tests visible", tokenpairing.Guided}
)

// intervals says what they cover.
func (r reporter) intervals() string {
	clusters := r.Percent() + " intervals treat the records that share a golden program as one cluster."
	if slices.ContainsFunc(r.rows, func(row row) bool { return len(row.seeds) > 1 }) {
		return clusters + " A model with several seeds shows their mean, and its interval covers other seeds too."
	}
	return clusters
}

// shares returns a table with a row for each split and model.
func (r reporter) shares(name, title, note string, columns ...column) table.Table {
	t := table.Table{Name: name, Title: title, Caveat: r.caveat(), Columns: []string{"split", "model", "records"}, Notes: []string{note + " " + r.intervals()}}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.heading)
	}
	for _, split := range r.splits() {
		for _, row := range r.rows {
			if j := row.on(split); j != nil {
				cells := []table.Cell{table.Text(split), table.Text(row.Name), table.Count(len(j[0].Programs))}
				for _, c := range columns {
					cells = append(cells, table.PercentInterval(j.byRecord(c.measure).share(r.Level), 1))
				}
				t.Add(cells...)
			}
		}
	}
	return t
}

func (r reporter) accuracy() table.Table {
	t := r.shares("algolisp-accuracy", "AlgoLisp: programs that pass every test",
		"The talk's figures probably count any candidate of a beam of 10.", top, anyOf)
	if slices.Contains(r.splits(), string(dataset.HeldOut)) {
		t.Notes = append(t.Notes, "Held-out is the part of dev that a model did not learn from. It chose the model's weights.")
	}
	for _, row := range r.rows {
		switch {
		case row.Foreign:
			t.Notes = append(t.Notes, row.Name+" may have learned from another dataset, which may have held some of these programs.")
		case row.Settings.Augment > 0:
			t.Notes = append(t.Notes, row.Name+" also learned from generated records, which may have programs of test, though none that is held out.")
		}
	}
	return t
}

func (r reporter) exactMatch() table.Table {
	return r.shares("algolisp-exact", "AlgoLisp: programs that are the golden one", "A right program may differ from the golden one.",
		column{top.heading, tokenpairing.TopExact}, column{anyOf.heading, tokenpairing.AnyExact})
}

func (r reporter) searches() table.Table {
	return r.shares("algolisp-search", "AlgoLisp: beyond the talk's search",
		"Masking follows no token that would be ill-formed or ill-typed. The last column takes the likeliest candidate "+
			"that passes a record's first three tests, and judges that one on the others.", masked, guided)
}

func (r reporter) comparisons() table.Table {
	base, ok := r.named("Model_200")
	if !ok {
		base = r.rows[0]
	}
	t := table.Table{
		Name: "algolisp-comparisons", Title: "AlgoLisp: each model less " + base.Name + ", on the same records", Caveat: r.caveat(),
		Columns: []string{"split", "model", "by tests", "points", "p (Holm)", "each program once"},
		Notes: []string{r.intervals() + " The test is then a t test. Between single runs it flips the signs of whole clusters, " +
			"and nothing covers other seeds. The last column gives every golden program the same weight, however many records it has."},
	}
	const pColumn = 4
	var p []float64
	for _, split := range []string{dataset.Test, dataset.Hard} {
		for _, row := range r.rows {
			ours, theirs := row.on(split), base.on(split)
			if row.domain == base.domain || !ours.pairsWith(theirs) {
				continue
			}
			for _, c := range []column{top, anyOf} {
				a, b := ours.byRecord(c.measure), theirs.byRecord(c.measure)
				points, once := a.less(b, r.Level), ours.byProgram(c.measure).less(theirs.byProgram(c.measure), r.Level)
				t.Add(table.Text(split), table.Text(row.Name), table.Text(c.heading), table.PointsInterval(points), table.Cell{}, table.PointsInterval(once))
				p = append(p, a.pValue(b, r.Level))
			}
		}
	}
	for i, adjusted := range stats.Holm(p) {
		t.Rows[i][pColumn] = table.PValue(adjusted)
	}
	return t
}

func (r reporter) models() table.Table {
	t := table.Table{
		Name: "algolisp-models", Title: "AlgoLisp: the models", Caveat: r.caveat(),
		Columns: []string{"model", "tokens", "length", "width", "parameters", "epochs", "beam", "well-typed", "seeds"},
		Notes: []string{"Length is the mean number of tokens in a training program. Model_81 is the talk's name for no pairing. " +
			"Well-typed is the share of unmasked top-1 candidates that type-check, over all splits."},
	}
	for _, row := range r.rows {
		var valid []float64
		for _, e := range row.seeds {
			for _, s := range e.Splits {
				valid = append(valid, s.Outcomes(tokenpairing.TopValid)...)
			}
		}
		t.Add(table.Text(row.Name), table.Count(row.Tokens), table.Decimal(row.History.MeanTokens, 1), table.Count(row.Settings.Width), table.Count(row.Parameters),
			table.Count(row.Settings.Epochs), table.Count(row.params.Beam), table.Percent(stat.Mean(valid, nil), 1), table.Count(len(row.seeds)))
		if first := r.rows[0]; row.History.Train != first.History.Train || row.Settings.Augment != first.Settings.Augment {
			t.Notes = append(t.Notes, fmt.Sprintf("%s and %s were trained on different data. The first learned from %s.",
				row.Name, first.Name, row.History.LearnedFrom(row.Settings)))
		}
	}
	return t
}

// answers has a row for each model and split on which solve was tried.
func (r reporter) answers() table.Table {
	t := table.Table{
		Name: "algolisp-solve", Title: "AlgoLisp: what solve makes of the descriptions alone", Caveat: r.caveat(),
		Columns: []string{"split", "model", "records", "answered", "right, of those"},
		Notes:   []string{"It refuses the rest. An answer is right if it passes every test. " + r.intervals()},
	}
	for _, row := range r.rows {
		for _, e := range row.seeds {
			for _, s := range e.Splits {
				if answered, right := r.answerShares(s); answered.N > 0 {
					t.Add(table.Text(s.Name), table.Text(e.Name), table.Count(answered.N), table.PercentInterval(answered, 1), table.PercentInterval(right, 1))
				}
			}
		}
	}
	return t
}
