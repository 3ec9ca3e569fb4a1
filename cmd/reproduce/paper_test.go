package main

import (
	"io/fs"
	"maps"
	"os"
	"strings"
	"testing"

	"pragrank/internal/latextest"
)

// fitsAPaper sets every table and figure of a results folder with LaTeX.
func fitsAPaper(t *testing.T, out string) {
	t.Helper()
	paths, err := fs.Glob(os.DirFS(out), "*/*.tex")
	if must(t, err); len(paths) < 20 {
		t.Fatalf("only %d tables and figures", len(paths))
	}
	latextest.Fits(t, out, `\input{`+strings.Join(paths, "}\n\\input{")+"}")
}

const awkwardLabel = `$x_1$ & 50% <b> α = 1`

func TestLabelsStayTextAndFitAPaper(t *testing.T) {
	out := released(t, "results", "others")
	succeed(t, "report --width 3.25in --out", out,
		"--label", "L1="+awkwardLabel, "--label", "L0="+strings.Repeat("W", 40))
	holds(t, "the figure", read(t, out, "figures/success-custom.svg"), `width="234pt"`,
		"$x_1$ &amp; 50% &lt;b&gt; α = 1")
	holds(t, "the table", read(t, out, "tables/success.tex"), `\$x\_1\$ \& 50\%`, `\label{tab:success}`)
	holds(t, "the caption", read(t, out, "figures/figure9-stability.txt"), "Share of stable", "one random lexicon")
	fitsAPaper(t, out)
}

func TestChoosingListenersChangesNoNumber(t *testing.T) {
	out := released(t, "results")
	succeed(t, "report --out", out)
	plain, comparisons := snapshot(t, out), read(t, out, "tables/comparisons.csv")
	metrics, claims := read(t, out, "metrics.csv"), read(t, out, "tables/claims.csv")

	o := succeed(t, "report --listener L0 --listener L1 --label L1=exact --out", out)
	holds(t, "the output", o.stdout+o.stderr, "show only L0, L1", "next run")
	if read(t, out, "metrics.csv") != metrics || read(t, out, "tables/claims.csv") != claims {
		t.Error("the metrics or the verdicts changed")
	}
	chosen := read(t, out, "tables/comparisons.csv")
	holds(t, "the comparisons", chosen, ",exact,L0,")
	for row := range strings.Lines(chosen) {
		row = strings.Replace(strings.TrimSpace(row), "exact", "L1", 1)
		holds(t, "the plain comparisons, with Holm's p", comparisons, row)
	}
	for _, path := range []string{"figures/success-custom.svg", "figures/scale.svg", "tables/scale.csv"} {
		if got := read(t, out, path); strings.Contains(got, "single") || !strings.Contains(got, "exact") {
			t.Errorf("%s shows single, or lacks the label", path)
		}
	}

	succeed(t, "report --out", out)
	if !maps.Equal(plain, snapshot(t, out)) {
		t.Error("a plain report does not bring the plain files back")
	}
}

func TestBadChoicesAreRefused(t *testing.T) {
	out := released(t, "results")
	for flags, want := range map[string]string{
		"--listener nobody":          `no listener "nobody", only L0, L1`,
		"--listener L1:alpha=2,3":    `no listener "L1:alpha=2"`,
		"--label L1:alpha=2=sharp=2": `no listener "L1:alpha=2"`,
		"--label L1":                 "NAME=TEXT",
		"--label L1=":                "NAME=TEXT",
		"--label L1=a --label L1=b":  "two labels",
		"--label L1=L0":              "both be called",
		"--width 3.25":               "such as 3.25in",
		"--width 1cm":                "from 2.5in to 20in",
	} {
		if o := reproduce(t, "report "+flags, "--out", out); o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: status %d, %s; want %q", flags, o.status, o.stderr, want)
		}
	}
}
