package present

import (
	"bytes"
	"fmt"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/patterns"
	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/replaydata"
)

// replayed returns the examples that replay reads from the log of one participant's interactions.
func replayed(t *testing.T, d domains.Domain, target string, interactions ...study.Turns) string {
	p := &study.Participant{}
	for _, turns := range interactions {
		plan := study.Plan{Target: target, Listener: "L0"}
		p.Interactions = append(p.Interactions, study.Interaction{Plan: plan, Turns: turns, Outcome: study.GaveUp})
	}
	log := Log(study.Record{Participants: []*study.Participant{p}})
	logs, _, err := replaydata.ReadLog(t.Context(), "log.csv", bytes.NewReader(log), d, 0)
	if err != nil {
		t.Fatalf("%v in\n%s", err, log)
	}
	var said []string
	for _, in := range logs[0].Interactions {
		for _, u := range in.Examples {
			said = append(said, fmt.Sprint(domains.UtteranceOf(d, u)))
		}
		said = append(said, "end")
	}
	return fmt.Sprint(said)
}

func TestTheLogHasTheExamplesThatStand(t *testing.T) {
	for first, want := range map[string]string{
		"0": "[{0 false} {00 false} end end]",
		"":  "[{ false} {00 false} end end]",
	} {
		turns := study.Turns{{Example: first}, {Example: "000", TakenBack: true}, {Example: "00"}}
		if got := replayed(t, regex.FromGrammar(), "0*", turns, nil); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestALogOfAnimalsReplays(t *testing.T) {
	got := replayed(t, animals.New(), "x1-5_y1-5_w1_SC_xy_GR", study.Turns{{Example: "1-1-SG"}, {Example: "0-6-E"}})
	if want := "[{1-1-SG false} {0-6-E false} end]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestALogOfPatternsKeepsLabelsAndExactText(t *testing.T) {
	d, err := patterns.New(t.Context(), "custom", []string{`-?[^x]*`}, []string{"a"})
	if err != nil {
		t.Fatal(err)
	}
	for _, turn := range []study.Turn{
		{Example: "x", Negative: true}, {Example: "-1"}, {Example: " a "},
		{Example: `a,"b`}, {Example: "NA"}, {Example: "'=1"}, {Example: "=1"}, {Example: "'a"},
	} {
		want := fmt.Sprintf("[{%s %v} end]", turn.Example, turn.Negative)
		if got := replayed(t, d, d.ProgramName(0), study.Turns{turn}); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAStrangersTextIsNoFormulaInTheLog(t *testing.T) {
	record := study.Record{Participants: []*study.Participant{{
		Interactions: []study.Interaction{{Turns: study.Turns{{Example: "=1+1"}}}},
	}}}
	if log := string(Log(record)); !strings.Contains(log, `,"'=1+1",`) {
		t.Errorf("the log is\n%s", log)
	}
}
