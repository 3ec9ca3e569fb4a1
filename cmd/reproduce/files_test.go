package main

import (
	"encoding/json"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	savedFiles   = "testdata/files/"
	replayNumber = "replay --offline --lexicon ../../examples/lexicon.csv --listener L1 "
)

func TestLogsAsToolsWriteThem(t *testing.T) {
	for flags, want := range map[string]struct {
		log     string
		success float64
	}{
		"log-with-timings.csv":   {"all", 1. / 3},
		"log-from-r.csv":         {"a", 2. / 3},
		"log-numbered-turns.csv": {"c", 1},
	} {
		out := t.TempDir()
		succeed(t, replayNumber+"--log "+savedFiles+flags, "--out", out)
		got := metricsIn(t, out, "metrics.csv")["replay/custom/"+want.log+"/L1/success"]
		if math.Abs(got-want.success) > 1e-6 {
			t.Errorf("%s: success %g, want %g", flags, got, want.success)
		}
	}
}

func TestBothFormsOfALogPassOneBaseline(t *testing.T) {
	out := t.TempDir()
	succeed(t, replayNumber+"--log ../../examples/log-by-turn.csv",
		"--ranking", "mine=../../examples/ranking.txt", "--out", out)
	succeed(t, "check --baseline ../../examples/baseline.json --out", out)
}

func TestFilesThatMayBeMisreadAreRefused(t *testing.T) {
	for line, want := range map[string]string{
		replayNumber + "--log @log-row-per-turn.csv":            "add a column headed turn",
		replayNumber + "--log @log-shifted.csv":                 "15 of 35 examples are false",
		replayNumber + "--ranking m=@ranks-without-header.csv":  "ranks or scores?",
		replayNumber + "--ranking m=../../examples/lexicon.npy": "a NumPy array (.npy)",
		"replay --offline --lexicon @lexicon-without-names.csv": "add a first column of names",
		"replay --offline --lexicon @lexicon-transposed.csv":    "transpose it",
	} {
		o := reproduce(t, strings.ReplaceAll(line, "@", savedFiles), "--out", t.TempDir())
		if o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: got %+v, want a refusal with %q", line, o, want)
		}
	}
}

func TestWhatIsDroppedOrMissingReachesTheReport(t *testing.T) {
	out := t.TempDir()
	succeed(t, replayNumber+"--false drop --log "+savedFiles+"log-shifted.csv",
		"--ranking", "m="+savedFiles+"scores-from-r.csv", "--out", out)
	report := strings.Join(strings.Fields(succeed(t, "report --out", out).stdout), " ")
	for _, want := range []string{"15 of 35 examples are false", "sorted on its own", "names 3 of 9 programs"} {
		if !strings.Contains(report, want) {
			t.Errorf("the report lacks %q:\n%s", want, report)
		}
	}
}

func TestLexiconsAsToolsWriteThem(t *testing.T) {
	explain := func(path string) string {
		return succeed(t, "explain --offline --format csv --lexicon", path, "--out", t.TempDir()).stdout
	}
	for saved, clean := range map[string]string{
		"lexicon-pandas-index.csv": "lexicon.csv",
		"lexicon-savetxt.csv":      "lexicon.npy",
	} {
		if explain(savedFiles+saved) != explain("../../examples/"+clean) {
			t.Errorf("%s is not read as %s", saved, clean)
		}
	}
	got := succeed(t, "synth --offline --listener L1 --format csv hat --lexicon", savedFiles+"lexicon-from-r.tsv").stdout
	if !strings.Contains(got, "L1,1,r1,0.75,\nL1,2,r2,0.25,") {
		t.Errorf("from R:\n%s", got)
	}
}

func TestWideMatricesKeepEveryColumnWithinThePage(t *testing.T) {
	line := "explain --offline --lexicon " + savedFiles + "lexicon-wide.csv --out " + t.TempDir()
	for row := range strings.SplitSeq(succeed(t, line).stdout, "\n") {
		if len(row) > 100 {
			t.Fatalf("%d columns: %s", len(row), row)
		}
	}
	latex := succeed(t, line+" --format latex").stdout
	const matrices = 5
	got := strings.Count(latex, "small yellow triangle")
	if got != matrices || strings.Contains(latex, strings.Repeat("r", 13)) {
		t.Errorf("the last program is in %d tables, or one has over 12 programs:\n%s", got, latex)
	}
}

func fileWith(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestNamesCommandNoTerminal(t *testing.T) {
	const name = "a\x1b[2J\u009b31m\u202e"
	lexicon := fileWith(t, "\u009b.csv", "example,"+name+",b,twin\nu,1,0,0\n"+name+",1,1,1\n")
	log := fileWith(t, "log.csv", "P,b,"+name+","+name+"\n")
	for _, format := range []string{"table", "markdown", "csv", "json", "latex"} {
		for _, args := range [][]string{
			{"synth", name}, {"replay", "--listener=L0", "--log", log}, {"replay", "--log", name},
		} {
			args = append(args, "--offline", "--lexicon", lexicon, "--format", format, "--out", t.TempDir())
			o := reproduce(t, "", args...)
			if strings.ContainsAny(o.stdout+o.stderr, "\x1b\u009b\u202e") || !strings.Contains(o.stderr, `\u009b.csv`) {
				t.Errorf("%q as %s printed %q and %q", args, format, o.stdout, o.stderr)
			}
		}
	}
	var answer struct {
		Tables []struct{ Rows []struct{ Program string } }
	}
	err := json.Unmarshal([]byte(succeed(t, "synth u --offline --format json --lexicon", lexicon).stdout), &answer)
	if err != nil || answer.Tables[0].Rows[0].Program != name {
		t.Errorf("JSON lost the name: %+v, %v", answer, err)
	}
}

func TestTheEmptyStringIsAnExample(t *testing.T) {
	lexicon := fileWith(t, "lexicon.csv", "example,a*,a+\n\"\",1,0\na,1,1\n")
	for _, typed := range []string{"", `""`} {
		got := succeed(t, "synth --offline --lexicon", lexicon, typed).stdout
		if !strings.Contains(got, `After "": 1 of the 2`) {
			t.Errorf("%q in a lexicon:\n%s", typed, got)
		}
		got = succeed(t, "synth --offline --domain regex-grammar --listener L0 --top 1", typed, "0", "1").stdout
		if !strings.Contains(got, `After "", 0, 1: `) {
			t.Errorf("%q among regexes:\n%s", typed, got)
		}
	}
}
