// Package report makes everything that people read from a folder's result
// files: tables, metrics, figures, the verdicts on the paper's claims, and one
// page with all of them. It computes statistics, but never an experiment.
//
// To report a new experiment, write a section.Builder for it in a file of its
// own, and add it to experiments.
package report

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"pragrank/internal/parallel"
	"pragrank/internal/report/illustrations"
	"pragrank/internal/report/replays"
	"pragrank/internal/report/section"
	"pragrank/internal/report/talk"
	"pragrank/internal/report/userstudy"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

type experiment struct {
	name  string // as in results.Header
	title string // on the page
	build section.Builder
}

// experiments are in the order in which they are reported.
var experiments = []experiment{
	{"replay", "Replays", replays.Build},
	{"distill", "Distillation", distillSection},
	{"theorem", "The theorem", theoremSection},
	{"stability", "Stability", stabilitySection},
	{"scale", "Scale", scaleSection},
	{talk.Experiment, "The talk: from a description to a program", talk.Build},
	{"tags", "The talk: tags of programming problems", tagsSection},
	{"study", "User study, simulated", userstudy.Build},
	{"illustrations", "Illustrations", illustrations.Build},
}

const (
	quickCaveat = "quick run"
	quickNote   = "Quick run: the slow parts were shrunk, so what is marked so is not at the paper's sizes."
)

// ErrNoResults is the error, for errors.Is, of a folder that is absent or has no result file.
var ErrNoResults = errors.New("there are no results")

// Options says how to compute the statistics.
type Options = section.Options

// Defaults returns the options that the commands start from.
func Defaults() Options { return section.Defaults() }

// A Report is what a folder's results say.
type Report struct {
	run   *section.Run
	parts []part
}

// A part is an experiment's section, with the files that it was made from.
type part struct {
	experiment
	section.Section
	files []results.Stored
}

// Find returns the paths of the results in dir. It is an error if there are none.
func Find(dir string) ([]string, error) {
	var names []string
	for _, e := range experiments {
		names = append(names, e.name)
	}
	paths, err := results.List(dir, names...)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%w in %s; `reproduce all` makes them", ErrNoResults, dir)
	}
	return paths, nil
}

// Load reads the results in dir, which must hold at least one, and computes their statistics.
func Load(ctx context.Context, dir string, o Options) (*Report, error) {
	// Decoding a long log cannot be interrupted, but it changes nothing, so it can be abandoned.
	var r *Report
	done := make(chan error, 1)
	go func() {
		var err error
		r, err = load(ctx, dir, o)
		done <- err
	}()
	select {
	case err := <-done:
		return r, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func load(ctx context.Context, dir string, o Options) (*Report, error) {
	paths, err := Find(dir)
	if err != nil {
		return nil, err
	}
	files := make([]results.Stored, len(paths))
	err = parallel.For(ctx, o.Workers, len(paths), func(i int) (err error) {
		files[i], err = results.Read(paths[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(files, func(a, b results.Stored) int { return strings.Compare(a.Domain, b.Domain) })
	return build(ctx, section.NewRun(o, files), experiments)
}

// Empty returns the report of no results, in which no claim was run.
func Empty(ctx context.Context) (*Report, error) {
	return build(ctx, section.NewRun(Defaults(), nil), experiments)
}

func build(ctx context.Context, run *section.Run, chosen []experiment) (*Report, error) {
	r := &Report{run: run}
	for _, e := range chosen {
		p := part{experiment: e, files: run.Without(func(f results.Stored) bool { return f.Experiment != e.name }).Files}
		if err := e.build(ctx, run, &p.Section); err != nil {
			return nil, err
		}
		p.markQuick()
		r.parts = append(r.parts, p)
	}
	return r, nil
}

// sources returns the part's result for a domain, or all its results for none.
func (p part) sources(domain string) []results.Stored {
	return slices.DeleteFunc(slices.Clone(p.files), func(f results.Stored) bool { return domain != "" && f.Domain != domain })
}

func anyQuick(files []results.Stored) bool {
	return slices.ContainsFunc(files, func(f results.Stored) bool { return f.Quick })
}

func (p *part) markQuick() {
	for i, t := range p.Tables {
		if anyQuick(p.files) {
			p.Tables[i].Caveat = strings.TrimSuffix(quickCaveat+", "+t.Caveat, ", ")
		}
	}
	for i, f := range p.Figures {
		if anyQuick(p.sources(f.Domain)) {
			p.Figures[i].Caption.Note = strings.TrimSpace("Quick run. " + f.Caption.Note)
		}
	}
}

// Digest returns what all and report print: each experiment's main table, and the verdicts in brief.
func (r *Report) Digest() table.Document {
	d := r.document(section.Summary)
	d.Tables = append(d.Tables, r.verdictTable())
	return d
}

// Tables returns what a command prints of the results that it has just saved.
func (r *Report) Tables(ctx context.Context, saved ...results.Header) (table.Document, error) {
	ran := func(name string) bool {
		return slices.ContainsFunc(saved, func(h results.Header) bool { return h.Experiment == name })
	}
	run := r.run.Without(func(f results.Stored) bool {
		return ran(f.Experiment) && !slices.ContainsFunc(saved, func(h results.Header) bool { return h.Name() == f.Name() })
	})
	chosen := &Report{run, slices.DeleteFunc(slices.Clone(r.parts), func(p part) bool { return !ran(p.name) })}
	if len(run.Files) < len(r.run.Files) { // the folder has other domains too
		var err error
		chosen, err = build(ctx, run, slices.DeleteFunc(slices.Clone(experiments), func(e experiment) bool { return !ran(e.name) }))
		if err != nil {
			return table.Document{}, err
		}
	}
	return chosen.document(section.Printed), nil
}

// document returns the tables that are printed in a place, or all of them for section.Filed.
func (r *Report) document(place section.Shown) table.Document {
	d := table.Document{Notes: r.notes()}
	for _, p := range r.parts {
		for _, t := range p.Tables {
			if t.Shown&place == place {
				d.Tables = append(d.Tables, t.Table)
			}
		}
	}
	return d
}

// notes returns what a reader must know before any table.
func (r *Report) notes() []string {
	var notes []string
	if r.quick() {
		notes = append(notes, quickNote)
	}
	if reminder := r.Reminder(); reminder != "" {
		notes = append(notes, reminder)
	}
	return notes
}

func (r *Report) quick() bool {
	return slices.ContainsFunc(r.parts, func(p part) bool { return anyQuick(p.files) })
}

// Reminder returns what to say again after the tables, such as that the human
// logs were not replayed, or "".
func (r *Report) Reminder() string {
	var reminders []string
	for _, p := range r.parts {
		if p.Reminder != "" {
			reminders = append(reminders, p.Reminder)
		}
	}
	return strings.Join(reminders, " ")
}

// Table returns the table of that name, and whether there is one.
func (r *Report) Table(name string) (table.Table, bool) {
	tables := r.document(section.Filed).Tables
	if i := slices.IndexFunc(tables, func(t table.Table) bool { return t.Name == name }); i >= 0 {
		return tables[i], true
	}
	return table.Table{}, false
}

// Measured returns each result's metrics.
func (r *Report) Measured() []*section.Measured {
	var measured []*section.Measured
	for _, p := range r.parts {
		measured = append(measured, p.Measured...)
	}
	return measured
}

// Metrics returns the metrics of all the results.
func (r *Report) Metrics() []results.Metric {
	var metrics []results.Metric
	for _, m := range r.Measured() {
		metrics = append(metrics, m.Metrics...)
	}
	return metrics
}
