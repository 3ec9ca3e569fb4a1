// Package section is what an experiment's part of the report is made of.
//
// Each experiment has a package present, whose function Section turns stored
// results into tables, figures, metrics and claims, as plain values. The report
// prints and writes them, and marks each with what its recipes call for: a quick
// run, or input that was dropped.
package section

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"pragrank/figures"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
)

// A Result is an experiment's result for one domain.
type Result[T any] struct {
	Domain  string
	Data    T
	Recipes []recipe.Recipe // one for each part; at least one
}

// Recipe returns the recipe of the named part, or else of the first.
func (r Result[T]) Recipe(part string) recipe.Recipe {
	return r.Recipes[max(0, slices.IndexFunc(r.Recipes, func(each recipe.Recipe) bool { return each.Part == part }))]
}

// Params returns the parameters in a recipe.
func Params[P any](r recipe.Recipe) (params P, err error) {
	if err := json.Unmarshal(r.Params, &params); err != nil {
		return params, fmt.Errorf("the parameters in %s.json are damaged: %w", r.Name(), err)
	}
	return params, nil
}

// A Section is one experiment's part of the report. Without results it has only
// claims, which were not run.
type Section struct {
	Tables   []Table
	Figures  []Figure
	Files    []File
	Claims   []Claim
	Findings []Finding
	Measured []Measured
	// Reminder is what a reader must be told before the tables and again after them.
	Reminder string
}

// Shown is a set of the places where a table is printed. Every table is also in
// tables/ and on the page.
type Shown int

// The places.
const (
	Nowhere    Shown = 0
	ByCommand  Shown = 1 // by the command that runs its experiment
	InSummary  Shown = 2 // by all and report
	Everywhere       = ByCommand | InSummary
)

// A Table is a table with its place. Its name is unique in the report.
type Table struct {
	table.Table
	Shown   Shown
	From    []recipe.Recipe // what it shows; nil for all the section's results
	Chapter Chapter
}

// AddTable adds t, unless it has no rows.
func (s *Section) AddTable(shown Shown, t table.Table, from ...recipe.Recipe) {
	s.AddTableTo(Chapter{}, shown, t, from...)
}

// AddTableTo is AddTable for another chapter than the experiment's.
func (s *Section) AddTableTo(chapter Chapter, shown Shown, t table.Table, from ...recipe.Recipe) {
	if len(t.Rows) > 0 {
		s.Tables = append(s.Tables, Table{t, shown, from, chapter})
	}
}

// A Figure is one that is yet to be drawn.
type Figure struct {
	Name    string // of its files, without an ending
	Caption figures.Caption
	Draw    func(figures.Caption) figures.Figure
	From    []recipe.Recipe // as for a Table
	Chapter Chapter
	Main    bool // it shows the main result, and may open the page
}

// A File is any other file that is made from results.
type File struct {
	Path  string // within the folder, with slashes
	Write func(io.Writer) error
}

// Measured is some metrics that have one recipe.
type Measured struct {
	recipe.Recipe
	Setup   Setup
	Metrics []Metric
}

// A Setup has, by name, the inputs and sizes that must be equal for two runs'
// metrics to be comparable. What is under test, such as a ranking, is no part of it.
type Setup map[string]string

// Speakers is the entry of a replay's Setup that says who spoke: People or SimulatedOnly.
const (
	Speakers      = "speakers"
	People        = "people"
	SimulatedOnly = "simulated only"
)

// Measure adds metrics. To their setup it adds the lexicon, and whether the run was quick.
func (s *Section) Measure(r recipe.Recipe, setup Setup, metrics ...Metric) {
	m := Measured{r, Setup{"size": "full"}, metrics}
	if r.Quick {
		m.Setup["size"] = "--quick"
	}
	if lexicon, ok := r.Input(recipe.Lexicon); ok {
		m.Setup[recipe.Lexicon] = fmt.Sprintf("checksum %.12s", lexicon.SHA256)
	}
	maps.Copy(m.Setup, setup)
	s.Measured = append(s.Measured, m)
}
