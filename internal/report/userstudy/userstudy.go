// Package userstudy reports the interactive study: the paper's Figure 5, and
// how each interaction ended. It serves both people's records and simulations.
package userstudy

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/experiments/study"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
)

// Build is the section.Builder of the simulated study. The paper's claims
// about Figure 5 are about people, so it judges none.
func Build(_ context.Context, run *section.Run, s *section.Section) error {
	files, err := section.Load[study.Result](run, "study")
	if err != nil {
		return err
	}
	for _, f := range files {
		if len(f.Data.Trials) == 0 || slices.ContainsFunc(f.Data.Trials, func(t study.Trial) bool { return t.Turns < 0 || t.Turns > study.MaxTurns }) {
			return f.Damaged(errors.New("it has no interactions, or impossible ones"))
		}
		a := analysis{f.Data, run.Options}
		for _, t := range a.tables() {
			t.Name += "-simulated-" + f.Domain
			s.AddTable(section.Printed, t)
		}
		s.Figures = append(s.Figures, section.Figure{Name: "figure5-simulated-" + f.Domain, Domain: f.Domain, Caption: a.caption(), Draw: a.figure})
		m := s.Measure(f.Header)
		for _, listener := range a.listeners() {
			m.Add(results.Metric{
				Name:     fmt.Sprintf("study/%s/simulated/%s/success", f.Domain, listener),
				Estimate: a.success(listener, study.MaxTurns), Unit: results.Share, Gate: results.Ungated,
			})
		}
	}
	return nil
}
