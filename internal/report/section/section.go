// Package section is what an experiment's part of the report is made of. A
// Builder turns the experiment's result files into tables, metrics, figures and
// claims, as plain values; package report prints and writes them.
package section

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"pragrank/figures"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

// A Builder fills in a section. It is called even when the run has no result of
// its experiment, so that it can list its claims as not run.
type Builder func(ctx context.Context, run *Run, s *Section) error

// A Section is one experiment's part of the report. Its tables and figures are
// marked as from a quick run without the Builder's help.
type Section struct {
	Tables   []Table
	Figures  []Figure
	Files    []File
	Claims   []Claim
	Measured []*Measured
	// Reminder is what a reader must be told before the tables and again after them.
	Reminder string
}

// Shown says where a table is printed. Every table is in tables/ and on the page.
type Shown int

// The places. They are bits, so that Digest is both of the others.
const (
	Filed   Shown = 0 // nowhere
	Printed Shown = 1 // by the experiment's own command
	Summary Shown = 2 // by all and report
	Digest        = Printed | Summary
)

// A Table is a table with its place. Its name is unique in the report.
type Table struct {
	table.Table
	Shown Shown
}

// AddTable adds t, unless it has no rows.
func (s *Section) AddTable(shown Shown, t table.Table) {
	if len(t.Rows) > 0 {
		s.Tables = append(s.Tables, Table{t, shown})
	}
}

// A Figure is drawn only if the results that it shows have changed.
type Figure struct {
	Name    string // of its files, without an ending
	Domain  string // of the one result that it shows; empty for all of the experiment's
	Caption figures.Caption
	Draw    func(figures.Caption) figures.Figure
}

// A File is any other derived file. It too is made only if its results have changed.
type File struct {
	Path   string // within the folder, with slashes
	Domain string // as for a Figure
	Write  func(io.Writer) error
}

// Measured is one result's metrics, and what they were measured on.
type Measured struct {
	results.Header
	// Setup has, by name, the inputs and sizes that must be equal for two runs'
	// metrics to be comparable. What is under test, such as a ranking, is no part of it.
	Setup   map[string]string
	Metrics []results.Metric
}

// Measure starts the metrics of a result. Its setup has the lexicon, and whether the run was quick.
func (s *Section) Measure(h results.Header) *Measured {
	m := &Measured{Header: h, Setup: map[string]string{"size": "full"}}
	if h.Quick {
		m.Setup["size"] = "--quick"
	}
	if sum := h.Lexicon(); sum != "" {
		m.Setup[results.Lexicon] = fmt.Sprintf("checksum %.12s", sum)
	}
	s.Measured = append(s.Measured, m)
	return m
}

// Add appends metrics.
func (m *Measured) Add(metrics ...results.Metric) { m.Metrics = append(m.Metrics, metrics...) }

// Differences says how the same result's setup in another run differs from m's.
// What only one of the two records is no difference.
func (m *Measured) Differences(other map[string]string, otherName, name string) []string {
	var differences []string
	for _, key := range slices.Sorted(maps.Keys(other)) {
		if value, ok := m.Setup[key]; ok && value != other[key] {
			differences = append(differences, table.Printable(fmt.Sprintf("%s, %s: %s in %s, but %s in %s", m.Name(), key, other[key], otherName, value, name)))
		}
	}
	return differences
}

// A Run is the result files of a folder, and how to report them.
type Run struct {
	Options
	Files []results.Stored

	decoded map[string]any // by path
}

// NewRun returns the run of these files, which are in order of domain.
func NewRun(o Options, files []results.Stored) *Run { return &Run{o, files, map[string]any{}} }

// Without returns the run less the files that drop picks.
func (r *Run) Without(drop func(results.Stored) bool) *Run {
	return &Run{r.Options, slices.DeleteFunc(slices.Clone(r.Files), drop), r.decoded}
}

// Load returns an experiment's results, in order of domain. Several builders
// may share them, so none may change them.
func Load[T any](r *Run, experiment string) ([]results.File[T], error) {
	var files []results.File[T]
	for _, stored := range r.Files {
		if stored.Experiment != experiment {
			continue
		}
		f, ok := r.decoded[stored.Path].(results.File[T])
		if !ok {
			var err error
			if f, err = results.Decode[T](stored); err != nil {
				return nil, err
			}
			r.decoded[stored.Path] = f
		}
		files = append(files, f)
	}
	return files, nil
}

// Params returns the parameters that a result was saved with.
func Params[P, T any](f results.File[T]) (P, error) {
	var params P
	if err := json.Unmarshal(f.Params, &params); err != nil {
		return params, f.Damaged(err)
	}
	return params, nil
}
