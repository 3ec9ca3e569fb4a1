// Package present reports the interactive study: the paper's Figure 5, and
// how each interaction ended. It serves both people's records and simulations.
package present

import (
	"context"
	"fmt"

	"pragrank/experiments/study"
	"pragrank/section"
)

// Section presents the simulated studies. The paper's claims about Figure 5 are
// about people, so it judges none.
func Section(_ context.Context, results []section.Result[study.Result], o section.Options) (s section.Section, err error) {
	for _, result := range results {
		a := analysis{result.Data, o}
		for _, t := range a.tables() {
			t.Name += "-simulated-" + result.Domain
			s.AddTable(section.ByCommand, t, result.Recipes...)
		}
		s.Figures = append(s.Figures, section.Figure{
			Name: "figure5-simulated-" + result.Domain, From: result.Recipes, Caption: a.caption(), Draw: a.figure,
		})
		for _, listener := range a.listeners() {
			s.Measure(result.Recipes[0], nil, section.Metric{
				Name:     fmt.Sprintf("study/%s/simulated/%s/success", result.Domain, listener),
				Estimate: a.success(listener, study.MaxTurns), Unit: section.Share, Gate: section.Ungated,
			})
		}
	}
	return s, nil
}
