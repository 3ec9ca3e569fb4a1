package generate

import (
	"testing"

	"pragrank/algolisp/dataset"
)

func BenchmarkRecord(b *testing.B) {
	g, _ := newGenerator(Params{Records: MinRecords})
	for i := 0; b.Loop(); i++ {
		g.record(dataset.Train, i)
	}
}
