package distill

import (
	"slices"
	"strings"
	"testing"

	"pragrank/domains/custom"
	"pragrank/domains/regex"
	"pragrank/ranking"
	"pragrank/rsa"
)

func TestRepeatsAreTheRunsOfSuccessiveSeeds(t *testing.T) {
	d, err := regex.Grown(t.Context(), 60)
	if err != nil {
		t.Fatal(err)
	}
	p := Params{Settings: Defaults(), Algorithms: []Algorithm{Single, Anneal, Neural}, Repeats: 2}
	p.Anneal.Window, p.Neural = 1000, ranking.NeuralSettings{Networks: 2, Epochs: 2}
	result, err := Run(t.Context(), d, p)
	if err != nil {
		t.Fatal(err)
	}
	p.Seed++
	for i, m := range result.Methods {
		attempt, err := One(t.Context(), d, p.Algorithms[i], p)
		second := attempt.Scores
		runs := m.Rankings()
		if err != nil || !slices.Equal(second, runs[len(runs)-1]) || m.Seeded == slices.Equal(runs[0], second) {
			t.Errorf("%s: its last run is not the second seed's, or seeds make no difference (%v)", m.Name, err)
		}
		if a := m.Runs[0].Pairwise; a < 0.5 || a > result.Dataset.Bound {
			t.Errorf("%s agrees with L1 on %g, outside 0.5 to the bound %g", m.Name, a, result.Dataset.Bound)
		}
	}
}

func TestWhatCannotRunIsAnErrorUnlessItMayBeLeftOut(t *testing.T) {
	d, _, err := custom.Read(t.Context(), "lexicon", strings.NewReader("example,wide,narrow\nboth,1,1\nonly,1,0\n"), rsa.AllExamples)
	if err != nil {
		t.Fatal(err)
	}
	for want, p := range map[string]Params{
		"no grammar": {Settings: Defaults(), Algorithms: []Algorithm{Neural}, Repeats: 1},
		"repeats":    {Settings: Defaults(), Algorithms: []Algorithm{Averaged}},
		"window":     {Algorithms: []Algorithm{Anneal}, Repeats: 1},
		"short":      {Settings: Defaults(), Given: []Given{{"short", ranking.Ranking{1}}}, Repeats: 1},
	} {
		if _, err := Run(t.Context(), d, p); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got the error %v, want one with %q", err, want)
		}
	}
	result, err := Run(t.Context(), d, Params{Settings: Defaults(), Algorithms: []Algorithm{Neural}, Repeats: 1, LeaveOut: true})
	if err != nil || len(result.LeftOut) != 1 {
		t.Errorf("got %+v and %v, want neural left out", result, err)
	}
}
