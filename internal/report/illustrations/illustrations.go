// Package illustrations shows how things work, and measures nothing: RSA's
// matrices, as in the paper's Figures 2 and 3, and the patterns of its Figure 11.
package illustrations

import (
	"context"
	"slices"

	"pragrank/domains/animals"
	"pragrank/experiments/explain"
	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/ranking"
)

// Build is the section.Builder of the illustrations. They show no result, so
// they join only the report of all, which alone leaves a simulated study.
func Build(_ context.Context, run *section.Run, s *section.Section) error {
	if !slices.ContainsFunc(run.Files, func(f results.Stored) bool { return f.Experiment == "study" }) {
		return nil
	}
	small := explain.Small()
	explained, err := explain.Run(small, "single", ranking.NewListener(small.Lexicon(), ranking.Single(small.Lexicon())), []string{"001"})
	if err != nil {
		return err
	}
	d := animals.New()
	var programs []int
	for _, name := range []string{"x1-5_y1-6_w2_CE_x_GR", "x0-5_y1-6_w2_SE_y_GR"} {
		w, err := d.Program(name)
		if err != nil {
			return err
		}
		programs = append(programs, w)
	}
	s.Figures = []section.Figure{{
		Name:    "figure2-matrices",
		Caption: figures.Caption{Title: "Figures 2 and 3: RSA on a small lexicon like the paper's", Note: heatMapNote},
		Draw:    func(c figures.Caption) figures.Figure { return figures.HeatMaps(c, explained) },
	}, {
		Name: "figure11-patterns",
		Caption: figures.Caption{
			Title: "Figure 11: two Animals patterns",
			Note:  "Colours follow the released logs, in which z%2 is green at even z; the paper's Figure 10 would make it red.",
		},
		Draw: func(c figures.Caption) figures.Figure { return figures.Patterns(c, d, programs...) },
	}}
	return nil
}
