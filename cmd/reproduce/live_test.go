package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestLiveCommands(t *testing.T) {
	const own = " --lexicon ../../examples/lexicon.csv --ranking mine=../../examples/ranking.txt"
	out := t.TempDir()
	withoutData(t)
	for _, c := range []struct {
		line, stdin string
		status      int
		want        string
	}{
		{"synth 0 00 --top 1 --listener L1", "", 0, "of regex-grammar fit. Best programs -------------- # L1 P(L1) -------------- 1 0*"},
		{"synth --domain animals", "3,2,CG\n3-2-E\n", 0, "no program fits: 3-2-E ruled out the last"},
		{"synth --format csv" + own, "4\n3\nundo\n16\n", 0, "mine,1,even,"},
		{"synth 012", "", 2, `"012" is not a string of 0s and 1s`},
		{"synth 01 --top 0", "", 2, "--top must be"},
		{"synth 01 --listener averaged", "", 0, "`reproduce distill --method averaged` on this domain stores it"},
		{"explain 001", "", 0, "001 (given) 0.407 0.407 0.185 0"},
		{"explain 4 --format csv" + own, "", 0, "2,ranking,16,even,1"},
		{"explain --domain animals", "", 2, "too large to show"},
		{"explain --listener L1", "", 2, "--listener must be one of narrowest, single"},
		{"study serve --listener L1", "", 2, "two different listeners"},
		{"study serve --domain dates", "", 2, "--domain must be"},
		{"study serve --listener L0 --listener L1 --address 8080", "", 2, "--address must be HOST:PORT"},
	} {
		var written strings.Builder
		status := run(t.Context(), append(strings.Fields(c.line), "--offline", "--out", out), strings.NewReader(c.stdin), &written, &written)
		if got := strings.Join(strings.Fields(written.String()), " "); status != c.status || !strings.Contains(got, c.want) {
			t.Errorf("%s gave status %d and %q, want %d and %q", c.line, status, got, c.status, c.want)
		}
	}
	if _, err := os.Stat(filepath.Join(out, "explain", "heat-maps.pdf")); err != nil {
		t.Error(err)
	}
}
