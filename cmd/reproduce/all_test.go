package main

import (
	"context"
	"io"
	"maps"
	"math"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/replaydata/datatest"
	"pragrank/section"
)

func TestReplayAgreesWithTheNumPyBaseline(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay --listener L0 --listener L1 --listener released --listener single", "--data", datatest.Store(t).Dir, "--out", out)
	got, expected := metricsIn(t, out, section.MetricsFile), metricsIn(t, "../../bench/expected.csv")
	for name, want := range expected {
		if value, ok := got[name]; !ok || !(math.Abs(value-want) <= 1e-6) {
			t.Errorf("%s is %.6f, want %.6f", name, value, want)
		}
	}
	if len(expected) != 36 {
		t.Errorf("compared %d metrics, want 36", len(expected))
	}
}

func TestAllDoesItsJobWithoutData(t *testing.T) {
	withoutData(t)
	out := t.TempDir()
	o := succeed(t, "all --offline --quick --out", out)
	const notice = "human logs were not replayed"
	top, end := strings.Join(strings.Fields(o.stdout)[:120], " "), strings.Join(strings.Fields(o.stderr), " ")
	if !strings.Contains(top, notice) || !strings.Contains(top, "Quick") || !strings.Contains(end, notice) {
		t.Errorf("the output starts %q and ends %q", top, end)
	}
	for line := range strings.Lines(o.stdout) {
		if len([]rune(line)) > 101 {
			t.Errorf("a line is over 100 columns: %s", line)
		}
	}
	metrics := metricsIn(t, out, section.MetricsFile)
	for name := range metrics {
		if strings.Contains(name, "/H0/") || strings.Contains(name, "/H1/") || strings.HasPrefix(name, "replay/regex/") {
			t.Errorf("simulated results are labelled %s", name)
		}
	}
	for _, domain := range []string{"animals", "regex-grammar"} {
		success := func(listener string) float64 { return metrics["replay/"+domain+"/S1-sharp/"+listener+"/success"] }
		if !(success("averaged") > success("L0")+0.15 && success("averaged") > success("anneal")) {
			t.Errorf("%s: averaged has %g, anneal %g and L0 %g", domain, success("averaged"), success("anneal"), success("L0"))
		}
	}
	if metrics["theorem/lexicons"] != 10_000 {
		t.Errorf("checked %g lexicons, want 10,000", metrics["theorem/lexicons"])
	}
	t.Run("LaTeX", func(t *testing.T) { fitsAPaper(t, out) })
}

const exampleLexicon = " --lexicon ../../examples/lexicon.csv"

func TestResultsIgnoreWorkers(t *testing.T) {
	one, three := t.TempDir(), t.TempDir()
	succeed(t, "distill --repeats 2 --window 10000 --workers 1"+exampleLexicon, "--out", one)
	o := succeed(t, "distill --repeats 2 --window 10000 --workers 3"+exampleLexicon, "--out", three)
	if a, b := metricsIn(t, one, section.MetricsFile), metricsIn(t, three, section.MetricsFile); !maps.Equal(a, b) || len(a) == 0 {
		t.Errorf("one worker gave %v, and three %v", a, b)
	}
	if !strings.Contains(o.stderr, "neural is left out") {
		t.Errorf("nothing says why there is no neural ranking: %s", o.stderr)
	}
}

func TestAWrittenRankingReplaysLikeItsListener(t *testing.T) {
	out := t.TempDir()
	succeed(t, "distill --method averaged"+exampleLexicon, "--out", out)
	o := succeed(t, "replay --listener averaged"+exampleLexicon, "--out", out, "--ranking", "=copy="+filepath.Join(out, "rankings", "custom-averaged.csv"))
	metrics := metricsIn(t, out, section.MetricsFile)
	if got, want := metrics["replay/custom/S1/=copy/success"], metrics["replay/custom/S1/averaged/success"]; got != want || want == 0 {
		t.Errorf("the file scores %g, and the listener %g", got, want)
	}
	if strings.Contains(o.stderr, "distilling") {
		t.Errorf("the stored ranking was distilled again: %s", o.stderr)
	}
}

func TestAQuickRunDoesNotReplaceAFullOne(t *testing.T) {
	out := t.TempDir()
	succeed(t, "distill --method single"+exampleLexicon, "--out", out)
	before := snapshot(t, out)
	if o := reproduce(t, "distill --method single --quick"+exampleLexicon, "--out", out); o.status != 2 || !maps.Equal(before, snapshot(t, out)) {
		t.Errorf("status %d, %s; want a refusal that changes nothing", o.status, o.stderr)
	}
	succeed(t, "distill --method single --quick --force"+exampleLexicon, "--out", out)
}

func TestAMethodThatWasNamedMustRun(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay"+exampleLexicon, "--out", out) // which records that neural was left out
	for _, line := range []string{"distill --method neural --method single", "replay --listener neural --listener L0", "synth 4 --listener neural"} {
		if o := reproduce(t, line+exampleLexicon, "--out", out); o.status != 2 || !strings.Contains(o.stderr, "no grammar") {
			t.Errorf("%s: status %d, %s", line, o.status, o.stderr)
		}
	}
}

func TestAFullRunLeavesAReportBeforeItTrains(t *testing.T) {
	out := t.TempDir()
	ctx, interrupt := context.WithCancel(t.Context())
	stderr := writerFunc(func(p []byte) (int, error) {
		if strings.Contains(string(p), "a first report") {
			interrupt()
		}
		return len(p), nil
	})
	args := []string{"all", "--offline", "--data", datatest.Store(t).Dir, "--against", "neural", "--out", out}
	if status := run(ctx, args, nil, io.Discard, stderr); status != 2 {
		t.Fatalf("status %d, want that of an interruption", status)
	}
	if page := read(t, out, "report.html"); !strings.Contains(page, "main result holds") || strings.Contains(page, "Ours have") {
		t.Error("the first report lacks the main result, or has the neural ranking")
	}
}
