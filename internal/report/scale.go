package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"pragrank/experiments/scale"
	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
	"pragrank/stats"
)

func scaleSection(_ context.Context, run *section.Run, s *section.Section) error {
	files, err := section.Load[scale.Result](run, "scale")
	if err != nil || len(files) == 0 {
		return err
	}
	every := table.Table{
		Name: "scale", Title: "Cost and accuracy as the lexicon grows", Caveat: "simulated speakers",
		Columns: []string{"domain", "programs", "listener", "success", "median turn", "worst turn", "setup", "memory"},
		Notes:   []string{"Setup is distilling a ranking, or building L1's tables. Intervals are " + run.Percent() + ", by the bootstrap over interactions."},
	}
	largest := every
	largest.Name, largest.Title = "scale-largest", "Cost and accuracy at the largest size that was run"
	var rows []figures.ScaleRow
	for _, f := range files {
		if len(f.Data.Sizes) == 0 {
			return f.Damaged(errors.New("it has no sizes"))
		}
		r, m, row := f.Data, s.Measure(f.Header), figures.ScaleRow{Domain: f.Domain}
		speakers := fmt.Sprintf("%d interactions of %s, of at most %d examples", r.Targets, r.Speaker, r.Examples)
		every.Notes = append(every.Notes, f.Domain+": "+speakers+" at each size.")
		for i, size := range r.Sizes {
			for _, l := range size.Listeners {
				name := fmt.Sprintf("scale/%s/n%d/%s", f.Domain, size.Programs, l.Name)
				success := run.Bootstrap(name).Mean(l.Success, stats.Share)
				cells := []table.Cell{table.Text(f.Domain), table.Count(size.Programs), table.Text(l.Name), table.PercentInterval(success, 1),
					table.Seconds(l.MedianTurn), table.Seconds(l.WorstTurn), table.Seconds(l.Setup), table.Bytes(l.Bytes)}
				if every.Add(cells...); i == len(r.Sizes)-1 {
					largest.Add(cells...)
				}
				m.Add(scaleMetrics(name, l, success)...)
				plotScale(&row, size.Programs, l, success)
			}
		}
		m.Setup["speakers"] = speakers
		rows = append(rows, row)
	}
	s.AddTable(section.Printed, every)
	s.AddTable(section.Summary, largest)
	s.Figures = append(s.Figures, section.Figure{
		Name: "scale", Caption: figures.Caption{Title: "From what size is a ranking worth having?", Note: "Simulated speakers, not people. A turn too short for the clock is drawn at 10 ns."},
		Draw: func(c figures.Caption) figures.Figure { return figures.Scale(c, rows) },
	})
	return nil
}

func scaleMetrics(name string, l scale.Listener, success stats.Estimate) []results.Metric {
	n := float64(success.N)
	accuracy := results.Metric{Name: name + "/success", Estimate: success, Unit: results.Share, Gate: results.Trained,
		Noise: math.Sqrt((success.Value*(1-success.Value) + 1/n) / n)}
	if slices.Contains([]string{"L0", "L1", "single"}, l.Name) {
		accuracy.Gate = results.Exact
	}
	return []results.Metric{
		accuracy, results.Timed(name+"/turn-seconds", l.MedianTurn), results.Timed(name+"/worst-turn-seconds", l.WorstTurn),
		results.Timed(name+"/setup-seconds", l.Setup), results.Plain(name+"/bytes", float64(l.Bytes), results.Count, results.Ungated),
	}
}

// plotScale adds a listener's measurements at one size to its curves.
func plotScale(row *figures.ScaleRow, programs int, l scale.Listener, success stats.Estimate) {
	add := func(curves *[]figures.Curve, y, lo, hi float64) {
		i := slices.IndexFunc(*curves, func(c figures.Curve) bool { return c.Name == l.Name })
		if i < 0 {
			i, *curves = len(*curves), append(*curves, figures.Curve{Name: l.Name})
		}
		(*curves)[i].Points = append((*curves)[i].Points, figures.Point{X: float64(programs), Y: y, Lo: lo, Hi: hi})
	}
	add(&row.Turn, l.MedianTurn, l.MedianTurn, l.WorstTurn)
	add(&row.Memory, float64(l.Bytes), float64(l.Bytes), float64(l.Bytes))
	add(&row.Success, success.Value, success.Lo, success.Hi)
	if l.Name != "L0" { // which has nothing to set up
		add(&row.Setup, l.Setup, l.Setup, l.Setup)
	}
}
