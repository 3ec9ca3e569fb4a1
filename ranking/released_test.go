package ranking_test

import (
	"reflect"
	"testing"

	"pragrank/domains/animals"
	"pragrank/internal/kernel/kerneltest"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
	"pragrank/rsa"
)

// The counts are those of the NumPy baseline.
var datasetRecords = map[string]int{replaydata.Animals: 94_878, replaydata.Regex: 3_074, replaydata.Regex3500: 31_923}

func TestDatasetsHaveTheBaselinesSizes(t *testing.T) {
	for name, want := range datasetRecords {
		d, err := ranking.NewDataset(t.Context(), datatest.Load(t, name).Domain.Lexicon(), ranking.PaperLength, 0)
		if err != nil {
			t.Fatal(err)
		}
		if records, _ := d.Size(); records != want {
			t.Errorf("%s has %d records, want %d", name, records, want)
		}
	}
}

func BenchmarkAnneal(b *testing.B) {
	s := ranking.AnnealSettings{Window: 1_000_000, Patience: 100, Threshold: 1, MaxDraws: 20_000_000}
	for name := range datasetRecords {
		b.Run(name, func(b *testing.B) {
			d, err := ranking.NewDataset(b.Context(), datatest.Load(b, name).Domain.Lexicon(), ranking.PaperLength, 1)
			if err != nil {
				b.Fatal(err)
			}
			for b.Loop() {
				if _, err := ranking.Anneal(b.Context(), d, s, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

func BenchmarkDataset(b *testing.B) {
	for name := range datasetRecords {
		b.Run(name, func(b *testing.B) {
			lex := datatest.Load(b, name).Domain.Lexicon()
			for b.Loop() {
				if _, err := ranking.NewDataset(b.Context(), lex.ForSpeaker(rsa.S1), ranking.PaperLength, 1); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

// Annealing follows the order of the entries, so its ranking is the same on every processor only if that is.
func TestDatasetIsTheSameOnEveryKernelPath(t *testing.T) {
	small, err := animals.Grown(t.Context(), 5)
	if err != nil {
		t.Fatal(err)
	}
	var first *ranking.Dataset
	kerneltest.EachPath(t, func(t *testing.T) {
		d, err := ranking.NewDataset(t.Context(), small.Lexicon().ForSpeaker(rsa.S1), ranking.PaperLength, 0)
		if first == nil {
			first = d
		}
		if err != nil || !reflect.DeepEqual(d, first) {
			t.Errorf("the dataset differs from the portable path's (%v)", err)
		}
	})
}
