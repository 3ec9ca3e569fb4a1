// Package compare sets two runs' metrics side by side.
package compare

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/internal/report"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

// same is the largest difference that is put down to rounding.
const same = 1e-6

// A Run is one side of a comparison.
type Run struct {
	Name     string
	Metrics  []results.Metric
	Measured []*section.Measured // nil for a metrics file
}

// Load reads a results folder or a metrics file.
func Load(ctx context.Context, path string, o report.Options) (Run, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Run{}, err
	}
	if !info.IsDir() {
		metrics, err := results.ReadMetrics(ctx, path)
		return Run{Name: path, Metrics: metrics}, err
	}
	r, err := report.Load(ctx, path, o)
	if err != nil {
		return Run{}, err
	}
	return Run{path, r.Metrics(), r.Measured()}, nil
}

// Options says which metrics to list.
type Options struct {
	Only    []string // prefixes of their names
	Changed bool     // leave out those that are the same
}

// Table compares run b with run a.
func Table(a, b Run, o Options) (table.Table, error) {
	t := table.Table{
		Name: "compare", Title: "B against A", Columns: []string{"metric", "A", "B", "change", "finding"},
		Notes: []string{fmt.Sprintf("A is %s, and B is %s. ± is the longer side of an interval. A share changes by points, and a time by a factor. "+
			"= is the same, ~ is within overlapping intervals, and turns is the same end by another curve. Overlap is a cautious test: "+
			"for a paired one, replay both rankings in one run.", a.Name, b.Name)},
	}
	pairs := join(a.Metrics, b.Metrics)
	for _, prefix := range o.Only {
		if !slices.ContainsFunc(pairs, func(p pair) bool { return results.Selected(p.name, []string{prefix}) }) {
			return table.Table{}, fmt.Errorf("--only %q matches no metric", prefix)
		}
	}
	for _, p := range pairs {
		if finding := p.finding(); results.Selected(p.name, o.Only) && (finding != "=" || !o.Changed) {
			t.Add(table.Text(p.name), cell(p.a), cell(p.b), p.change(), table.Text(finding))
		}
	}
	for _, before := range a.Measured {
		for _, after := range b.Measured {
			if before.Quick || after.Quick {
				t.Caveat = "quick run"
			}
			if before.Name() == after.Name() {
				for _, difference := range after.Differences(before.Setup, "A", "B") {
					t.Notes = append(t.Notes, "Not measured alike: "+difference+".")
				}
			}
		}
	}
	return t, nil
}

// A pair is one metric in both runs. Either side may be nil.
type pair struct {
	name string
	a, b *results.Metric
}

// join lists a's metrics in their order, and then those that only b has.
func join(a, b []results.Metric) []pair {
	pairs, places := make([]pair, len(a)), map[string]int{}
	for i, m := range a {
		pairs[i], places[m.Name] = pair{name: m.Name, a: &a[i]}, i
	}
	for i, m := range b {
		if place, ok := places[m.Name]; ok {
			pairs[place].b = &b[i]
		} else {
			pairs = append(pairs, pair{name: m.Name, b: &b[i]})
		}
	}
	return pairs
}

func cell(m *results.Metric) table.Cell {
	if m == nil {
		return table.Cell{}
	}
	value, side := m.Unit.Cell(m.Value), max(m.Hi-m.Value, m.Value-m.Lo)
	switch {
	case math.IsNaN(side):
		return value
	case m.Unit == results.Share:
		return table.Estimate(m.Estimate, fmt.Sprintf("%s ±%4.1f", value, 100*side))
	case m.Unit == results.Seconds:
		return table.Estimate(m.Estimate, fmt.Sprintf("%s ±%3.0f%%", value, 100*side/m.Value))
	}
	return table.Estimate(m.Estimate, fmt.Sprintf("%.2f ±%4.2f", m.Value, side))
}

func (p pair) change() table.Cell {
	if p.a == nil || p.b == nil {
		return table.Cell{}
	}
	by := p.b.Value - p.a.Value
	switch {
	case p.a.Unit == results.Seconds:
		return table.Number(p.b.Value/p.a.Value, fmt.Sprintf("%.2fx", p.b.Value/p.a.Value))
	case math.Abs(by) <= same:
		return table.Count(0)
	case p.a.Unit == results.Share:
		return table.Number(by, fmt.Sprintf("%+.2f", 100*by))
	}
	return table.Number(by, fmt.Sprintf("%+.4g", by))
}

func (p pair) finding() string {
	switch {
	case p.b == nil:
		return "only A"
	case p.a == nil:
		return "only B"
	}
	rounding := same
	if p.a.Unit == results.Seconds {
		rounding = 1e-5 * p.a.Value
	}
	switch by := p.b.Value - p.a.Value; {
	case math.IsNaN(by):
		return "NaN"
	case math.Abs(by) <= rounding && len(p.a.ByTurn) > 0 && len(p.b.ByTurn) > 0 && !floats.EqualApprox(p.a.ByTurn, p.b.ByTurn, same):
		return "turns"
	case math.Abs(by) <= rounding:
		return "="
	case p.a.Lo <= p.b.Hi && p.b.Lo <= p.a.Hi:
		return "~"
	case by > 0:
		return "higher"
	}
	return "lower"
}
