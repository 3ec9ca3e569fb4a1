package scale

import (
	"context"
	"testing"

	"pragrank/rsa"

	"gonum.org/v1/gonum/stat"
)

func TestFamiliesHaveTheSizesThatTheyState(t *testing.T) {
	for _, family := range Families() {
		for _, size := range family.Sizes[:4] {
			if lex, err := size.Build(t.Context()); err != nil || lex.Programs() != size.Programs {
				t.Errorf("%s of %d programs: got %v", family.Name, size.Programs, err)
			}
		}
		if largest := family.Sizes[len(family.Sizes)-1].Programs; largest < 1_000_000 || largest > Defaults().MaxPrograms {
			t.Errorf("%s ends at %d programs", family.Name, largest)
		}
	}
}

func TestRunStopsAtTheLimitAndFindsPragmaticsBetter(t *testing.T) {
	result, err := Run(t.Context(), Families()[1], Params{MaxPrograms: 999, Targets: 100, Examples: 5, Seed: 1, Candidates: []Candidate{
		{Name: "L0", Prepare: func(_ context.Context, lex *rsa.Lexicon) (func() rsa.Listener, error) {
			return func() rsa.Listener { return rsa.NewLiteral(lex) }, nil
		}},
		{Name: "L1", Prepare: func(_ context.Context, lex *rsa.Lexicon) (func() rsa.Listener, error) {
			return func() rsa.Listener { return rsa.NewPragmatic(lex) }, nil
		}},
	}})
	if err != nil || len(result.Sizes) != 1 || len(result.Sizes[0].Listeners) != 2 {
		t.Fatalf("got %+v, %v; want two listeners at one size", result, err)
	}
	if _, err := Run(t.Context(), Families()[1], Params{}); err == nil {
		t.Error("zero parameters were accepted")
	}
	literal := stat.Mean(result.Sizes[0].Listeners[0].Success, nil)
	for _, l := range result.Sizes[0].Listeners[1:] {
		if success := stat.Mean(l.Success, nil); success < literal+0.3 || l.Bytes == 0 || l.WorstTurn < l.MedianTurn {
			t.Errorf("%s has success %g against L0's %g, and %d bytes", l.Name, success, literal, l.Bytes)
		}
	}
}
