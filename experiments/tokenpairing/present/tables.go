package present

import (
	"fmt"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/seed"
	"pragrank/internal/table"
	"pragrank/stats"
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

func (r reporter) intervals() string {
	return r.Percent() + " intervals treat the records that share a golden program as one cluster."
}

// shares returns a table with a row for each split and model.
func (r reporter) shares(name, title, note string, columns ...column) table.Table {
	t := table.Table{Name: name, Title: title, Caveat: r.caveat, Columns: []string{"split", "model", "records"}, Notes: []string{note + " " + r.intervals()}}
	for _, c := range columns {
		t.Columns = append(t.Columns, c.heading)
	}
	for _, split := range r.splits() {
		for _, e := range r.entries {
			if s := e.split(split); s != nil {
				row := []table.Cell{table.Text(split), table.Text(e.Name), table.Count(len(s.Programs))}
				for _, c := range columns {
					row = append(row, table.PercentInterval(r.share(s, c.measure), 1))
				}
				t.Add(row...)
			}
		}
	}
	return t
}

func (r reporter) accuracy() table.Table {
	t := r.shares("algolisp-accuracy", "AlgoLisp: programs that pass every test",
		"The talk's figures probably count any candidate of a beam of 10.", top, anyOf)
	for _, e := range r.entries {
		if e.Foreign {
			t.Notes = append(t.Notes, e.Name+" was trained on another dataset, which may have held some of these programs.")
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

// difference returns a's share less b's on the same records, and its p-value.
func (r reporter) difference(a, b *tokenpairing.Split, m tokenpairing.Measure) (stats.Estimate, float64) {
	x, clusters := a.Outcomes(m), stats.ClusterBy(a.Programs)
	for i, y := range b.Outcomes(m) {
		x[i] -= y
	}
	return clusters.Mean(x, stats.Difference, r.Level), stats.SignFlip(clusters.Sums(x), seed.Source(0, "algolisp comparison"))
}

// paired reports whether two models were judged on the same records.
func paired(a, b *tokenpairing.Split) bool {
	return a != nil && b != nil && a.Source == b.Source && len(a.Programs) == len(b.Programs)
}

func (r reporter) comparisons() table.Table {
	base, ok := r.named("Model_200")
	if !ok {
		base = r.entries[0]
	}
	t := table.Table{
		Name: "algolisp-comparisons", Title: "AlgoLisp: each model less " + base.Name + ", on the same records", Caveat: r.caveat,
		Columns: []string{"split", "model", "by tests", "points", "p (Holm)"},
		Notes:   []string{r.intervals() + " Tests flip the signs of whole clusters. Each model was trained once: neither covers the variation between seeds."},
	}
	var p []float64
	for _, split := range r.splits() {
		for _, e := range r.entries {
			if split == dataset.Dev || e.domain == base.domain || !paired(e.split(split), base.split(split)) {
				continue
			}
			for _, c := range []column{top, anyOf} {
				points, value := r.difference(e.split(split), base.split(split), c.measure)
				t.Add(table.Text(split), table.Text(e.Name), table.Text(c.heading), table.PointsInterval(points), table.Cell{})
				p = append(p, value)
			}
		}
	}
	for i, adjusted := range stats.Holm(p) {
		t.Rows[i][len(t.Columns)-1] = table.PValue(adjusted)
	}
	return t
}

func (r reporter) models() table.Table {
	t := table.Table{
		Name: "algolisp-models", Title: "AlgoLisp: the models", Caveat: r.caveat,
		Columns: []string{"model", "tokens", "length", "width", "parameters", "epochs", "beam", "well-typed"},
		Notes: []string{"Length is the mean number of tokens in a training program. Model_81 is the talk's name for no pairing. " +
			"Well-typed is the share of unmasked top-1 candidates that type-check, over all splits."},
	}
	for _, e := range r.entries {
		valid, records := 0.0, 0.0
		for _, s := range e.Splits {
			for _, x := range s.Outcomes(tokenpairing.TopValid) {
				valid, records = valid+x, records+1
			}
		}
		t.Add(table.Text(e.Name), table.Count(e.Tokens), table.Decimal(e.History.MeanTokens, 1), table.Count(e.Settings.Width),
			table.Count(e.Parameters), table.Count(e.Settings.Epochs), table.Count(e.params.Beam), table.Percent(valid/records, 1))
		if e.History.Train != r.entries[0].History.Train {
			t.Notes = append(t.Notes, fmt.Sprintf("%s and %s were trained on different data.", e.Name, r.entries[0].Name))
		}
	}
	return t
}
