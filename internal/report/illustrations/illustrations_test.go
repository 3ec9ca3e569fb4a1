package illustrations

import (
	"testing"

	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
)

func TestOnlyTheReportOfAllIsIllustrated(t *testing.T) {
	for experiment, want := range map[string]int{"theorem": 0, "study": 2} {
		var s section.Section
		run := section.NewRun(section.Defaults(), []results.Stored{{Header: results.Header{Experiment: experiment}}})
		if err := Build(t.Context(), run, &s); err != nil || len(s.Figures) != want {
			t.Errorf("beside %s: got %d figures and %v, want %d", experiment, len(s.Figures), err, want)
		}
		for _, f := range s.Figures {
			if _, err := f.Draw(f.Caption).Render(figures.SVG); err != nil {
				t.Error(err)
			}
		}
	}
}
