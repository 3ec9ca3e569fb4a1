package present

import (
	"pragrank/algolisp/model"
	"pragrank/experiments/tokenpairing"
	"pragrank/figures"
	"pragrank/internal/table"
)

// untried returns a reporter of one model that has not been judged.
func untried(name string, m *model.Model) reporter {
	return reporter{rows: []row{{entry: entry{Result: tokenpairing.Result{Name: name, Settings: m.Settings, History: m.History}}}}}
}

// Trained returns the summary of a training run that ended with last.
func Trained(name string, m *model.Model, last model.Progress) table.Table {
	h, seconds := m.History, last.Elapsed.Seconds()
	t := table.Table{
		Name: "algolisp-training", Title: "Training", Caveat: untried(name, m).caveat(),
		Columns: []string{"model", "records", "parameters", "steps", "first dev loss", "dev loss", "time", "GFLOP/s"},
		Notes:   []string{"Loss is cross-entropy in nats a token. Time and speed cover the steps of this run, and speed counts matrix products only."},
	}
	t.Add(table.Text(name), table.Count(h.Train.Records), table.Count(m.Parameters()), table.Count(h.Curve[len(h.Curve)-1].Step),
		table.Decimal(h.Curve[0].Dev, 4), table.Decimal(h.Curve[h.Kept].Dev, 4), table.Seconds(seconds), table.Decimal(float64(last.Operations)/seconds/1e9, 0))
	return t
}

// LossFigure draws one model's loss curves.
func LossFigure(name string, m *model.Model) figures.Figure {
	r := untried(name, m)
	return r.lossFigure(figures.Caption{Title: lossTitle, Caveat: r.caveat()})
}
