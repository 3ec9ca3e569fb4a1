// Package present makes the tables, metrics, figure and ranking files of distillation.
package present

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"pragrank/experiments/distill"
	"pragrank/figures"
	"pragrank/internal/recipe"
	"pragrank/ranking"
	"pragrank/section"
	"pragrank/stats"
)

// Chapter introduces the results on the page.
var Chapter = section.Chapter{
	ID: "distilling", Place: 4, Title: "From RSA to one ranking",
	Intro: "L1 orders the programs afresh after every example. To distil it is to find one fixed order that mostly agrees with it. " +
		"The paper's Algorithm 1 collects L1's orders from simulated interactions; where they contradict each other, no ranking can follow all.",
}

// Section presents each domain's result.
func Section(_ context.Context, results []section.Result[distill.Result], o section.Options) (s section.Section, err error) {
	var all []distill.Result
	for _, result := range results {
		r := result.Data
		r.Domain, r.Methods = result.Domain, inOrder(r.Methods, o)
		all = append(all, r)
		measure(&s, r, result.Recipe, o)
		s.Files = append(s.Files, rankingFiles(r)...)
	}
	s.AddTable(section.Everywhere, datasetTable(all), recipesOf(results, distill.DatasetPart)...)
	s.AddTable(section.ByCommand, agreementTable(all))
	if panels := swapPanels(all, o); len(panels) > 0 {
		s.Figures = []section.Figure{{
			Name: "annealing", From: recipesOf(results, distill.Part(distill.Anneal.Name, 0)),
			Caption: figures.Caption{
				Title: "Annealing: swaps in each window of draws",
				Note:  "It has converged when the curve is flat; cycles keep it above zero.",
			},
			Draw: func(c figures.Caption) figures.Figure { return swapFigure(c, panels) },
		}}
	}
	return s, nil
}

func recipesOf(results []section.Result[distill.Result], part string) (recipes []recipe.Recipe) {
	for _, result := range results {
		if r := result.Recipe(part); r.Part == part {
			recipes = append(recipes, r)
		}
	}
	return recipes
}

func given(m distill.Method) bool { return m.Runs[0].Scores == nil }

// inOrder puts the given rankings before the distilled ones.
func inOrder(methods []distill.Method, o section.Options) []distill.Method {
	methods = slices.SortedStableFunc(slices.Values(methods), func(a, b distill.Method) int { return o.Order(a.Name, b.Name) })
	distilled := slices.DeleteFunc(slices.Clone(methods), given)
	return append(slices.DeleteFunc(methods, func(m distill.Method) bool { return !given(m) }), distilled...)
}

func annealings(r distill.Result) []distill.Annealing {
	var all []distill.Annealing
	for _, m := range r.Methods {
		for _, a := range m.Runs {
			if a.Annealing != nil && m.Name == distill.Anneal.Name {
				all = append(all, *a.Annealing)
			}
		}
	}
	return all
}

// rankingFiles names the first seed's ranking DOMAIN-METHOD.csv, and numbers the others.
func rankingFiles(r distill.Result) (files []section.File) {
	for _, m := range slices.DeleteFunc(slices.Clone(r.Methods), given) {
		for i, a := range m.Runs {
			name := r.Domain + "-" + strings.ReplaceAll(m.Name, ":", "_") // not every system allows a colon
			if i > 0 {
				name += fmt.Sprint("-", i+1)
			}
			write := func(w io.Writer) error { return ranking.Write(w, r.Programs, a.Scores) }
			files = append(files, section.File{Path: "rankings/" + name + ".csv", Write: write})
		}
	}
	return files
}

// agreements returns a method's two measures, for each seed.
func agreements(m distill.Method) (pairwise, top1 []float64) {
	for _, a := range m.Runs {
		pairwise, top1 = append(pairwise, a.Pairwise), append(top1, a.Top1)
	}
	return pairwise, top1
}

func measure(s *section.Section, r distill.Result, recipeOf func(part string) recipe.Recipe, o section.Options) {
	prefix, setup := "distill/"+r.Domain+"/", section.Setup{}
	if d := r.Dataset; d != nil {
		setup["dataset"] = fmt.Sprint("N = ", d.Length)
		s.Measure(recipeOf(distill.DatasetPart), setup,
			section.Counted(prefix+"dataset/records", d.Records),
			section.Counted(prefix+"dataset/prefixes", d.Prefixes),
			section.Counted(prefix+"dataset/entries", d.Entries),
			section.Timed(prefix+"dataset/seconds", d.Seconds),
			section.Plain(prefix+"dataset/contradicted", d.Contradicted, section.Share, section.Fixed),
			section.Plain(prefix+"dataset/agreement-bound", d.Bound, section.Share, section.Fixed))
	}
	for _, m := range r.Methods {
		var metrics []section.Metric
		if pairwise, top1 := agreements(m); r.Dataset != nil {
			metrics = append(metrics, agreementMetric(prefix+m.Name+"/pairwise", m, pairwise, o), agreementMetric(prefix+m.Name+"/top1", m, top1, o))
		}
		if !given(m) {
			metrics = append(metrics, section.Timed(prefix+m.Name+"/seconds", m.Seconds()))
		}
		s.Measure(recipeOf(distill.Part(m.Name, 0)), setup, metrics...)
	}
}

func agreementMetric(name string, method distill.Method, values []float64, o section.Options) section.Metric {
	m := section.Plain(name, stats.SpreadOf(values).Mean, section.Share, section.Fixed)
	if _, builtIn := o.Listener(method.Name); !builtIn {
		m.Gate = section.Ungated // a user's ranking may well get better by agreeing less
	}
	if method.Seeded {
		m.Gate, m.Seeds = section.Trained, slices.Collect(slices.Chunk(values, 1))
	}
	return m
}
