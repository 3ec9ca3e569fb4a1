package present

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"pragrank/experiments/replay"
	"pragrank/figures"
	"pragrank/game"
	"pragrank/section"
)

// drawnText returns the texts in a figure, each between bars.
func drawnText(t *testing.T, s section.Section, name string) string {
	t.Helper()
	i := slices.IndexFunc(s.Figures, func(f section.Figure) bool { return f.Name == name })
	if i < 0 {
		t.Fatalf("there is no figure %s", name)
	}
	svg, err := s.Figures[i].Draw(s.Figures[i].Caption).Render(figures.SVG)
	must(t, err)
	return string(regexp.MustCompile(`(\s*<[^>]*>\s*)+`).ReplaceAll(svg, []byte("|")))
}

func TestMirroredFiguresHaveOnlyThePapersListeners(t *testing.T) {
	r := replay.Result{Domain: "animals"}
	var outcomes []replay.Outcome
	for i, name := range []string{literal, pragmatic, released, neural, "single"} {
		outcomes = append(outcomes, wins(name, 10, i))
		timing := replay.Timing{TurnTimes: game.TurnTimes{Turn: []float64{1}, ByTurn: [][]float64{{1}}}}
		r.Listeners = append(r.Listeners, replay.ListenerInfo{Name: name, TimedOn: game.Human, Timing: timing})
	}
	for _, protocol := range []replay.Protocol{standard, paper} {
		r.Logs = append(r.Logs, madeUp("H0", game.Human, protocol, 10, outcomes...))
	}
	s := built(t, section.Defaults(), r)
	for name, want := range map[string]string{
		"figure6":               "|L0|L1|L_anneal|L_neural|as printed|",
		"figure8":               "|L0|L1|L_anneal|",
		"figure6-animals-paper": "|L0|L1|released|neural|single|as printed|",
		"figure6-animals":       "|L0|L1|released|neural|single|",
		"figure8-time":          "|L0|L1|released|neural|single|",
		"difference-animals":    "|L0|released|neural|single|points above L1|H0 (n = 10)|",
	} {
		if got := drawnText(t, s, name); !strings.HasSuffix(got, want) {
			t.Errorf("%s has %s, want it to end %s", name, got, want)
		}
	}
}

func TestTimesEndAtTheLastTurnThatManyReach(t *testing.T) {
	for _, c := range []struct{ short, long, want int }{{100, 19, 3}, {100, 20, 9}, {4, 4, 9}, {5, 3, 3}, {0, 0, 0}} {
		l := madeUp("H0", game.Human, standard, c.short+c.long)
		for i := range c.long {
			l.Interactions[i].Turns = 9
		}
		g := group{source: game.Human, logs: []*log{{LogResult: l}}}
		if got := g.lastCommonTurn(); got != c.want {
			t.Errorf("%d interactions of 3 turns and %d of 9: got %d, want %d", c.short, c.long, got, c.want)
		}
	}
}
