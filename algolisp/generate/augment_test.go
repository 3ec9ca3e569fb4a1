package generate

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
)

func augmentation(t *testing.T, a Augmentation) (records []*dataset.Record) {
	t.Helper()
	if err := a.Each(t.Context(), func(r *dataset.Record) { records = append(records, r) }); err != nil || len(records) != a.Records {
		t.Fatalf("%d records, and the error %v", len(records), err)
	}
	return records
}

func TestAugmentationIsSound(t *testing.T) {
	met := map[string]bool{}
	for _, r := range augmentation(t, Augmentation{Seed: 1, Records: 10_000}) {
		if got, err := algolisp.Check(r.Program, r.Args); err != nil || got != r.Result || !r.Generated() {
			t.Errorf("%s with %v has type %s, not %s: %v", r.Program, r.Args, got, r.Result, err)
		}
		if slices.ContainsFunc(r.Text, func(word string) bool { return word == "" || strings.ContainsAny(word, "$@{}|[]/ ") }) {
			t.Errorf("the notation shows in %q", r.Text)
		}
		for _, name := range r.Nodes {
			met[name] = true
		}
	}
	for _, c := range loadImitation().concepts {
		if !met[c.name] {
			t.Errorf("no record has %s", c.name)
		}
	}
}

func TestAugmentationLeavesOutBarredProgramsForAnyWorkers(t *testing.T) {
	a := Augmentation{Seed: 1, Records: 300, Workers: 1}
	for _, r := range augmentation(t, a)[:100] {
		a.Without = append(a.Without, r.Program)
	}
	records := augmentation(t, a)
	for _, r := range records {
		if slices.ContainsFunc(a.Without, r.Program.Equal) {
			t.Errorf("%s is barred", r.Program)
		}
	}
	if a.Workers = 3; !reflect.DeepEqual(records, augmentation(t, a)) {
		t.Error("three workers made other records")
	}
}
