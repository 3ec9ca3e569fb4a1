package model

import (
	"iter"
	"slices"

	"pragrank/internal/seed"
)

// A schedule decides each step's examples and rate from the settings alone, so
// a resumed run needs only the number of its step.
type schedule struct {
	Settings
	epochs [][]example
	steps  int
}

func byLength(a, b example) int { return a.length() - b.length() }

func newSchedule(s Settings, examples []example) schedule {
	plan := schedule{Settings: s}
	if s.Curriculum {
		sorted := slices.SortedStableFunc(slices.Values(examples), byLength)
		for quarters := 1; quarters < 4; quarters++ {
			plan.epochs = append(plan.epochs, sorted[:len(sorted)*quarters/4])
		}
	}
	for range s.Epochs {
		plan.epochs = append(plan.epochs, examples)
	}
	for _, epoch := range plan.epochs {
		plan.steps += plan.stepsIn(epoch)
	}
	return plan
}

func (s schedule) stepsIn(epoch []example) int { return (len(epoch) + s.Batch - 1) / s.Batch }

// batches yields the batches that follow the first done.
func (s schedule) batches(done int) iter.Seq[[]example] {
	return func(yield func([]example) bool) {
		for i, epoch := range s.epochs {
			if n := s.stepsIn(epoch); done >= n {
				done -= n
				continue
			}
			for _, batch := range s.shuffled(i)[done:] {
				if !yield(batch) {
					return
				}
			}
			done = 0
		}
	}
}

// shuffled returns an epoch's batches. Each has examples of like length, which
// keeps an LSTM's matrix products tall to the end of the batch.
func (s schedule) shuffled(epoch int) (batches [][]example) {
	const pooled = 8 // batches sorted together; more would make them less random
	rng := seed.Rand(s.Seed, "algolisp epoch", epoch)
	examples := slices.Clone(s.epochs[epoch])
	rng.Shuffle(len(examples), func(i, j int) { examples[i], examples[j] = examples[j], examples[i] })
	for pool := range slices.Chunk(examples, pooled*s.Batch) {
		slices.SortStableFunc(pool, byLength)
		batches = slices.AppendSeq(batches, slices.Chunk(pool, s.Batch))
	}
	rng.Shuffle(len(batches), func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return batches
}

// rate rises over the first fiftieth of the steps, then falls steadily to zero.
func (s schedule) rate(step int) float64 {
	done := (float64(step) + 0.5) / float64(s.steps)
	return s.Rate * min(50*done, (1-done)/0.98)
}
