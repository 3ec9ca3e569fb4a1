package distill

import (
	"slices"
	"testing"

	"pragrank/domains/regex"
	"pragrank/ranking"
)

func TestRepeatsAreTheRunsOfSuccessiveSeeds(t *testing.T) {
	d, err := regex.Grown(t.Context(), 60)
	if err != nil {
		t.Fatal(err)
	}
	p := Defaults()
	p.Methods, p.Repeats, p.Anneal.Window, p.Neural = []string{Single, Anneal, Neural}, 2, 1000, ranking.NeuralSettings{Networks: 2, Epochs: 2}
	result, err := Run(t.Context(), d, p)
	if err != nil {
		t.Fatal(err)
	}
	p.Seed++
	for _, m := range result.Methods {
		second, err := One(t.Context(), d, m.Name, p)
		runs := m.Rankings()
		if err != nil || !slices.Equal(second, runs[len(runs)-1]) || m.Seeded == slices.Equal(runs[0], second) {
			t.Errorf("%s: its last run is not the second seed's, or seeds make no difference (%v)", m.Name, err)
		}
		if a := m.Runs[0].Pairwise; a < 0.5 || a > result.Dataset.Bound {
			t.Errorf("%s agrees with L1 on %g, outside 0.5 to the bound %g", m.Name, a, result.Dataset.Bound)
		}
	}
}

func TestWithKeepsOtherMethodsOfTheSameDataset(t *testing.T) {
	earlier := Result{Dataset: &Dataset{Length: 10}, Methods: []Method{{Name: "theirs"}, {Name: Anneal, Settings: "old"}, {Name: Averaged, Settings: "old"}}}
	for length, want := range map[int][]string{10: {"anneal old", "averaged new"}, 5: {"averaged new"}} {
		var got []string
		for _, m := range (Result{Dataset: &Dataset{Length: length}, Methods: []Method{{Name: Averaged, Settings: "new"}}}).With(earlier).Methods {
			got = append(got, m.Name+" "+m.Settings)
		}
		if !slices.Equal(got, want) {
			t.Errorf("with N = %d got %v, want %v", length, got, want)
		}
	}
}
