package present

import (
	"math"
	"strings"
	"testing"

	"pragrank/experiments/study"
	"pragrank/game"
	"pragrank/internal/table"
	"pragrank/section"
)

func madeUp() analysis {
	a := analysis{Options: section.Defaults()}
	a.Settings.Listeners = [2]study.Part{{Name: "L0"}, {Name: "anneal"}}
	add := func(participant int, target, listener string, turns int, outcome study.Outcome) {
		a.Trials = append(a.Trials, study.Trial{Participant: participant, Target: target, Listener: listener, Turns: turns, Outcome: outcome})
	}
	add(1, "a", "L0", 5, study.GaveUp)
	add(1, "a", "anneal", 2, study.Guessed)
	add(1, "b", "anneal", 1, study.Guessed)
	add(2, "b", "anneal", 3, study.Guessed)
	add(2, "b", "L0", 4, study.Unfinished)
	add(3, "c", "L0", 6, study.Guessed)
	add(3, "c", "anneal", 9, study.OutOfTurns)
	return a
}

func TestCountsAndPairs(t *testing.T) {
	a := madeUp()
	for turn, want := range map[int]float64{1: 0.25, 2: 0.5, 3: 0.75, 9: 0.75} {
		if got := a.success("anneal", turn).Value; math.Abs(got-want) > 1e-12 {
			t.Errorf("success by turn %d is %v, want %v", turn, got, want)
		}
	}
	var out strings.Builder
	if err := table.Write(&out, table.Terminal, a.tables()...); err != nil {
		t.Fatal(err)
	}
	// The unfinished interaction counts against L0, and the first participant's b has no pair.
	for _, want := range []string{"L0 3 3 33.3% [ 6.1, 79.2] 1 1 0 0 1", "anneal 3 4 75.0%", "anneal L0 3 +33.3"} {
		if !strings.Contains(strings.Join(strings.Fields(out.String()), " "), want) {
			t.Errorf("no %q in\n%s", want, &out)
		}
	}
}

func TestOnlyASimulationIsLabelled(t *testing.T) {
	for _, source := range []game.Source{game.Simulated, game.Own} {
		a := madeUp()
		a.Source = source
		for _, text := range []string{a.caption().Title, a.outcomes().Heading(), a.comparison().Heading()} {
			if strings.Contains(text, "simulated") != (source == game.Simulated) {
				t.Errorf("a study with %s participants has %q", source, text)
			}
		}
	}
}
