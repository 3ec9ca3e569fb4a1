package present

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/figures"
	"pragrank/section"
	"pragrank/stats"
)

// differenceFigures returns the figure of each listener's success less L1's, or less that of --against, if the logs
// have such a pair. Its rows stay legible where many curves would not.
func (r replays) differenceFigures(name string, logs []*log) []section.Figure {
	reference := cmp.Or(r.Against, pragmatic)
	logs = slices.DeleteFunc(slices.Clone(logs), func(l *log) bool { return l.score(reference) == nil })
	others := slices.DeleteFunc(r.listenersOf(logs), func(l string) bool { return l == reference || !r.Shows(l) })
	if len(others) == 0 {
		return nil
	}
	f, logs := r.ofLogs(name, figures.Caption{
		Title: fmt.Sprintf("Difference from %s in success on %s, standard protocol", r.Label(reference), logs[0].domain),
		Note: "Success by the last turn, paired on the same interactions. " + r.pairedIntervalNote() +
			" They are not corrected for the number of listeners.",
	}, logs)
	for _, l := range logs {
		f.From = append(f.From, l.score(reference).recipe)
	}
	f.Draw = func(caption figures.Caption) figures.Figure {
		var rows []string
		for _, listener := range others {
			rows = append(rows, r.Label(listener))
		}
		var panels []figures.Panel
		for _, l := range logs {
			curve := r.differences(l, others, reference)
			panels = append(panels, figures.Panel{Title: l.panelTitle(), Curves: []figures.Curve{curve}})
		}
		along := figures.Axis{
			Label: "points above " + r.Label(reference), Format: figures.FormatPoints, Covers: []float64{0},
		}
		return figures.DotRows(caption, along, rows, panels)
	}
	return []section.Figure{f}
}

// differences has a point for each listener that heard the log, with the interval of the table of comparisons.
func (r replays) differences(l *log, listeners []string, reference string) (curve figures.Curve) {
	base := l.score(reference).final()
	for row, listener := range listeners {
		if s := l.score(listener); s != nil && len(base) > 0 {
			differences := s.final()
			floats.Sub(differences, base)
			curve.Points = append(curve.Points, point(row, l.clusters.Mean(differences, stats.Difference, r.Level)))
		}
	}
	return curve
}
