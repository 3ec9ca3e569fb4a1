// Package present makes the tables, metrics and figure of scale.
package present

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pragrank/experiments/scale"
	"pragrank/figures"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// Chapter introduces the results on the page.
var Chapter = section.Chapter{
	ID: "scale", Place: 13, Title: "Larger lexicons",
	Intro: "What each listener costs, and how often it is right, as the number of programs grows. This is ours, " +
		"and the speakers are simulated.",
}

// Section presents each domain's result.
func Section(_ context.Context, results []section.Result[scale.Result], o section.Options) (s section.Section, err error) {
	if len(results) == 0 {
		return s, nil
	}
	every := table.Table{
		Name: "scale", Title: "Cost and accuracy as the lexicon grows", Caveat: "simulated speakers",
		Columns: []string{"domain", "programs", "listener", "success", "median turn", "worst turn", "setup", "memory"},
		Notes: []string{"Setup is distilling a ranking, or building L1's tables. " +
			"Intervals are " + o.Percent() + ", Wilson's over interactions."},
	}
	largest := every
	largest.Name, largest.Title = "scale-largest", "Cost and accuracy at the largest size that was run"
	var columns []column
	for _, result := range results {
		r, c := result.Data, column{domain: result.Domain}
		speakers := fmt.Sprintf("%d interactions of %s, of at most %d examples", r.Targets, r.Speaker, r.Examples)
		every.Notes = append(every.Notes, result.Domain+": "+speakers+" at each size.")
		for i, size := range r.Sizes {
			for _, l := range size.Listeners {
				name := fmt.Sprintf("scale/%s/n%d/%s", result.Domain, size.Programs, l.Name)
				success := stats.Wilson(stat.Mean(l.Success, nil), len(l.Success), o.Level)
				cells := []table.Cell{
					table.Text(result.Domain), table.Count(size.Programs), table.Text(l.Name), table.PercentInterval(success, 1),
					table.Seconds(l.MedianTurn), table.Seconds(l.WorstTurn), table.Seconds(l.Setup), table.Bytes(l.Bytes),
				}
				every.Add(cells...)
				if i == len(r.Sizes)-1 {
					largest.Add(cells...)
				}
				s.Measure(result.Recipe(size.Part()), section.Setup{"speakers": speakers}, metrics(name, l, success, o)...)
				c.add(o.Curve(l.Name), float64(size.Programs), l, o.Bootstrap(name).Mean(l.Success, stats.Share))
			}
		}
		columns = append(columns, c)
	}
	s.AddTable(section.ByCommand, every)
	s.AddTable(section.InSummary, largest)
	s.Figures = []section.Figure{{
		Name: "scale",
		Caption: figures.Caption{
			Title:  "From what size is a ranking worth having?",
			Caveat: "simulated speakers, not people",
			Note:   "A turn too short for the clock is drawn at 10 ns.",
		},
		Draw: func(c figures.Caption) figures.Figure { return figure(c, columns) },
	}}
	return s, nil
}

func metrics(name string, l scale.Listener, success stats.Estimate, o section.Options) []section.Metric {
	n := float64(success.N)
	accuracy := section.Metric{
		Name: name + "/success", Estimate: success, Unit: section.Share, Gate: section.Fixed,
		Noise: math.Sqrt((success.Value*(1-success.Value) + 1/n) / n),
	}
	if listener, _ := o.Listener(l.Name); listener.Seeded {
		accuracy.Gate = section.Trained
	}
	return []section.Metric{
		accuracy,
		section.Timed(name+"/turn-seconds", l.MedianTurn),
		section.Timed(name+"/worst-turn-seconds", l.WorstTurn),
		section.Timed(name+"/setup-seconds", l.Setup),
		section.Plain(name+"/bytes", float64(l.Bytes), section.Count, section.Ungated),
	}
}

// A column is one domain's curves for each row of the figure: turn, memory, set-up and success.
type column struct {
	domain string
	sizes  []float64
	rows   [4][]figures.Curve
}

// add adds a listener's measurements at one size to its curves.
func (c *column) add(curve figures.Curve, programs float64, l scale.Listener, success stats.Estimate) {
	add := func(row int, y, lo, hi float64) {
		i := slices.IndexFunc(c.rows[row], func(each figures.Curve) bool { return each.Name == curve.Name })
		if i < 0 {
			i, c.rows[row] = len(c.rows[row]), append(c.rows[row], curve)
		}
		c.rows[row][i].Points = append(c.rows[row][i].Points, figures.Point{X: programs, Y: y, Lo: lo, Hi: hi})
	}
	c.sizes = append(c.sizes, programs)
	add(0, l.MedianTurn, l.MedianTurn, l.WorstTurn)
	add(1, float64(l.Bytes), 0, 0)
	if l.Setup > 0 {
		add(2, l.Setup, 0, 0)
	}
	add(3, success.Value, success.Lo, success.Hi)
}

func figure(caption figures.Caption, columns []column) figures.Figure {
	axes := []figures.Axis{
		figures.SecondsAxis("turn: median, to worst"),
		{Label: "memory", Format: figures.FormatBytes, Log: true},
		figures.SecondsAxis("time to distil or set up"),
		{Label: "success", Format: figures.FormatPercent, Covers: []float64{0}},
	}
	rows := make([][]figures.Chart, len(axes))
	for i, c := range columns {
		x := figures.Axis{Format: figures.FormatCount, Log: true, Covers: c.sizes}
		for row, y := range axes {
			rows[row] = append(rows[row], figures.Chart{Panel: figures.Panel{Curves: c.rows[row]}, X: x, Y: y, Style: figures.Bars})
		}
		rows[0][i].Title = c.domain
		rows[len(rows)-1][i].X.Label = "programs"
	}
	return figures.Grid(caption, rows)
}
