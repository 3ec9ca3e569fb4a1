package tokenpairing

import (
	"reflect"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model/modeltest"
	"pragrank/algolisp/search"
)

// candidates parses programs that semicolons separate. What is no program is ill-formed.
func candidates(sources string) (found []search.Candidate) {
	for source := range strings.SplitSeq(sources, ";") {
		program, _ := algolisp.Parse(source)
		found = append(found, search.Candidate{Program: program})
	}
	return found
}

func TestJudge(t *testing.T) {
	r := &dataset.Record{Program: algolisp.MustParse("(square a)"), Args: []algolisp.Arg{{Name: "a", Type: algolisp.TypeInt}}}
	for _, a := range []algolisp.Int{0, 1, 2, 3, 4} {
		r.Tests = append(r.Tests, algolisp.Test{Input: []algolisp.Value{a}, Output: a * a})
	}
	const passesVisible = "(min (square a) (square 2))"
	for _, c := range []struct {
		found string
		want  outcome
	}{
		{"(square a)", outcome{Top: true, TopExact: true, TopValid: true, Any: true, AnyExact: true, Masked: true, Guided: true}},
		{"(* a a)", outcome{Top: true, TopValid: true, Any: true, Masked: true, Guided: true}},
		{"a;(square a)", outcome{TopValid: true, Any: true, AnyExact: true, Guided: true}},
		{"(;(len a);(* a a)", outcome{Any: true, Guided: true}},
		{passesVisible + ";(* a a)", outcome{TopValid: true, Any: true}},
		{"(len a)", outcome{}},
	} {
		got := judge(r, candidates(c.found), candidates(c.found))
		for _, m := range Measures() {
			if got[m] != c.want[m] {
				t.Errorf("%s of %s = %v", m, c.found, got[m])
			}
		}
	}
	if got := judge(r, candidates("(square a)"), nil); got[Masked] || got[Guided] {
		t.Errorf("with no masked candidate, judge = %v", got)
	}
}

func TestRunKeepsSplitsApartForAnyWorkers(t *testing.T) {
	c, m := modeltest.Corpus(), modeltest.Train(t, modeltest.Settings())
	args := []algolisp.Arg{{Name: "a", Type: algolisp.TypeInts}, {Name: "b", Type: algolisp.TypeInts}}
	var records []*dataset.Record
	for i := range 7 {
		records = append(records, &dataset.Record{Text: c.Texts[i], Program: c.Programs[min(i, 5)], Args: args})
	}
	splits := []Data{{Name: dataset.Dev, Records: records[:5]}, {Name: dataset.Test, Records: records[5:]}}
	one, err := Run(t.Context(), "toy", m, splits, Defaults(), 1, nil)
	if err != nil {
		t.Fatal(err)
	}
	if dev, test := one.Splits[0], one.Splits[1]; dev.Solved[TopExact] != "11111" || test.Solved[TopExact] != "10" || test.Programs[0] != test.Programs[1] {
		t.Errorf("splits = %+v", one.Splits)
	}
	if three, err := Run(t.Context(), "toy", m, splits, Defaults(), 3, nil); err != nil || !reflect.DeepEqual(one, three) {
		t.Errorf("three workers gave another result, or error %v", err)
	}
}
