// Package report makes everything that people read from stored results: tables,
// metrics, figures, the verdicts on the paper's claims, and one page with all of
// them. It computes statistics, but runs no experiment.
package report

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"pragrank/figures"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

const (
	quickCaveat = "quick run"
	quickNote   = "Quick run: the slow parts were shrunk, so what is marked so is not at the paper's sizes."
)

// A Report is what some results say.
type Report struct {
	options section.Options
	topics  []topic
}

// A topic is an experiment's section, with the recipes of what it was made from.
type topic struct {
	section.Section
	chapter section.Chapter
	recipes []recipe.Recipe
}

// New computes the statistics of the parts. With none, no claim was run.
func New(ctx context.Context, parts []catalog.Part, o section.Options) (*Report, error) {
	r, err := (&Report{options: o}).Of(ctx, parts)
	if err != nil {
		return nil, err
	}
	return r, r.choose()
}

// Of returns the report of some of r's parts alone, as if the folder had no others.
func (r *Report) Of(ctx context.Context, parts []catalog.Part) (*Report, error) {
	some, parts := &Report{options: r.options}, lexiconsApart(parts)
	for i, e := range catalog.Experiments {
		chosen := slices.DeleteFunc(slices.Clone(parts), func(p catalog.Part) bool { return p.Experiment != e.Name })
		t := topic{chapter: e.Chapter, recipes: catalog.Recipes(chosen)}
		if r.topics != nil && slices.EqualFunc(t.recipes, r.topics[i].recipes, samePlace) {
			some.topics = append(some.topics, r.topics[i]) // a long log's statistics take seconds
			continue
		}
		var err error
		if t.Section, err = e.Present(ctx, chosen, r.options); err != nil {
			return nil, err
		}
		t.explainLabels(r.options)
		t.mark()
		some.topics = append(some.topics, t)
	}
	return some, nil
}

func samePlace(a, b recipe.Recipe) bool { return a.Place() == b.Place() }

// lexiconsApart leaves a domain's name to one lexicon, and adds their checksums
// to the others'. A run never mixes them, but copied or older files may.
func lexiconsApart(parts []catalog.Part) []catalog.Part {
	parts, first := slices.Clone(parts), map[string]string{}
	for _, e := range catalog.Experiments {
		for i, part := range parts {
			lexicon, ok := part.Input(recipe.Lexicon)
			if !ok || part.Experiment != e.Name {
				continue
			}
			if first[part.Domain] == "" {
				first[part.Domain] = lexicon.SHA256
			} else if first[part.Domain] != lexicon.SHA256 {
				parts[i].Domain += fmt.Sprintf("-%.8s", lexicon.SHA256)
			}
		}
	}
	return parts
}

// mark gives each table and figure what its recipes call for.
func (t *topic) mark() {
	for i := range t.Tables {
		shown := &t.Tables[i]
		if shown.From == nil {
			shown.From = t.recipes
		}
		shown.Caveat = caveat(shown.From, shown.Caveat)
	}
	for i, f := range t.Figures {
		if f.From == nil {
			f.From = t.recipes
		}
		f.Caption.Caveat = caveat(f.From, f.Caption.Caveat)
		notes, _ := recipe.Notes(f.From)
		for _, note := range notes {
			f.Caption = f.Caption.Adding(note)
		}
		// Its files and the page share one drawing, as a long log's bands take seconds.
		drawn := sync.OnceValue(func() figures.Figure { return f.Draw(f.Caption) })
		t.Figures[i] = f
		t.Figures[i].Draw = func(figures.Caption) figures.Figure { return drawn() }
	}
}

// caveat returns the few words that no copy of a table may lose, ending with any of its own.
func caveat(from []recipe.Recipe, own string) string {
	_, caveats := recipe.Notes(from)
	if recipe.AnyQuick(from) {
		caveats = slices.Insert(caveats, 0, quickCaveat)
	}
	if own != "" {
		caveats = append(caveats, own)
	}
	return strings.Join(caveats, ", ")
}

// Summary returns what all and report print: each experiment's main table, and the verdicts in brief.
func (r *Report) Summary() table.Document {
	d := r.document(section.InSummary)
	d.Tables = append(d.Tables, r.verdictTable())
	return d
}

// Tables returns what a command prints of the experiments that it ran.
func (r *Report) Tables() table.Document { return r.document(section.ByCommand) }

// document returns the tables that are printed in a place, or all of them for section.Nowhere.
func (r *Report) document(place section.Shown) table.Document {
	d := table.Document{Notes: r.notes()}
	for _, topic := range r.topics {
		for _, t := range topic.Tables {
			if t.Shown&place == place {
				d.Tables = append(d.Tables, t.Table)
			}
		}
	}
	return d
}

func (r *Report) recipes() (recipes []recipe.Recipe) {
	for _, t := range r.topics {
		recipes = append(recipes, t.recipes...)
	}
	return recipes
}

// notes returns what a reader must know before any table.
func (r *Report) notes() []string {
	onInputs, _ := recipe.Notes(r.recipes())
	return append(r.warnings(), onInputs...)
}

// warnings returns the notes that qualify the whole report.
func (r *Report) warnings() (notes []string) {
	if recipe.AnyQuick(r.recipes()) {
		notes = append(notes, quickNote)
	}
	if reminder := r.Reminder(); reminder != "" {
		notes = append(notes, reminder)
	}
	return append(notes, r.choiceNotes()...)
}

// Reminder returns what to say again after the tables, such as that the human
// logs were not replayed, or "".
func (r *Report) Reminder() string {
	var reminders []string
	for _, t := range r.topics {
		if t.Reminder != "" {
			reminders = append(reminders, t.Reminder)
		}
	}
	return strings.Join(reminders, " ")
}

// Table returns the table of that name, and whether there is one.
func (r *Report) Table(name string) (table.Table, bool) {
	tables := r.document(section.Nowhere).Tables
	if i := slices.IndexFunc(tables, func(t table.Table) bool { return t.Name == name }); i >= 0 {
		return tables[i], true
	}
	return table.Table{}, false
}

// Measured returns the metrics, with their recipes.
func (r *Report) Measured() (measured []section.Measured) {
	for _, t := range r.topics {
		measured = append(measured, t.Measured...)
	}
	return measured
}

// Metrics returns the metrics of all the results.
func (r *Report) Metrics() (metrics []section.Metric) {
	for _, m := range r.Measured() {
		metrics = append(metrics, m.Metrics...)
	}
	return metrics
}
