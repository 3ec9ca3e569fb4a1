package table

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/mattn/go-runewidth"

	"pragrank/internal/latextest"
	"pragrank/stats"
)

func sample() Table {
	t := Table{Name: "success", Title: "Success", Columns: []string{"listener", "n", "success"}, Notes: []string{"A note."}}
	t.Add(Text("L0"), Count(17976), PercentInterval(stats.Estimate{Value: 0.608694, Lo: 0.55, Hi: 0.668}, 1))
	t.Add(Text("=a|b_{<"), Count(-5), Percent(math.NaN(), 1))
	return t
}

func awkward() Table {
	t := Table{Name: "awkward", Title: "100% & more_", Caveat: "quick run", Columns: []string{"name", "p"}}
	for _, s := range []string{"[a](b)", "*x", "a\nb\r\x1b[31m", `\end{table}#$^~"`, "é ñ 日本語 🙂 \xff", "-1+2",
		strings.Repeat("word ", 60), strings.Repeat("長", 200)} {
		t.Add(Text(s), PValue(0.00001))
	}
	return t
}

func written(t *testing.T, f Format, tables ...Table) string {
	t.Helper()
	var b strings.Builder
	if err := Write(&b, f, tables...); err != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestFormats(t *testing.T) {
	for f, want := range map[Format]string{
		Terminal: "listener       n             success\n--------------------------------------\nL0        17,976  60.9% [55.0, 66.8]\n=a|b_{<       -5\n",
		Markdown: "| listener | n | success |\n|---|--:|--:|\n| L0 | 17,976 | 60.9% [55.0, 66.8] |\n| =a\\|b\\_{\\< | -5 |  |\n\nA note.\n",
		CSV:      "listener,n,success,success lo,success hi\nL0,17976,0.608694,0.55,0.668\n'=a|b_{<,-5,,,\n",
		LaTeX:    "L0 & 17,976 & 60.9\\% {[}55.0, 66.8{]} \\\\\n=a\\textbar{}b\\_\\{\\textless{} & -5 &  \\\\\n\\bottomrule\n",
	} {
		if got := written(t, f, sample()); !strings.Contains(got, want) {
			t.Errorf("%s:\n%s\nwant it to hold:\n%s", f, got, want)
		}
	}
}

func TestJSONKeepsTextAndNumbers(t *testing.T) {
	var got struct {
		Tables []struct{ Rows []map[string]any }
	}
	if err := json.Unmarshal([]byte(written(t, JSON, sample(), awkward())), &got); err != nil {
		t.Fatal(err)
	}
	want := []map[string]any{
		{"listener": "L0", "n": 17976.0, "success": 0.608694, "success lo": 0.55, "success hi": 0.668},
		{"listener": "=a|b_{<", "n": -5.0, "success": nil, "success lo": nil, "success hi": nil},
	}
	if diff := cmp.Diff(want, got.Tables[0].Rows); diff != "" {
		t.Error(diff)
	}
}

func TestTablesShareOneCSV(t *testing.T) {
	rows, err := csv.NewReader(strings.NewReader(written(t, CSV, sample(), awkward()))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	if got, want := strings.Join(rows[8], ","), "awkward,,,,,,quick run,'-1+2,1e-05"; len(rows) != 11 || got != want {
		t.Errorf("%d rows, of which the ninth is %q; want 11 and %q", len(rows), got, want)
	}
}

func TestAwkwardTextStaysInItsCell(t *testing.T) {
	for line := range strings.SplitSeq(written(t, Terminal, awkward()), "\n") {
		if runewidth.StringWidth(line) > Width || strings.ContainsAny(line, "\x1b\r") {
			t.Errorf("line %q is too wide, or has a control character", line)
		}
	}
	if got := written(t, Markdown, awkward()); strings.Count(got, "\n") != 12 || strings.Contains(got, "](") {
		t.Errorf("a row is broken, or is a link:\n%s", got)
	}
}

// wide has more columns of numbers than any page has room for.
func wide() Table {
	t := Table{Name: "wide", Title: "Wide", Columns: []string{"listener"}}
	row := []Cell{Text("regex-grammar")}
	for i := range 12 {
		t.Columns, row = append(t.Columns, fmt.Sprint("log", i)), append(row, sample().Rows[0][2])
	}
	t.Add(row...)
	return t
}

func TestWideTablesAreSplit(t *testing.T) {
	got := written(t, Terminal, wide())
	if strings.Count(got, "regex-grammar") != 3 || strings.Count(got, "60.9%") != 12 {
		t.Errorf("want three parts that name the row, and have every number:\n%s", got)
	}
	latex := written(t, LaTeX, wide())
	if strings.Count(latex, `\label{tab:wide}`) != 1 || !strings.Contains(latex, `\label{tab:wide-2}`) {
		t.Errorf("each part needs a label of its own:\n%s", latex)
	}
}

func TestLaTeXFits(t *testing.T) {
	long := sample()
	for range 200 {
		long.Add(long.Rows[0]...)
	}
	latextest.Fits(t, t.TempDir(), written(t, LaTeX, long, awkward(), wide()))
}

func TestCells(t *testing.T) {
	for want, got := range map[string]Cell{
		"1,000,000": Count(1e6), "-100": Count(-100), "0.0": Decimal(-0.01, 1), "52.0 ns": Seconds(52e-9),
		"1.00 ms": Seconds(999.9e-6), "1200 s": Seconds(1200), "130 MB": Bytes(13e7), "0.042": PValue(0.0421),
		"+4.2 [-1.0, 9.4]": PointsInterval(stats.Estimate{Value: 0.042, Lo: -0.01, Hi: 0.094}),
	} {
		if got.String() != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
