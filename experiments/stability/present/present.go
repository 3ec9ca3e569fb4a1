// Package present makes the tables, metrics, claims and Figure 9 of stability.
package present

import (
	"context"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pragrank/experiments/stability"
	"pragrank/figures"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// Chapter introduces the results on the page.
var Chapter = section.Chapter{
	ID: "stability", Place: 6.5, Title: "Stability",
	Intro: "As listeners reason more deeply, the order of two programs may settle for good: it is stable. This measures, on random " +
		"lexicons whose cells are true with chance p, how many of the stable orders L1 has already.",
}

// Section presents the one result that there may be.
func Section(_ context.Context, results []section.Result[stability.Result], o section.Options) (s section.Section, err error) {
	s.Claims = claims(nil, nil)
	for _, result := range results {
		p, err := section.Params[stability.Params](result.Recipes[0])
		if err != nil {
			return s, err
		}
		s.Claims = claims(result.Data.Cells, deviations(p))
		cells := withIntervals(result.Data.Cells, p, o)
		intervals := o.Percent() + " bootstrap intervals over lexicons."
		s.AddTable(section.Everywhere, summaryTable(p, cells, intervals))
		s.AddTable(section.Nowhere, cellTable(cells, intervals))
		s.Figures = append(s.Figures, section.Figure{
			Name: "figure9-stability",
			Caption: figures.Caption{
				Title: "Figure 9: share of stable orders that L1 already has",
				Note: "Each faint dot is one random lexicon, in which a program fits an example with chance p. " +
					"Lines join the means, and bars are " + intervals,
			},
			Draw: func(c figures.Caption) figures.Figure { return figure(c, cells) },
		})
		var metrics []section.Metric
		for _, c := range cells {
			if len(c.Values) > 0 {
				metrics = append(metrics, metric(c))
			}
		}
		metrics = append(metrics, section.Timed("stability/seconds", result.Data.Seconds))
		lexicons := fmt.Sprintf("%d a cell, of sizes %d to %d at p = %v, with %d iterations", p.Lexicons, p.MinSize, p.MaxSize, p.P, p.Iterations)
		s.Measure(result.Recipes[0], section.Setup{"lexicons": lexicons}, metrics...)
	}
	return s, nil
}

// figure has a dot for each lexicon and, for each p, the means with their intervals.
func figure(caption figures.Caption, cells []stability.Cell) figures.Figure {
	var series []figures.Series
	undefined := 0
	for i, c := range cells {
		if i == 0 || c.P != cells[i-1].P {
			series = append(series, figures.Series{Name: fmt.Sprint("p = ", c.P)})
		}
		last, mean := &series[len(series)-1], figures.Point{X: float64(c.Size), Y: c.Mean, Lo: c.Lo, Hi: c.Hi}
		last.Samples = append(last.Samples, figures.Sample{Point: mean, Values: c.Values})
		undefined += c.Undefined
	}
	if undefined > 0 {
		caption = caption.Adding(fmt.Sprintf("Lexicons left out because they order no pair of programs: %d.", undefined))
	}
	x := figures.Axis{Label: "lexicon size", Format: figures.FormatCount, Whole: true}
	y := figures.Axis{Label: "share of stable orders formed at L1", Format: figures.FormatDecimal, Covers: []float64{0.8, 1}}
	return figures.Scatter(caption, x, y, series)
}

// withIntervals returns the cells with the intervals that o asks for. A stored
// one, which is at 95%, is kept if it is such an interval and has width.
func withIntervals(cells []stability.Cell, p stability.Params, o section.Options) []stability.Cell {
	cells = slices.Clone(cells)
	for i, c := range cells {
		if len(c.Values) > 0 && (o.Level != 0.95 || o.Resamples != p.Resamples || c.Lo == c.Hi) {
			e := o.Bootstrap(fmt.Sprint("stability ", i)).Mean(c.Values, stats.Share)
			cells[i].Lo, cells[i].Hi = e.Lo, e.Hi
		}
	}
	return cells
}

func cellMean(c stability.Cell) stats.Estimate {
	if len(c.Values) == 0 {
		return stats.Estimate{Value: math.NaN()}
	}
	return stats.Estimate{Value: c.Mean, Lo: c.Lo, Hi: c.Hi, N: len(c.Values)}
}

func metric(c stability.Cell) section.Metric {
	m := section.Metric{Name: fmt.Sprintf("stability/p%v/n%d/frac-stable", c.P, c.Size), Estimate: cellMean(c), Unit: section.Share, Gate: section.Fixed}
	if c.Undefined > 0 {
		m.Gate = section.Ungated // with another seed the cell may be empty
	}
	// A few small lexicons may all be at 1, so allow for one program in each moving.
	m.Noise = math.Sqrt((stat.PopVariance(c.Values, nil) + 1/float64(c.Size*c.Size)) / float64(len(c.Values)))
	return m
}

// summaryTable has a column for each p, and a row for a few round sizes.
func summaryTable(p stability.Params, cells []stability.Cell, intervals string) table.Table {
	t := table.Table{
		Name: "stability", Title: "Stability: mean share of stable orders that L1 already has", Columns: []string{"size"},
		Notes: []string{fmt.Sprintf("%d random lexicons a cell, %d iterations; %s A lexicon that orders no pair is left out. stability-cells in tables/ has every size.",
			p.Lexicons, p.Iterations, intervals)},
	}
	var sizes []int
	for _, c := range cells {
		if slices.Contains([]int{p.MinSize, 5, 10, 20, 30, 50, 100, 200, 500, p.MaxSize}, c.Size) && !slices.Contains(sizes, c.Size) {
			sizes = append(sizes, c.Size)
		}
	}
	shown := p.P[:min(len(p.P), 4)] // as many as fit
	for _, chance := range shown {
		t.Columns = append(t.Columns, fmt.Sprint("p = ", chance))
	}
	for _, size := range sizes {
		row := append([]table.Cell{table.Count(size)}, make([]table.Cell, len(shown))...)
		for _, c := range cells {
			if column := slices.Index(shown, c.P); c.Size == size && column >= 0 {
				row[1+column] = table.DecimalInterval(cellMean(c), 3)
			}
		}
		t.Add(row...)
	}
	return t
}

func cellTable(cells []stability.Cell, intervals string) table.Table {
	t := table.Table{
		Name: "stability-cells", Title: "Stability at every size", Columns: []string{"p", "size", "lexicons", "undefined", "frac-stable"},
		Notes: []string{intervals + " A lexicon that orders no pair is undefined, and left out of the mean."},
	}
	for _, c := range cells {
		t.Add(table.Number(c.P, fmt.Sprint(c.P)), table.Count(c.Size), table.Count(len(c.Values)), table.Count(c.Undefined), table.DecimalInterval(cellMean(c), 3))
	}
	return t
}
