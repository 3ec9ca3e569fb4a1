package model

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/algolisp"
)

// BenchmarkTrainStep trains on random texts of 40 words and programs of 20
// tokens on average, with as many workers as -cpu says.
func BenchmarkTrainStep(b *testing.B) {
	rng, c := rand.New(rand.NewPCG(1, 2)), new(Corpus)
	name := func(among float64) string { return fmt.Sprint("n", int(among*rng.Float64()*rng.Float64())) }
	for range 2048 {
		program, text := algolisp.New("a"), make([]string, 10+rng.IntN(60))
		for i := range text {
			text[i] = name(400)
		}
		for range len(text)/4 + rng.IntN(20) {
			program = algolisp.New(name(200), program)
		}
		c.Texts, c.Programs = append(c.Texts, text), append(c.Programs, program)
	}
	for _, width := range []int{128, 192, 256, 512} {
		b.Run(fmt.Sprint("width", width), func(b *testing.B) {
			s := Defaults()
			s.Width, s.Curriculum, s.Epochs = width, false, 10
			t, err := newTrainer(b.Context(), c, c, s, Options{})
			if err != nil {
				b.Fatal(err)
			}
			batches := slices.Collect(t.plan.batches(0))
			for b.Loop() {
				t.adam.Steps %= len(batches)
				if err := t.step(batches[t.adam.Steps]); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(t.progress(0).Operations)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
		})
	}
}
