// Package present shows how things work, and measures nothing: RSA's matrices,
// as in the paper's Figures 2 and 3, and the patterns of its Figure 11.
package present

import (
	"context"

	"pragrank/domains/animals"
	"pragrank/experiments/explain"
	"pragrank/figures"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// Chapter introduces the results on the page.
var Chapter = section.Chapter{
	ID: "rsa", Place: 2, Title: "How a pragmatic listener reasons",
	Intro: "Many programs fit a few examples. L0 holds them all equal. L1 asks for which of them a helpful speaker, S1, " +
		"would have chosen these very examples. That is RSA.",
}

// Section presents the one explanation that there may be.
func Section(_ context.Context, results []section.Result[explain.Result], _ section.Options) (s section.Section, err error) {
	if len(results) == 0 {
		return s, nil
	}
	d := animals.New()
	var programs []int
	for _, name := range []string{"x1-5_y1-6_w2_CE_x_GR", "x0-5_y1-6_w2_SE_y_GR"} {
		w, err := d.Program(name)
		if err != nil {
			return s, err
		}
		programs = append(programs, w)
	}
	unmarked := []recipe.Recipe{} // no setting of a run changes these
	s.Figures = []section.Figure{{
		Name: "figure2-matrices", From: unmarked,
		Caption: figures.Caption{Title: "Figures 2 and 3: RSA on a small lexicon like the paper's", Note: heatMapNote},
		Draw:    func(c figures.Caption) figures.Figure { return heatMaps(c, results[0].Data) },
	}, {
		Name: "figure11-patterns", From: unmarked,
		Caption: figures.Caption{
			Title: "Figure 11: two Animals patterns",
			Note:  "Colours follow the released logs, in which z%2 is green at even z; the paper's Figure 10 would make it red.",
		},
		Draw: func(c figures.Caption) figures.Figure { return figures.Patterns(c, d, programs...) },
	}}
	return s, nil
}
