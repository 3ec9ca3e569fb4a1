package check

import (
	"context"
	"fmt"
	"math"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/harness/report"
	"pragrank/harness/store"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

// A Run is one side of a comparison.
type Run struct {
	Name     string
	Metrics  []section.Metric
	Measured []section.Measured // nil for a metrics file
}

// Load reads a results folder or a metrics file.
func Load(ctx context.Context, path string, o section.Options) (Run, error) {
	info, err := os.Stat(path)
	if err != nil {
		return Run{}, err
	}
	if !info.IsDir() {
		metrics, err := section.ReadMetrics(ctx, path)
		return Run{Name: path, Metrics: metrics}, err
	}
	parts, err := store.Read(ctx, path)
	if err != nil {
		return Run{}, err
	}
	r, err := report.New(ctx, parts, o)
	if err != nil {
		return Run{}, err
	}
	return Run{path, r.Metrics(), r.Measured()}, nil
}

// Selection says which metrics a comparison lists.
type Selection struct {
	Only    []string // prefixes of their names
	Changed bool     // leave out those that are the same
}

// Compare sets run b beside run a.
func Compare(a, b Run, o Selection) (table.Table, error) {
	t := table.Table{
		Name: "compare", Title: "B against A", Columns: []string{"metric", "A", "B", "change", "finding"},
		Notes: []string{fmt.Sprintf("A is %s, and B is %s. ± is the longer side of an interval. A share changes by points, and a time by a factor. "+
			"= is the same, ~ is within overlapping intervals, and turns is the same end by another curve. Overlap is a cautious test: "+
			"for a paired one, replay both rankings in one run.", a.Name, b.Name)},
	}
	pairs := join(a.Metrics, b.Metrics)
	for _, prefix := range o.Only {
		if !slices.ContainsFunc(pairs, func(p pair) bool { return section.Selected(p.name, []string{prefix}) }) {
			return table.Table{}, fmt.Errorf("--only %q matches no metric", prefix)
		}
	}
	for _, p := range pairs {
		if finding := p.finding(); section.Selected(p.name, o.Only) && (finding != "=" || !o.Changed) {
			t.Add(table.Text(p.name), cell(p.a), cell(p.b), p.change(), table.Text(finding))
		}
	}
	before, after := index(a.Measured), index(b.Measured)
	var notes []string
	for _, p := range pairs {
		x, y := before[p.name].of, after[p.name].of
		if !section.Selected(p.name, o.Only) {
			continue
		}
		if x != nil && x.Quick || y != nil && y.Quick {
			t.Caveat = "quick run"
		}
		if x != nil && y != nil {
			for _, difference := range differences(*y, x.Setup, "A", "B") {
				notes = append(notes, "Not measured alike: "+difference+".")
			}
		}
		notes = slices.Concat(notes, inputNotes("A", x), inputNotes("B", y))
		notes = distinct(notes)
	}
	t.Notes = append(t.Notes, notes...)
	return t, nil
}

// inputNotes says what was dropped from the inputs of one side's metrics, which may be nil.
func inputNotes(side string, m *section.Measured) []string {
	if m == nil {
		return nil
	}
	notes, _ := recipe.Notes([]recipe.Recipe{m.Recipe})
	for i, note := range notes {
		notes[i] = "In " + side + ": " + note
	}
	return notes
}

// A pair is one metric in both runs. Either side may be nil.
type pair struct {
	name string
	a, b *section.Metric
}

// join lists a's metrics in their order, and then those that only b has.
func join(a, b []section.Metric) []pair {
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

func cell(m *section.Metric) table.Cell {
	if m == nil {
		return table.Cell{}
	}
	value, side := m.Unit.Cell(m.Value), max(m.Hi-m.Value, m.Value-m.Lo)
	switch {
	case math.IsNaN(side):
		return value
	case m.Unit == section.Share:
		return table.Estimate(m.Estimate, fmt.Sprintf("%s ±%4.1f", value, 100*side))
	case m.Unit == section.Seconds:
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
	case p.a.Unit == section.Seconds:
		return table.Number(p.b.Value/p.a.Value, fmt.Sprintf("%.2fx", p.b.Value/p.a.Value))
	case math.Abs(by) <= tight:
		return table.Count(0)
	case p.a.Unit == section.Share:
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
	rounding := tight
	if p.a.Unit == section.Seconds {
		rounding = 1e-5 * p.a.Value
	}
	switch by := p.b.Value - p.a.Value; {
	case math.IsNaN(by):
		return "NaN"
	case math.Abs(by) <= rounding && len(p.a.ByTurn) > 0 && len(p.b.ByTurn) > 0 && !floats.EqualApprox(p.a.ByTurn, p.b.ByTurn, tight):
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
