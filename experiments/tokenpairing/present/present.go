// Package present makes the tables, metrics, figures and claims of the talk's models.
package present

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/recipe"
	"pragrank/section"
	"pragrank/stats"
)

// An entry is one model's result.
type entry struct {
	tokenpairing.Result
	domain   string // its name in files and metrics
	recipeOf func(split string) recipe.Recipe
	params   tokenpairing.Params
}

// A reporter makes the section from its entries.
type reporter struct {
	section.Options
	entries []entry
	caveat  string
}

// Section presents each model's result.
func Section(_ context.Context, results []section.Result[tokenpairing.Result], o section.Options) (s section.Section, err error) {
	r := reporter{Options: o}
	if err := r.load(results); err != nil {
		return s, err
	}
	s.Claims = r.claims()
	if len(r.entries) == 0 {
		return s, nil
	}
	s.AddTable(section.Everywhere, r.accuracy())
	s.AddTable(section.ByCommand, r.exactMatch())
	s.AddTable(section.ByCommand, r.searches())
	s.AddTable(section.ByCommand, r.comparisons())
	s.AddTable(section.ByCommand, r.models())
	s.Figures = r.figures()
	for _, e := range r.entries {
		r.measure(e, &s)
	}
	return s, nil
}

func (r *reporter) load(results []section.Result[tokenpairing.Result]) error {
	for _, result := range results {
		p, err := section.Params[tokenpairing.Params](result.Recipes[0])
		if err != nil {
			return err
		}
		if slices.ContainsFunc(result.Recipes, func(r recipe.Recipe) bool { return r.Simulated }) {
			r.caveat = dataset.NotReal
		}
		r.entries = append(r.entries, entry{result.Data, result.Domain, result.Recipe, p})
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

func (r reporter) measure(e entry, into *section.Section) {
	for _, s := range e.Splits {
		var metrics []section.Metric
		for _, measure := range tokenpairing.Measures() {
			metrics = append(metrics, section.Metric{
				Name:     strings.Join([]string{"algolisp", e.domain, s.Name, string(measure)}, "/"),
				Estimate: r.share(&s, measure), Unit: section.Share, Gate: section.Own,
			})
		}
		records := fmt.Sprintf("%d records with checksum %.12s", s.Source.Records, s.Source.Checksum)
		into.Measure(e.recipeOf(s.Name), section.Setup{"beam": fmt.Sprint(e.params.Beam), s.Name + " split": records}, metrics...)
	}
}
