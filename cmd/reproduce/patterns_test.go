package main

import (
	"maps"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	ownPatterns    = " --offline --patterns ../../examples/patterns.txt"
	ownStrings     = " --strings ../../examples/strings.txt"
	ownPatternsLog = " --log ../../examples/patterns-log.csv"
)

func textFile(t *testing.T, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "list.txt")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestReplayOfPatternsHearsNegativeExamples(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay --listener L0"+ownPatterns+ownPatternsLog, "--out", out)
	// At the end 1, 1, 3 and 1 programs fit. Without the negative examples, 5, 4, 3 and 2 would.
	want := (1 + 1 + 1./3 + 1) / 4
	if got := metricsIn(t, out, "metrics.csv")["replay/custom/made-up/L0/success"]; got < want-1e-9 || got > want+1e-9 {
		t.Errorf("L0 has %v, want %v", got, want)
	}
}

func TestOtherPatternsStringsOrSamplesSupersede(t *testing.T) {
	// The second list has the cells of the first, and differs only in its words.
	first, second := textFile(t, "7\ncat\n"), textFile(t, "8\ndog\n")
	more := textFile(t, "\\d{4}\n\\d{3,5}\n[a-z]+\\d*\n\\w+\n")
	for _, pair := range [][2]string{
		{ownPatterns + " --strings " + first, ownPatterns + " --strings " + second},
		{ownPatterns + " --seed 1", ownPatterns + " --seed 2"},
		{ownPatterns + ownStrings, " --offline --patterns " + more + ownStrings},
	} {
		used, empty := t.TempDir(), t.TempDir()
		succeed(t, "replay --listener L0"+ownPatternsLog+pair[0], "--out", used)
		for _, out := range []string{used, empty} {
			succeed(t, "replay --listener L1"+ownPatternsLog+pair[1], "--out", out)
		}
		if got, want := metricsIn(t, used, "metrics.csv"), metricsIn(t, empty, "metrics.csv"); !maps.Equal(got, want) {
			t.Errorf("%s after %s leaves %v, want %v", pair[1], pair[0], got, want)
		}
	}
}

func TestNegativeExamplesKeepTheirPlace(t *testing.T) {
	o := succeed(t, "synth --not 12 2024 --top 1 --not=-5"+ownPatterns+ownStrings, "--not", " 1", "1999", "--", "--not")
	if want := `After not 12, 2024, not -5, not " 1", 1999, --not, no program`; !strings.Contains(o.stdout, want) {
		t.Errorf("got %s, want %s", o.stdout, want)
	}
	o = succeed(t, "explain 2024 --not 123"+ownPatterns+ownStrings, "--out", t.TempDir())
	if want := "not 123 (given)"; !strings.Contains(o.stdout, want) {
		t.Errorf("got %s, want %s", o.stdout, want)
	}
}

func TestBadPatternsNameTheirLine(t *testing.T) {
	good := textFile(t, "\ufeffa+\r\n\r\nb\r\n")
	withGood := "--patterns " + good + " --strings "
	for line, want := range map[string]string{
		"--patterns " + textFile(t, "a\n\n(?=b)"): "list.txt:3: `(?=b)` is not an RE2 pattern",
		"--patterns " + textFile(t, "a\nb\na"):    "list.txt:3: `a` is listed twice",
		"--patterns " + textFile(t, "a \n"):       `list.txt:1: "a " has space at an end`,
		"--patterns " + textFile(t, "\n"):         "the file is empty",
		withGood + textFile(t, "a\n\na"):          "list.txt:3: `a` is listed twice",
		withGood + textFile(t, "a\nb\nc"):         "strings that no pattern matches as a whole: 1 (`c`",
		withGood + textFile(t, "a\nb "):           "space at an end, which counts: 1 (`b ` on line 2)",
		withGood + textFile(t, "a"):               "none of the speaker's strings: 1 (`b` on line 3)",
		"--patterns " + good + " --domain regex":  "cannot be used together",
		"--strings " + good:                       "--strings needs --patterns",
	} {
		if o := reproduce(t, "synth --offline a "+line); !strings.Contains(o.stderr, want) {
			t.Errorf("%s: got %q, want %q", line, o.stderr, want)
		}
	}
}
