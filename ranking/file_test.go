package ranking_test

import (
	"bytes"
	"math"
	"slices"
	"strings"
	"testing"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/custom"
	"pragrank/ranking"
	"pragrank/rsa"
)

// named returns a domain with the programs of a CSV header.
func named(tb testing.TB, programs int, header string) domains.Domain {
	d, _, err := custom.Read(tb.Context(), "lexicon", strings.NewReader(","+header+"\nu"+strings.Repeat(",1", programs)), rsa.AllExamples)
	if err != nil {
		tb.Fatal(err)
	}
	return d
}

const threePrograms = `"f(a, ""b"")",[01]+,name`

// Each of these ranks the three programs 2, 0, 1.
var rankingForms = []string{
	"name\nf(a, \"b\")\n[01]+\n",
	"  name \r\n\r\n\"f(a, \"\"b\"\")\",\r\n^[01]+$,",
	"My ranking\n\nProgram\nname\nf(a, \"b\")\n[01]+\n",
	"program,score\n[01]+,-2e3\nname,1.5\n\"f(a, \"\"b\"\")\",0\n",
	"[01]+\t-inf\nname\t1.5\nf(a, \"b\")\t\u22121e20\n",
	"name;1,25\nf(a, \"b\");1,125\n[01]+;1\n",
	"name;30\nf(a, \"b\");20\n[01]+;10\n",
	"\tscore\nname\t3\nf(a, \"b\")\t2\n[01]+\t1\n",
	"\"rank\"\n\"[01]+\" 3\n\"name\" 1\n\"f(a, \"\"b\"\")\" 2\n",
	"\"program\" \"score\"\n\"1\" \"name\" 3\n\"2\" \"f(a, \"\"b\"\")\" 2\n\"3\" \"[01]+\" 1\n",
	"Run 7, Monday\n;SCORE ;Program;note\n0;3;name;best\n1;2;f(a, \"b\")\n2;1;[01]+\n",
	"rank\tname\n3\t[01]+\n1\tname\n2\tf(a, \"b\")\n",
	"name\trank\n[01]+\t3\nname\t1\nf(a, \"b\")\t2\n",
	"2,0,1",
	`[2.0, 0.0, "1"]`,
	"2; 0; 1;\r\n",
	"\ufeff[2, 0, 1]",
	"[\n  2,\n  0,\n  1\n]\n",
}

func TestReadForms(t *testing.T) {
	d := named(t, 3, threePrograms)
	for _, text := range rankingForms {
		r, warnings, err := ranking.Read(t.Context(), "f", strings.NewReader(text), d)
		if err != nil || len(warnings) > 0 || r[2] <= r[0] || r[0] <= r[1] || math.IsInf(r[1], 0) {
			t.Errorf("%q: got %v, %v, %v", text, r, warnings, err)
		}
	}
}

func TestLeftOutComeLast(t *testing.T) {
	for _, text := range []string{"[01]+", "[1]", "[01]+,-1e300", "program,score\n[01]+,0",
		"program,score\nname,NA\n[01]+,0", "program,rank\nname,\n[01]+,1"} {
		r, warnings, err := ranking.Read(t.Context(), "f", strings.NewReader(text), named(t, 3, threePrograms))
		if err != nil || r[0] != r[2] || r[1] <= r[0] || len(warnings) != 1 || !strings.Contains(warnings[0], "names 1 of 3 programs") {
			t.Errorf("%q: got %v, %v, %v", text, r, warnings, err)
		}
	}
}

var faultyRankings = map[string]string{
	"":                            "f:1: the file is empty",
	"program,score\n":             "f:1: the ranking has no programs",
	"[]":                          "f:1: the ranking has no programs",
	"a\nd":                        `f:2: the lexicon has no program "d"`,
	"My ranking\na\nb":            `f:1: the lexicon has no program "My ranking" (a title needs the header`,
	"a\nb\n\na":                   `f:4: program "a" is already listed on line 1`,
	"program,cost\na,1":           "f:1: no column is headed score",
	"what,cost\na,1":              `f:1: the lexicon has no program "what"`,
	"a,1\nb,high":                 `f:2: the score of "b": "high" is not a number`,
	"a,3\nb,2\nc,1":               "f:1: are these numbers ranks or scores? Add the header program,rank",
	"a;3\nb;1,5\nc;1,5":           "Add the header program;rank if lower is better, or program;score",
	"a,10\nb,25":                  "ranks or scores",
	",0\na,0.3":                   "f:1: the first cell is empty",
	"program,score,Score\na,1,2":  `f:1: columns 2 and 3 are both headed "Score"`,
	"a,1\nb,NaN":                  `f:2: the score of "b": NaN is not finite`,
	"a,1\nb,inf":                  `f:2: the score of "b": inf is not finite`,
	"a,1,5\nb,2,5":                "f:1: the row has 3 cells, not 2",
	"a,\"1,234\"":                 `f:1: the score of "a": the comma in "1,234" may mark`,
	"1,2,3":                       `f:1: "3" is not a program's number, from 0 to 2`,
	"[0, 1, 0]":                   `f:1: program "a" is already listed`,
	"[null, 1]":                   `f:1: "null" is not a program's number`,
	"2\n1":                        "numbers go on one line",
	"[0, 1":                       "f:1: the list's brackets do not match",
	"program,score\na,1\n\"b,2\n": "f:3: a quote opens",
}

func TestReadErrors(t *testing.T) {
	for text, want := range faultyRankings {
		if _, _, err := ranking.Read(t.Context(), "f", strings.NewReader(text), named(t, 3, "a,b,c")); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: error %v, want %q", text, err, want)
		}
	}
	if _, _, err := ranking.Read(t.Context(), "f", strings.NewReader("2,1"), named(t, 3, "1,2,3")); err == nil || !strings.Contains(err.Error(), "names or their numbers") {
		t.Errorf("numbers that are also names: error %v", err)
	}
}

// The text is also the fixture of the format: later releases must read it.
func TestWriteKeepsNamesTextAndScoresExact(t *testing.T) {
	names := []string{"=1+1", "0011", "11", "a,b", "-x", "'quoted'", "program", "100000000000"}
	want := ranking.Ranking{0.1, math.Nextafter(0.1, 1), -3, -3, 1e-300, 1e21, 0, -4}
	const stored = "program,score\n'quoted',1e+21\n'0011,0.10000000000000002\n'=1+1,0.1\n'-x,1e-300\nprogram,0\n11,-3\n\"a,b\",-3\n'100000000000,-4\n"
	var file bytes.Buffer
	if err := ranking.Write(&file, names, want); err != nil || file.String() != stored {
		t.Errorf("wrote %q, %v", &file, err)
	}
	got, warnings, err := ranking.Read(t.Context(), "f", strings.NewReader(stored), named(t, len(names), `"`+strings.Join(names, `","`)+`"`))
	if err != nil || len(warnings) > 0 || !slices.Equal(got, want) {
		t.Errorf("read %v, %v, %v", got, warnings, err)
	}
}

func TestAnimalsRankingByLists(t *testing.T) {
	d := animals.New()
	first, _ := d.Program("x2-4_y1-5_w1_SC_y_GG")
	for _, text := range []string{"[0, 0, 2, 4, 1, 5, 0, 1, 0, 0, 1, 1]\n", "0,0,2,4,1,5,0,1,0,0,1,1\n", "\"[0,0,2,4,1,5,0,1,0,0,1,1]\",2"} {
		if r, _, err := ranking.Read(t.Context(), "f", strings.NewReader(text), d); err != nil || r[first] <= r[0] {
			t.Errorf("%q: the program is not first, or error %v", text, err)
		}
	}
}

// Whatever is accepted is finite, and survives being written and read again.
func FuzzRead(f *testing.F) {
	for _, text := range rankingForms {
		f.Add(text)
	}
	for text := range faultyRankings {
		f.Add(text)
	}
	f.Add("a,-1e300")
	d := named(f, 5, threePrograms+",a,b")
	names := []string{`f(a, "b")`, "[01]+", "name", "a", "b"}
	f.Fuzz(func(t *testing.T, text string) {
		r, _, err := ranking.Read(t.Context(), "f", strings.NewReader(text), d)
		if err != nil {
			return
		}
		var file bytes.Buffer
		if err := ranking.Write(&file, names, r); err != nil {
			t.Fatal(err)
		}
		if again, _, err := ranking.Read(t.Context(), "f", &file, d); err != nil || !slices.Equal(again, r) || math.IsInf(slices.Min(r), 0) {
			t.Errorf("%v came back as %v, %v", r, again, err)
		}
	})
}
