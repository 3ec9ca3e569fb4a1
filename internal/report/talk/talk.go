// Package talk is the report's section on the token-pairing talk's models.
package talk

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/stats"
)

// Experiment names the result files, of which each model has one.
const Experiment = "algolisp"

// NotReal is said wherever figures from generated data are shown.
const NotReal = "generated data, not the real AlgoLisp"

// An entry is one model's result.
type entry struct {
	tokenpairing.Result
	header results.Header
	params tokenpairing.Params
}

// A reporter makes the section from its entries.
type reporter struct {
	section.Options
	entries []entry
	caveat  string
}

// Build is a section.Builder.
func Build(_ context.Context, run *section.Run, s *section.Section) error {
	r := reporter{Options: run.Options}
	if err := r.load(run); err != nil {
		return err
	}
	s.Claims = r.claims()
	if len(r.entries) == 0 {
		return nil
	}
	s.AddTable(section.Digest, r.accuracy())
	s.AddTable(section.Printed, r.exactMatch())
	s.AddTable(section.Printed, r.searches())
	s.AddTable(section.Printed, r.comparisons())
	s.AddTable(section.Printed, r.models())
	s.Figures = r.figures()
	for _, e := range r.entries {
		r.measure(e, s.Measure(e.header))
	}
	return nil
}

func (r *reporter) load(run *section.Run) error {
	files, err := section.Load[tokenpairing.Result](run, Experiment)
	if err != nil {
		return err
	}
	for _, f := range files {
		p, err := section.Params[tokenpairing.Params](f)
		if err != nil {
			return err
		}
		if len(f.Data.Splits) == 0 {
			return f.Damaged(errors.New("it has no split"))
		}
		for _, split := range f.Data.Splits {
			if !slices.Contains(dataset.Splits(), split.Name) {
				return f.Damaged(fmt.Errorf("it has the unknown split %q", split.Name))
			}
			for _, m := range tokenpairing.Measures() {
				if n := len(split.Solved[m]); n == 0 || n != len(split.Programs) {
					return f.Damaged(fmt.Errorf("%s has %d outcomes for %d records", m, n, len(split.Programs)))
				}
			}
		}
		if f.Simulated {
			r.caveat = NotReal
		}
		r.entries = append(r.entries, entry{f.Data, f.Header, p})
	}
	// As in the talk: by the number of tokens, and then the variants.
	slices.SortStableFunc(r.entries, func(a, b entry) int {
		variant := func(e entry) int { return strings.Count(e.Settings.Name(), "-") }
		return cmp.Or(variant(a)-variant(b), a.Settings.Tokens-b.Settings.Tokens)
	})
	return nil
}

// splits returns the names of the splits that any model was judged on.
func (r reporter) splits() []string {
	return slices.DeleteFunc(dataset.Splits(), func(name string) bool {
		return !slices.ContainsFunc(r.entries, func(e entry) bool { return e.split(name) != nil })
	})
}

// split returns the named split, or nil.
func (e entry) split(name string) *tokenpairing.Split {
	if i := slices.IndexFunc(e.Splits, func(s tokenpairing.Split) bool { return s.Name == name }); i >= 0 {
		return &e.Splits[i]
	}
	return nil
}

// named returns the first entry whose settings have that name.
func (r reporter) named(name string) (entry, bool) {
	if i := slices.IndexFunc(r.entries, func(e entry) bool { return e.Settings.Name() == name }); i >= 0 {
		return r.entries[i], true
	}
	return entry{}, false
}

func (r reporter) share(s *tokenpairing.Split, m tokenpairing.Measure) stats.Estimate {
	return stats.ClusterBy(s.Programs).Mean(s.Outcomes(m), stats.Share, r.Level)
}

func (r reporter) measure(e entry, m *section.Measured) {
	m.Setup["beam"] = fmt.Sprint(e.params.Beam)
	for _, s := range e.Splits {
		m.Setup[s.Name+" split"] = fmt.Sprintf("%d records with checksum %.12s", s.Source.Records, s.Source.Checksum)
		for _, measure := range tokenpairing.Measures() {
			m.Add(results.Metric{
				Name:     strings.Join([]string{Experiment, e.header.Domain, s.Name, string(measure)}, "/"),
				Estimate: r.share(&s, measure), Unit: results.Share, Gate: results.Own,
			})
		}
	}
}
