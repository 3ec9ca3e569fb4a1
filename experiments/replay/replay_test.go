package replay_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/ranking"
	"pragrank/rsa"
)

func twoPrograms(t *testing.T) *custom.Domain {
	d, _, err := custom.Read(t.Context(), "lexicon", strings.NewReader("example,wide,narrow\nboth,1,1\nonly,1,0\n"), rsa.AllExamples)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestRunRecordsEachSeedAndInteraction(t *testing.T) {
	d := twoPrograms(t)
	lex := d.Lexicon()
	log := game.Log{Name: "log", Source: game.Own, Interactions: []game.Interaction{
		{Target: 0, Examples: []rsa.Example{lex.Example(0), lex.Example(1)}},
		{Target: 1, Examples: []rsa.Example{lex.Example(0)}},
		{Target: 1},
	}}
	result, err := replay.Run(t.Context(), d, replay.Params{Logs: []game.Log{log}, Listeners: []replay.Listener{
		replay.Literal(lex), replay.Pragmatic(lex), replay.Ranked("two", replay.Seeded, lex, ranking.Ranking{1, 0}, ranking.Ranking{0, 1}),
	}})
	if err != nil {
		t.Fatal(err)
	}
	var byFirstTurn []float64
	for i, outcome := range result.Logs[0].Outcomes {
		for _, progress := range slices.Concat(outcome.Runs...) {
			byFirstTurn = append(byFirstTurn, progress.By(1))
		}
		if timing := result.Listeners[i].Timing; len(timing.ByTurn) != 2 || len(timing.Turn) == 0 {
			t.Errorf("%s has the timing %v, want rounds of two turns", outcome.Listener, timing)
		}
	}
	if want := []float64{0.5, 0.5, 0, 0, 1, 0, 1, 0, 0, 0, 1, 0}; !slices.Equal(byFirstTurn, want) {
		t.Errorf("success by the first turn is %v, want %v", byFirstTurn, want)
	}
}

func TestRunRefusesWhatCannotBePlayed(t *testing.T) {
	d := twoPrograms(t)
	l0 := replay.Literal(d.Lexicon())
	logOf := func(in game.Interaction) []game.Log { return []game.Log{{Interactions: []game.Interaction{in}}} }
	for want, p := range map[string]replay.Params{
		"two listeners":   {Listeners: []replay.Listener{l0, l0}},
		"no runs":         {Listeners: []replay.Listener{{Name: "empty"}}},
		"short":           {Listeners: []replay.Listener{replay.Ranked("short", replay.Own, d.Lexicon(), ranking.Ranking{1})}},
		"target 2":        {Logs: logOf(game.Interaction{Target: 2})},
		"another lexicon": {Logs: logOf(game.Interaction{Examples: []rsa.Example{{Number: 0}}})},
	} {
		if _, err := replay.Run(t.Context(), d, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
}

func TestPragmaticKeepsTheLexiconsSpeaker(t *testing.T) {
	// For the wide program "both" weighs 1/2³ and "only" 1, so S1 gives it 1/9, and L1 (1/9) / (1 + 1/9).
	lex := twoPrograms(t).Lexicon().ForSpeaker(3)
	l := replay.Pragmatic(lex).Runs[0]().(rsa.Ranker)
	l.Hear(lex.Example(0))
	if wide := l.Best(2)[1].Score; math.Abs(wide-0.1) > 1e-12 {
		t.Errorf("the wide program has probability %v, want 0.1", wide)
	}
}
