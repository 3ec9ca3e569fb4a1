package main

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/plot/cmpimg"
)

var update = flag.Bool("update", false, "write the golden files anew")

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, path ...string) string {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(path...))
	must(t, err)
	return string(content)
}

// golden returns a golden file's content, which -update first sets to got.
func golden(t *testing.T, name, got string) string {
	t.Helper()
	path := filepath.Join("testdata", "golden", name)
	if *update {
		must(t, os.WriteFile(path, []byte(got), 0o644))
	}
	return read(t, path)
}

// released returns a new folder with the files of some folders that the first release wrote.
func released(t *testing.T, names ...string) string {
	t.Helper()
	out := t.TempDir()
	for _, name := range names {
		must(t, os.CopyFS(out, os.DirFS(filepath.Join("testdata", "released", name))))
	}
	return out
}

var timing = regexp.MustCompile(`[\d.]+ (ns|µs|ms|s|kB|MB)\b`)

func TestCommandsPrintTheGoldenOutputs(t *testing.T) {
	withoutData(t)
	const log, ranking = " --log ../../examples/log.csv", " --ranking mine=../../examples/ranking.txt"
	for name, line := range map[string]string{
		"replay":           "replay --repeats 2" + exampleLexicon + log + ranking,
		"replay-simulated": "replay --offline --domain regex-grammar --listener L0 --listener L1 --listener single",
		"distill":          "distill --method single --method anneal" + exampleLexicon + ranking,
		"theorem":          "theorem --lexicons 200",
		"stability":        "stability --max-size 12 --lexicons 20",
		"scale":            "scale --domain regex --max-programs 1000 --targets 50",
		"synth":            "synth 4 16 --listener L0 --listener L1 --listener anneal" + exampleLexicon + ranking,
		"explain":          "explain 001",
	} {
		t.Run(name, func(t *testing.T) {
			got := timing.ReplaceAllString(succeed(t, line, "--format", "markdown", "--out", t.TempDir()).stdout, "COST")
			if diff := cmp.Diff(golden(t, name+".md", got), got); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestReleasedResultsGiveTheGoldenReport(t *testing.T) {
	out := released(t, "results", "others")
	succeed(t, "report --out", out)
	tables, err := filepath.Glob(filepath.Join(out, "tables", "*.md"))
	must(t, err)
	var all strings.Builder
	for _, path := range tables {
		all.WriteString("# " + filepath.Base(path) + "\n\n" + read(t, path) + "\n")
	}
	if diff := cmp.Diff(golden(t, "tables.md", all.String()), all.String()); diff != "" {
		t.Error(diff)
	}
	for _, name := range []string{
		"success-custom", "figure8-time", "annealing", "figure9-stability", "scale", "algolisp-accuracy", "algolisp-loss",
		"figure5-simulated-regex-grammar", "figure2-matrices", "figure11-patterns",
	} {
		got := read(t, out, "figures", name+".png")
		// The tolerance is for the edges of shapes, which round differently between processors.
		if same, err := cmpimg.EqualApprox("png", []byte(golden(t, name+".png", got)), []byte(got), 0.1); !same {
			t.Errorf("%s is not the golden figure (%v); -update writes it, for git to show", name, err)
		}
	}
}
