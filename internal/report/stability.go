package report

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pragrank/experiments/stability"
	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
	"pragrank/stats"
)

func stabilitySection(_ context.Context, run *section.Run, s *section.Section) error {
	s.Claims = stabilityClaims(nil)
	files, err := section.Load[stability.Result](run, "stability")
	if err != nil {
		return err
	}
	for _, f := range files {
		p, err := section.Params[stability.Params](f)
		if err != nil {
			return err
		}
		if len(f.Data.Cells) == 0 {
			return f.Damaged(errors.New("it has no cells"))
		}
		if atPaperSizes(p) {
			s.Claims = stabilityClaims(f.Data.Cells)
		}
		cells := withIntervals(f.Data.Cells, p, run.Options)
		intervals := run.Percent() + " bootstrap intervals over lexicons."
		s.AddTable(section.Digest, stabilityDigest(p, cells, intervals))
		s.AddTable(section.Filed, stabilityTable(cells, intervals))
		s.Figures = append(s.Figures, section.Figure{
			Name: "figure9-stability", Caption: figures.Caption{Title: "Figure 9: share of stable orders that L1 already has", Note: "Bars are " + intervals},
			Draw: func(c figures.Caption) figures.Figure { return figures.Stability(c, stability.Result{Cells: cells}) },
		})

		m := s.Measure(f.Header)
		m.Setup["lexicons"] = fmt.Sprintf("%d a cell, of sizes %d to %d at p = %v, with %d iterations", p.Lexicons, p.MinSize, p.MaxSize, p.P, p.Iterations)
		for _, c := range cells {
			if len(c.Values) > 0 {
				m.Add(stabilityMetric(c))
			}
		}
		m.Add(results.Timed("stability/seconds", f.Data.Seconds))
	}
	return nil
}

// withIntervals returns the cells with the intervals that o asks for. A stored
// one, which is at 95%, is kept if it is such an interval and has width.
func withIntervals(cells []stability.Cell, p stability.Params, o Options) []stability.Cell {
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

func stabilityMetric(c stability.Cell) results.Metric {
	m := results.Metric{Name: fmt.Sprintf("stability/p%v/n%d/frac-stable", c.P, c.Size), Estimate: cellMean(c), Unit: results.Share, Gate: results.Exact}
	if c.Undefined > 0 {
		m.Gate = results.Ungated // with another seed the cell may be empty
	}
	// A few small lexicons may all be at 1, so allow for one program in each moving.
	m.Noise = math.Sqrt((stat.PopVariance(c.Values, nil) + 1/float64(c.Size*c.Size)) / float64(len(c.Values)))
	return m
}

// stabilityDigest has a column for each p, and a row for a few round sizes.
func stabilityDigest(p stability.Params, cells []stability.Cell, intervals string) table.Table {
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

func stabilityTable(cells []stability.Cell, intervals string) table.Table {
	t := table.Table{
		Name: "stability-cells", Title: "Stability at every size", Columns: []string{"p", "size", "lexicons", "undefined", "frac-stable"},
		Notes: []string{intervals + " A lexicon that orders no pair is undefined, and left out of the mean."},
	}
	for _, c := range cells {
		t.Add(table.Number(c.P, fmt.Sprint(c.P)), table.Count(c.Size), table.Count(len(c.Values)), table.Count(c.Undefined), table.DecimalInterval(cellMean(c), 3))
	}
	return t
}
