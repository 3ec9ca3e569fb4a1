package check

import (
	"encoding/xml"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/regex"
	"pragrank/experiments/replay"
	"pragrank/experiments/theorem"
	"pragrank/game"
	"pragrank/harness/catalog"
	"pragrank/harness/report"
	"pragrank/harness/store"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/ranking"
	"pragrank/section"
	"pragrank/stats"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func measure(t *testing.T, parts []catalog.Part) []section.Measured {
	t.Helper()
	r, err := report.New(t.Context(), parts, catalog.Options())
	must(t, err)
	return r.Measured()
}

// replayed returns the listeners' replay of a simulated speaker who draws from the seed.
func replayed(t *testing.T, d domains.Domain, seed uint64, listeners ...replay.Listener) []catalog.Part {
	t.Helper()
	log, err := game.S1Sharp.Simulate(t.Context(), d.Lexicon(), game.Simulation{Interactions: 200, Turns: 4, Seed: seed})
	must(t, err)
	result, err := replay.Run(t.Context(), d, replay.Params{Listeners: listeners, Logs: []game.Log{log}})
	must(t, err)
	return catalog.Split(catalog.Conditions{Seed: seed}.Recipe(catalog.Replay, d.Name(), nil), result)
}

// checked returns a check of the theorem on so many lexicons.
func checked(t *testing.T, lexicons int) []catalog.Part {
	t.Helper()
	p := theorem.Defaults()
	p.Lexicons = lexicons
	job := catalog.TheoremJob(catalog.Conditions{}, p)
	data, err := job.Run(t.Context(), nil)
	must(t, err)
	return catalog.Split(job.Recipe, data)
}

func failures(t *testing.T, b Baseline, run []section.Measured, o Options) string {
	t.Helper()
	outcome, err := b.Check(run, o)
	must(t, err)
	var failed []string
	for _, r := range outcome.Results {
		for _, f := range r.Findings {
			if f.Status.Failed() {
				failed = append(failed, kind(f.Metric)+" "+string(f.Status))
			}
		}
	}
	return strings.Join(failed, "; ")
}

func TestRealRegressions(t *testing.T) {
	d := regex.FromGrammar()
	lex := d.Lexicon()
	good := ranking.Single(lex)
	shuffled := slices.Clone(good)
	rand.New(rand.NewPCG(1, 2)).Shuffle(len(shuffled), func(i, j int) { shuffled[i], shuffled[j] = shuffled[j], shuffled[i] })
	run := func(seed uint64, l1 replay.Listener, r ranking.Ranking, lexicons int) []section.Measured {
		l1.Name = "L1"
		parts := replayed(t, d, seed, l1, replay.Ranked("mine", replay.Own, lex, r), replay.Ranked("neural", replay.Seeded, lex, r))
		if lexicons > 0 {
			parts = append(parts, checked(t, lexicons)...)
		}
		return measure(t, parts)
	}
	sound, mixedUp := run(1, replay.Pragmatic(lex), good, 5), run(1, replay.Pragmatic(lex), shuffled, 5)
	broken := run(1, replay.Literal(lex), good, 0)
	for _, name := range []string{"baseline.json", "baseline.csv"} {
		path := filepath.Join(t.TempDir(), name)
		_, _, err := Update(t.Context(), path, sound, nil)
		must(t, err)
		const mine = "mine/success worse; mine/mean-turns worse"
		neural := "neural/success worse; "
		if !isMetricsFile(name) { // which records no seed
			neural += "neural/mean-turns worse; "
		}
		for want, now := range map[string][]section.Measured{
			"":            sound,
			neural + mine: mixedUp,
			"L1/success worse; theorem/lexicons missing; theorem/listeners missing; theorem/violations missing": broken,
		} {
			b, err := Read(t.Context(), path, now)
			must(t, err)
			if got := failures(t, b, now, Options{}); got != want {
				t.Errorf("against %s: failures %q, want %q", name, got, want)
			}
		}
	}
	if got := failures(t, NewBaseline(mixedUp, nil), sound, Options{}); got != "" {
		t.Errorf("better rankings failed: %s", got)
	}
	if got := failures(t, NewBaseline(sound, nil), run(2, replay.Pragmatic(lex), good, 5), Options{}); got != "" {
		t.Errorf("another seed's speakers failed: %s", got)
	}
	if got := failures(t, NewBaseline(sound, nil), broken, Options{Only: []string{"replay/regex-grammar/S1-sharp/mine"}}); got != "" {
		t.Errorf("what --only leaves out failed: %s", got)
	}
}

func measured(metrics ...section.Metric) []section.Measured {
	return []section.Measured{{Recipe: recipe.Recipe{Experiment: "x"}, Setup: map[string]string{"size": "full"}, Metrics: metrics}}
}

func curve(gate section.Gate, byTurn ...float64) section.Metric {
	return section.Metric{Name: "x/m", Estimate: stats.Estimate{Value: byTurn[len(byTurn)-1], N: 1000}, Unit: section.Share, Gate: gate, ByTurn: byTurn}
}

func TestGates(t *testing.T) {
	trained := curve(section.Trained, 0.3, 0.6)
	trained.Seeds = [][]float64{{0.29, 0.6}, {0.29, 0.6}, {0.3, 0.6}, {0.31, 0.6}, {0.31, 0.6}} // sd 0.01, so 5·0.01·√1.2 = 0.0548
	exact, own, tenth := curve(section.Fixed, 0.3, 0.6), curve(section.Own, 0.3, 0.6), 0.1
	for i, c := range []struct {
		before, now section.Metric
		o           Options
		want        string
	}{
		{exact, curve(section.Fixed, 0.3000004, 0.6), Options{}, ""},
		{exact, curve(section.Fixed, 0.29999, 0.6), Options{}, "x/m worse"},
		{exact, curve(section.Fixed, 0.3, 0.60001), Options{}, "x/m changed"},
		{exact, curve(section.Fixed, 0.29, 0.6), Options{Tolerance: &tenth}, "x/m worse"},
		{exact, curve(section.Fixed, 0.3, math.NaN()), Options{}, "x/m not a number"},
		{own, curve(section.Own, math.NaN(), 0.6), Options{}, "x/mean-turns not a number"},
		{own, curve(section.Own, 0.4, 0.9), Options{}, ""},
		{own, curve(section.Own, 0.29, 0.9), Options{}, ""},
		{own, curve(section.Own, 0.29, 0.9), Options{EveryTurn: true}, "x/m worse"},
		{own, curve(section.Own, 0.29, 0.9), Options{Horizon: 2}, "x/mean-turns worse"},
		{own, curve(section.Own, 0.29, 0.6), Options{}, "x/mean-turns worse"},
		{own, curve(section.Own, 0.5, 0.59), Options{}, "x/m worse"},
		{own, curve(section.Own, 0.21, 0.5), Options{Tolerance: &tenth}, ""},
		{trained, curve(section.Trained, 0.246, 0.546), Options{}, ""}, // these two at another seed
		{trained, curve(section.Trained, 0.244, 0.6), Options{}, "x/m worse"},
		{section.Timed("x/seconds", 1), section.Timed("x/seconds", 1.9), Options{Slowdown: 2}, ""},
		{section.Timed("x/seconds", 1), section.Timed("x/seconds", 2.1), Options{Slowdown: 2}, "x/seconds slower"},
		{section.Timed("x/seconds", 1), section.Timed("x/seconds", 99), Options{}, ""},
	} {
		count := section.Counted("x/count", 1)
		now := measured(c.now, count)
		if c.now.Gate == section.Trained {
			now[0].Seed++
		}
		if got := failures(t, NewBaseline(measured(c.before, count), nil), now, c.o); got != c.want {
			t.Errorf("case %d: failures %q, want %q", i, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	metrics := []section.Metric{curve(section.Fixed, 0.5), section.Timed("x/seconds", 1)}
	b := NewBaseline(measured(append(metrics, section.Counted("x/n", 1))...), nil)
	quick, mixed := measured(metrics...), slices.Concat(measured(metrics...), measured(section.Counted("x/n", 1)))
	quick[0].Setup["size"], mixed[1].Build = "--quick", "other"
	for want, c := range map[string]struct {
		run  []section.Measured
		only []string
	}{
		"x, size: full in the baseline, but --quick in this run": {quick, nil},
		"mixes builds":        {mixed, nil},
		`--only "y/" matches`: {measured(metrics...), []string{"x/", "y/"}},
		"only timings":        {measured(metrics...), []string{"x/seconds"}},
	} {
		if _, err := b.Check(c.run, Options{Only: c.only}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestUpdateReplacesOnlyBaselines(t *testing.T) {
	for content, want := range map[string]string{`{"mine": 1}`: "not a baseline", `{"baseline_format": 2}`: "newer version", `{`: "damaged"} {
		path := filepath.Join(t.TempDir(), "b.json")
		must(t, os.WriteFile(path, []byte(content), 0o644))
		_, _, err := Update(t.Context(), path, measured(curve(section.Fixed, 0.5)), nil)
		if kept, _ := os.ReadFile(path); err == nil || !strings.Contains(err.Error(), want) || string(kept) != content {
			t.Errorf("%s: got %v and the file %s, want %q", content, err, kept, want)
		}
	}
}

func TestUpdatingSomeKeepsTheRest(t *testing.T) {
	run := func(a, b float64) []section.Measured {
		first, second := curve(section.Own, a), curve(section.Own, b)
		first.Name, second.Name = "a/success", "b/success"
		return measured(first, second)
	}
	for _, name := range []string{"baseline.json", "baseline.csv"} {
		update := func(path string, run []section.Measured, only ...string) string {
			_, _, err := Update(t.Context(), path, run, only)
			must(t, err)
			content, err := os.ReadFile(path)
			must(t, err)
			return string(content)
		}
		path := filepath.Join(t.TempDir(), name)
		update(path, run(0.5, 0.5))
		got, want := update(path, run(0.7, 0.1), "a/"), update(filepath.Join(t.TempDir(), name), run(0.7, 0.5))
		if got != want {
			t.Errorf("got\n%swant\n%s", got, want)
		}
	}
}

func TestUpdatingSomeKeepsTheSetupOfTheRest(t *testing.T) {
	path := filepath.Join(t.TempDir(), "b.json")
	metrics := []section.Metric{section.Counted("a", 1), section.Counted("b", 1)}
	quick := measured(metrics...)
	quick[0].Setup["size"] = "--quick"
	_, _, err := Update(t.Context(), path, measured(metrics...), nil)
	must(t, err)
	_, _, err = Update(t.Context(), path, quick, []string{"a"})
	must(t, err)
	b, err := Read(t.Context(), path, quick)
	must(t, err)
	for prefix, alike := range map[string]bool{"a": true, "b": false} {
		if _, err := b.Check(quick, Options{Only: []string{prefix}}); (err == nil) != alike {
			t.Errorf("checking %s of a quick run: %v", prefix, err)
		}
	}
}

func TestMeanTurnsIsThatOfTheTables(t *testing.T) {
	d := regex.FromGrammar()
	lex := d.Lexicon()
	parts := replayed(t, d, 1, replay.Ranked("mine", replay.Own, lex, ranking.Single(lex)))
	for _, horizon := range []int{2, 10, 25} {
		o := catalog.Options()
		o.Horizon = horizon
		r, err := report.New(t.Context(), parts, o)
		must(t, err)
		outcome, err := NewBaseline(measure(t, parts), nil).Check(r.Measured(), Options{Horizon: horizon})
		must(t, err)
		f := outcome.Results[0].Findings[1]
		if want := index(r.Measured())[f.Metric].Value; f.Status != Passed || math.Abs(f.Now-want) > 1e-9 {
			t.Errorf("at horizon %d: %s, want %g", horizon, f, want)
		}
	}
}

func TestFailuresAreReported(t *testing.T) {
	before, now := curve(section.Own, 0.3, 0.6), curve(section.Own, 0.2, 0.6)
	before.Name, now.Name = "x/<a|b>", "x/<a|b>"
	outcome, err := NewBaseline(measured(before), nil).Check(measured(now), Options{EveryTurn: true, Horizon: 2})
	must(t, err)
	var junit, markdown strings.Builder
	must(t, outcome.WriteJUnit(&junit))
	var parsed struct {
		Failures []junitFailure `xml:"testsuite>testcase>failure"`
	}
	must(t, xml.Unmarshal([]byte(junit.String()), &parsed))
	const want = "x/<a|b> is worse by turn 1: baseline 0.300000, now 0.200000, tolerance 0.000001"
	if parsed.Failures[0].Message != want {
		t.Errorf("JUnit says %q, want %q", parsed.Failures[0].Message, want)
	}
	must(t, outcome.Document(table.Markdown, false).Write(&markdown, table.Markdown))
	if want := `| x/\<a\|b\> | 1 | 0.300000 | 0.200000 | 0.000001 | worse |`; !strings.Contains(markdown.String(), want) {
		t.Errorf("Markdown:\n%s\nwant it to hold %s", &markdown, want)
	}
}

func TestVersion1BaselineStillHolds(t *testing.T) {
	parts, err := store.Read(t.Context(), "../../cmd/reproduce/testdata/released/results")
	must(t, err)
	run := measure(t, parts)
	b, err := Read(t.Context(), "../../cmd/reproduce/testdata/released/results/baseline.json", run)
	must(t, err)
	if got := failures(t, b, run, Options{}); got != "" || b.Len() < 50 {
		t.Errorf("of %d metrics, these failed: %s", b.Len(), got)
	}
}

func TestReferencesHaveMeasuredSpreads(t *testing.T) {
	for _, quick := range []bool{false, true} {
		spreads := referenceSpreads(quick)
		for _, offline := range []bool{false, true} {
			b := reference(quick, offline)
			if len(b.Results) < 8 {
				t.Errorf("%s has only %d results", b.Name, len(b.Results))
			}
			for _, r := range b.Results {
				for _, e := range r.Metrics {
					if e.Gate == section.Trained && spreads[kind(e.Name)] == 0 {
						t.Errorf("%s: nothing like %s has a spread", b.Name, e.Name)
					}
				}
			}
		}
	}
}
