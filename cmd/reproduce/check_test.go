package main

import (
	"path/filepath"
	"strings"
	"testing"

	"pragrank/replaydata/datatest"
)

func TestABetterRankingPassesAndCanBeLockedIn(t *testing.T) {
	made, out, data := t.TempDir(), t.TempDir(), datatest.Store(t).Dir
	succeed(t, "distill --domain regex --method anneal --method averaged --data", data, "--out", made)
	replay := func(method string) {
		ranking := "mine=" + filepath.Join(made, "rankings", "regex-"+method+".csv")
		succeed(t, "replay --domain regex --listener L0 --protocol standard",
			"--data", data, "--ranking", ranking, "--out", out)
	}
	check := func(flags string, status int, want string) {
		t.Helper()
		o := reproduce(t, "check "+flags, "--out", out, "--baseline", filepath.Join(made, "baseline.json"))
		if o.status != status || !strings.Contains(o.stdout+o.stderr, want) {
			t.Errorf("check %s: got %+v, want status %d and %q", flags, o, status, want)
		}
	}
	replay("anneal")
	check("--update", 0, "wrote")
	replay("averaged")
	check("", 0, "improved. To lock that in, run this again with --update")
	check("--update --only replay/regex/S1-sharp/", 0, "kept its other")
	replay("anneal")
	check("", 1, "FAIL: 2 of 15")
}

func TestAnErrorTakesThePlaceOfAnEarlierPass(t *testing.T) {
	const out, baseline = " --out testdata/released/results", " --baseline testdata/released/results/baseline.json"
	const line = "check" + out + baseline
	for bad, cause := range map[string]string{
		line + " --only nothing": "matches no metric", "check --baseline absent.json" + out: "absent.json",
		"check --out absent" + baseline: "absent", line + out: "twice",
		line + " --tolerance 7": "tolerance", line + " --fast": "fast", line + " stray": "stray",
	} {
		dir := t.TempDir()
		files := []string{"--junit", filepath.Join(dir, "check.xml"), "--summary=" + filepath.Join(dir, "summary.md")}
		succeed(t, line, files...)
		o := reproduce(t, bad, files...)
		junit := read(t, dir, "check.xml")
		_, summary, _ := strings.Cut(read(t, dir, "summary.md"), "ERROR")
		_, message, _ := strings.Cut(junit, "<error ")
		if o.status != 2 || !strings.Contains(message, cause) || !strings.Contains(summary, cause) {
			t.Errorf("%s: status %d, with\n%s%s", bad, o.status, junit, summary)
		}
		succeed(t, line, files...)
	}
}

func TestAnEarlyBaselineHoldsAllButTheMethodThatChanged(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay --log ../../examples/log.csv --repeats 2 --ranking my|r_{<b>=../../examples/ranking.txt"+exampleLexicon, "--out", out)
	const against = " --only replay/ --baseline testdata/released/results/baseline.json"
	if o := succeed(t, "check"+against, "--out", out); !strings.Contains(o.stdout, "as the first release made it") {
		t.Errorf("nothing says that averaged was not checked:\n%s", o.stdout)
	}
	if o := succeed(t, "check --out testdata/released/results"+against); strings.Contains(o.stdout, "not checked") {
		t.Errorf("the release's own averaged was not checked:\n%s", o.stdout)
	}
}
