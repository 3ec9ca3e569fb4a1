package external

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"pragrank/domains/custom"
	"pragrank/domains/patterns"
	"pragrank/game"
	"pragrank/replaydata"
	"pragrank/rsa"
)

func TestAnExportReadsBack(t *testing.T) {
	d, err := patterns.New(t.Context(), "odd", []string{`(?s).*`, `\d{1,2}`, `"?a *`},
		[]string{"01", "a", `"a`, "1", "a  "})
	if err != nil {
		t.Fatal(err)
	}
	logs := []game.Log{{Name: "=H", Interactions: []game.Interaction{
		interaction(t, d, 0, "", "NA", "=1+1", "a,b;c", "'a", "two\nlines", "é", "e\u0301", " ", "1.0"),
		interaction(t, d, 1, "01", "-a", "-001", "7"), interaction(t, d, 2),
		interaction(t, d, 2, "a", "a ", "a  ", "- a"),
	}}}
	dir := t.TempDir()
	if _, err := (Export{Domain: d, Logs: logs}).Write(t.Context(), dir); err != nil {
		t.Fatal(err)
	}
	var back *custom.Domain
	for _, name := range []string{ArrayFile, LexiconFile} {
		back, _, err = custom.ReadFile(t.Context(), filepath.Join(dir, name), rsa.AllExamples)
		if err != nil || back.Lexicon().Checksum() != d.Lexicon().Checksum() {
			t.Fatalf("%s has other cells: %v", name, err)
		}
	}
	read, _, err := replaydata.ReadLogFile(t.Context(), filepath.Join(dir, LogFile), back, replaydata.RefuseUnknown)
	if err != nil {
		t.Fatal(err)
	}
	read[0].Source, logs[0].Interactions[2].Examples = "", []rsa.Example{}
	if diff := cmp.Diff(logs, read); diff != "" {
		t.Error(diff)
	}
}

func TestAnExportReplacesOnlyItsOwnFiles(t *testing.T) {
	d, dir := regexes(t), t.TempDir()
	log := filepath.Join(dir, LogFile)
	whole := Export{Domain: d, Logs: []game.Log{{Interactions: []game.Interaction{interaction(t, d, 0, "0")}}}}
	write := func(e Export, refusal string, inputs ...string) {
		t.Helper()
		_, err := e.Write(t.Context(), dir, inputs...)
		if (err == nil) != (refusal == "") || err != nil && !strings.Contains(err.Error(), refusal) {
			t.Fatalf("got %v, want %q", err, refusal)
		}
	}
	write(whole, "")
	write(whole, "is an input", log)
	write(Export{Domain: d}, "")
	if _, err := os.Stat(log); err == nil {
		t.Error("the earlier export's log stayed")
	}
	if err := os.WriteFile(log, []byte("mine"), 0o666); err != nil {
		t.Fatal(err)
	}
	write(whole, "not replacing")
}
