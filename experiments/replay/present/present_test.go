package present

import (
	"math"
	"slices"
	"strings"
	"testing"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/replaydata/datatest"
	"pragrank/section"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// build presents results whose neural ranking has the given settings, where the paper's has none.
func build(t *testing.T, o section.Options, settings string, all ...replay.Result) (section.Section, error) {
	t.Helper()
	var results []section.Result[replay.Result]
	for _, r := range all {
		made := recipe.Recipe{Inputs: []recipe.Input{{Name: recipe.Ranking(neural), Settings: settings}}}
		results = append(results, section.Result[replay.Result]{Domain: r.Domain, Data: r, Recipes: []recipe.Recipe{made}})
	}
	return Section(t.Context(), results, o)
}

func built(t *testing.T, o section.Options, all ...replay.Result) section.Section {
	t.Helper()
	s, err := build(t, o, "", all...)
	must(t, err)
	return s
}

// madeUp returns a log of n interactions, each of three turns and with a target of its own.
func madeUp(name string, source game.Source, protocol replay.Protocol, n int, outcomes ...replay.Outcome) replay.LogResult {
	l := replay.LogResult{Name: name, Source: source, Protocol: protocol, Turns: 3, Outcomes: outcomes}
	for i := range n {
		l.Interactions = append(l.Interactions, replay.Interaction{Target: i, Participant: string(rune('a' + i%2)), Turns: 3})
	}
	return l
}

// wins has a seed for each count: so many of n interactions succeed at turn 2.
func wins(listener string, n int, counts ...int) replay.Outcome {
	o := replay.Outcome{Listener: listener}
	for _, k := range counts {
		o.Packed = append(o.Packed, replay.Pack(append(slices.Repeat([]game.Progress{{{Turn: 2, Chance: 1}}}, k), make([]game.Progress, n-k)...)))
	}
	return o
}

func text(t *testing.T, s section.Section, name string) string {
	t.Helper()
	var b strings.Builder
	for _, each := range s.Tables {
		if each.Name == name {
			must(t, table.Write(&b, table.Markdown, each.Table))
		}
	}
	return b.String()
}

func TestStatisticsOfAMadeUpLog(t *testing.T) {
	tied := wins("L0", 10, 0)
	tied.Packed[0] = replay.Pack(append([]game.Progress{{{Turn: 1, Chance: 0.25}, {Turn: 3, Chance: 0.5}}}, make([]game.Progress, 9)...))
	r := replay.Result{
		Domain: "custom", Listeners: []replay.ListenerInfo{{Name: "L0", Kind: replay.Exact}, {Name: "neural", Kind: replay.Seeded}},
		Logs: []replay.LogResult{madeUp("mine", game.Own, standard, 10, tied, wins("neural", 10, 8, 10))},
	}
	s := built(t, section.Defaults(), r)
	want := map[string][]float64{
		"replay/custom/mine/L0/success":        {0.025, 0.025, 0.05},
		"replay/custom/mine/L0/mean-turns":     {(0.25*1 + 0.25*3 + 0.5*10 + 9*10) / 10},
		"replay/custom/mine/neural/success":    {0, 0.9, 0.9},
		"replay/custom/mine/neural/mean-turns": {0.9*2 + 0.1*10},
		"replay/custom/mine/neural/seed-sd":    {math.Sqrt(0.02)},
	}
	for _, m := range slices.Concat(s.Measured[0].Metrics, s.Measured[1].Metrics) {
		if slices.EqualFunc(m.Values(), want[m.Name], func(a, b float64) bool { return math.Abs(a-b) < 1e-12 }) {
			delete(want, m.Name)
		}
	}
	if len(want) > 0 {
		t.Errorf("missing or wrong: %v", want)
	}
	// Ten differences of one sign: 2 of 1,024 flips. By participant there are two: 2 of 4.
	if got := text(t, s, "comparisons"); !strings.Contains(got, "| neural | L0 | +85.0 [30.8, 100.0] | 0.002 | 0.002 | better |") || !strings.Contains(got, "who was there") {
		t.Errorf("by target:\n%s", got)
	}
	o := section.Defaults()
	o.Against = "neural"
	if got := text(t, built(t, o, r), "comparisons"); !strings.Contains(got, "| L0 | neural | -85.0 [-100.0, -30.8] | 0.002 | 0.002 | worse |") {
		t.Errorf("against neural:\n%s", got)
	}
	o.CI = section.ByParticipant
	if got := text(t, built(t, o, r), "comparisons"); !strings.Contains(got, `| 0.500 | 0.500 | \~ |`) || !strings.Contains(got, "no difference could be detected") {
		t.Errorf("by participant:\n%s", got)
	}
}

func verdicts(s section.Section) map[string]section.Verdict {
	all := map[string]section.Verdict{}
	for _, c := range s.Claims {
		all[c.ID] = c.Verdict
	}
	return all
}

// The paper prints 49 of 60 for L1 on regex H1, 17 for neural, and 8 for L0.
func TestVerdictsFollowTheResults(t *testing.T) {
	for _, c := range []struct {
		listener            string
		source              game.Source
		asPaper, asStandard int
		settings            string
		want                section.Verdict
	}{
		{"L1", game.Human, 49, 49, "", section.Exact},
		{"L1", game.Human, 49, 48, "", section.PaperProtocol},
		{"L1", game.Human, 48, 48, "", section.NotReproduced},
		{"L1", game.Own, 49, 49, "", section.NotRun},
		{"L0", game.Human, 8, 0, "", section.WithinError},
		{"L0", game.Human, 9, 8, "", section.NotReproduced},
		{"neural", game.Human, 20, 0, "", section.WithinError},
		{"neural", game.Human, 40, 0, "", section.NotReproduced},
		{"neural", game.Human, 17, 17, "1 epoch", section.NotRun},
	} {
		s, err := build(t, section.Defaults(), c.settings, replay.Result{Domain: "regex", Logs: []replay.LogResult{
			madeUp("H1", c.source, paper, 60, wins(c.listener, 60, c.asPaper)), madeUp("H1", c.source, standard, 60, wins(c.listener, 60, c.asStandard)),
		}})
		if got := verdicts(s)["figure7/H1/"+c.listener]; err != nil || got != c.want {
			t.Errorf("%+v: got %q, %v", c, got, err)
		}
	}
}

func TestNothingPassesWithoutResults(t *testing.T) {
	for id, v := range verdicts(built(t, section.Defaults())) {
		if v != section.NotRun && v != section.NotTestable {
			t.Errorf("%s is %q", id, v)
		}
	}
}

func TestVerdictsOnTheHumanLogs(t *testing.T) {
	d := datatest.Load(t, "regex")
	lex := d.Domain.Lexicon()
	r, err := replay.Run(t.Context(), d.Domain, replay.Params{Logs: d.Logs, PaperLogs: d.PaperLogs,
		Listeners: []replay.Listener{replay.Literal(lex), replay.Pragmatic(lex), replay.Ranked("released", replay.Exact, lex, d.Released)}})
	must(t, err)
	got := verdicts(built(t, section.Defaults(), r))
	for id, want := range map[string]section.Verdict{
		"figure7/H0/L0": section.WithinError, "figure7/H0/L1": section.PaperProtocol, "figure7/H0/released": section.PaperProtocol,
		"figure7/H1/L0": section.WithinError, "figure7/H1/L1": section.NotReproduced, "figure7/H1/released": section.Exact,
		"figure7/H1/neural": section.NotRun, "size/regex/programs": section.Exact, "size/regex/participants": section.NotReproduced,
		"speed/as-L0/regex": section.Implementation,
	} {
		if got[id] != want {
			t.Errorf("%s is %q, want %q", id, got[id], want)
		}
	}
}
