package present

import (
	"slices"
	"strings"
	"testing"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/section"
)

func TestTheControlsFindingFollowsTheOutcomes(t *testing.T) {
	log := func(name string, reasons, counts int) replay.LogResult {
		return madeUp(name, game.Human, standard, 20, wins("L1", 20, reasons), wins("narrowest", 20, counts))
	}
	r := replay.Result{
		Domain: "made-up", Listeners: []replay.ListenerInfo{{Name: "narrowest", Kind: replay.Exact}},
		Logs: []replay.LogResult{log("A", 18, 4), log("B", 11, 10), log("C", 4, 18)},
	}
	got := text(t, built(t, section.Defaults(), r), "control")
	for _, want := range []string{"better than narrowest, which only counts, on made-up A.", "On made-up B no difference", "worse than narrowest on made-up C."} {
		if !strings.Contains(got, want) {
			t.Errorf("want %q in\n%s", want, got)
		}
	}
}

// With 7 targets the least p is 1/64: enough for three tests, and not for six.
func TestAListenersTwinCostsNoPower(t *testing.T) {
	l := madeUp("mine", game.Own, standard, 7, wins("a", 7, 7), wins("b", 7, 0), wins("c", 7, 3), wins("twin of b", 7, 0))
	got := text(t, built(t, section.Defaults(), replay.Result{Domain: "custom", Logs: []replay.LogResult{l}}), "comparisons")
	if strings.Count(got, "| 0.016 | 0.047 | worse |") != 2 {
		t.Errorf("b and its twin are not both worse than a:\n%s", got)
	}
}

func TestASweepHasACurveForEachOtherSetting(t *testing.T) {
	names := []string{"anneal:length=10:alpha=1", "anneal:length=9:alpha=1", "anneal:length=9:alpha=2", "L1:alpha=2", "mine:v2"}
	if got := sweepsOf(names); !slices.Equal(got, []sweep{{"anneal", "length"}, {"anneal", "alpha"}}) {
		t.Errorf("the sweeps are %v", got)
	}
	l := &log{}
	for i, name := range names {
		l.scores = append(l.scores, &score{listener: name})
		l.scores[i].success.Value = float64(i)
	}
	curves := replays{}.sweepPanel(l, sweep{"anneal", "length"}).Curves
	if p := curves[0].Points; len(curves) != 2 || curves[1].Name != "anneal:alpha=2" || p[0].X != 9 || p[0].Y != 1 || p[1].X != 10 {
		t.Errorf("the curves are %v", curves)
	}
}
