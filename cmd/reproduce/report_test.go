package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// replayExample runs the replay of examples/github-workflow.yml with a ranking, and returns its folder.
func replayExample(t *testing.T, ranking string, more ...string) string {
	t.Helper()
	out := t.TempDir()
	succeed(t, "replay --offline --lexicon ../../examples/lexicon.csv --listener L1",
		append([]string{"--ranking", "mine=" + ranking, "--out", out}, more...)...)
	return out
}

func TestCheckGuardsARanking(t *testing.T) {
	const ranking, log, baseline = "../../examples/ranking.txt", "--log=../../examples/log.csv", "--baseline=../../examples/baseline.json"
	content, err := os.ReadFile(ranking)
	if err != nil {
		t.Fatal(err)
	}
	lines, scratch := strings.Split(strings.TrimSpace(string(content)), "\n"), t.TempDir()
	slices.Reverse(lines)
	reversed, junit, summary := filepath.Join(scratch, "reversed.txt"), filepath.Join(scratch, "check.xml"), filepath.Join(scratch, "summary.md")
	if err := os.WriteFile(reversed, []byte(strings.Join(lines, "\n")), 0o644); err != nil {
		t.Fatal(err)
	}
	good, bad, unlike := replayExample(t, ranking, log), replayExample(t, reversed, log), replayExample(t, ranking)
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{"check", "--out", good, baseline, "--summary", summary}, 0, "PASS"},
		{[]string{"check", "--out", bad, baseline, "--summary", summary, "--junit", junit}, 1, "replay/custom/careful/mine/success"},
		{[]string{"check", "--out", bad, baseline, "--only", "replay/custom/careful/L1"}, 0, "PASS"},
		{[]string{"check", "--out", bad, baseline, "--tolerance", "1"}, 0, "PASS"},
		{[]string{"check", "--out", good}, 1, "theorem is absent"},
		{[]string{"check", "--out", unlike, baseline}, 2, "speakers: people in the baseline, but simulated only in this run"},
		{[]string{"check", "--out", good, baseline, "--only", "nothing"}, 2, "--only"},
		{[]string{"check", "--out", good, "--update"}, 2, "--baseline"},
		{[]string{"compare", good, filepath.Join(bad, "metrics.csv"), "--changed"}, 0, "replay/custom/careful/mine/success"},
		{[]string{"compare", good}, 2, "two runs"},
		{[]string{"claims", "--out", filepath.Join(scratch, "none")}, 0, "not run"},
		{[]string{"report", "--out", filepath.Join(scratch, "none")}, 2, "no results"},
		{[]string{"report", "--out", good, "--ci", "participant", "--level", "0.9"}, 0, "Intervals are 90%, clustered by participant"},
		{[]string{"report", "--out", good, "--level", "95"}, 2, "--level"},
		{[]string{"report", "--out", good, "--against", "nobody"}, 2, "--against"},
	} {
		if o := reproduce(t, "", c.args...); o.status != c.status || !strings.Contains(o.stdout+o.stderr, c.want) {
			t.Errorf("%v: status %d, want %d and %q\n%s%s", c.args, o.status, c.status, c.want, o.stdout, o.stderr)
		}
	}
	for path, wants := range map[string][]string{junit: {"<failure "}, summary: {"PASS", "FAIL"}} {
		written, _ := os.ReadFile(path)
		if slices.ContainsFunc(wants, func(want string) bool { return !strings.Contains(string(written), want) }) {
			t.Errorf("%s holds %q, want %q", path, written, wants)
		}
	}
}
