package ranking

import (
	"cmp"
	"context"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"pragrank/internal/bounds"
	"pragrank/internal/nn/scorer"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// NeuralSettings are the sizes of Appendix E's training.
type NeuralSettings struct {
	Networks int // in the ensemble
	Epochs   int // of each; the one that does best on the held-out programs is kept
}

// Validate returns an error, which starts with the setting's name, if one is out of range.
func (s NeuralSettings) Validate() error {
	return cmp.Or(bounds.Check("networks", s.Networks, 1, 1000), bounds.Check("epochs", s.Epochs, 1, 1000))
}

// PaperNeural is the paper's ensemble.
var PaperNeural = NeuralSettings{Networks: 10, Epochs: 20}

const (
	batchSize = 32
	// One program in heldOutOneIn is kept for validation. The paper does not say how many.
	heldOutOneIn = 10
)

// A Grammar says by which productions each program is derived. Every domains.Grammar is one.
type Grammar interface {
	Choices() int
	Productions(w int) []int
}

// A NeuralRun is one training of an ensemble.
type NeuralRun struct {
	NeuralSettings
	Seed     uint64
	Workers  int                   // zero means all cores; the ranking does not depend on it
	Progress func(done, total int) // in epochs; may be nil
}

// Neural trains the ensemble of Appendix E and returns its mean score, each
// network's scores standardised over the held-out programs.
func Neural(ctx context.Context, d *Dataset, g Grammar, run NeuralRun) (Ranking, error) {
	if err := run.Validate(); err != nil {
		return nil, err
	}
	t := newTrainingSet(d, g, seed.Rand(run.Seed, "held out"))
	scores := make([]Ranking, run.Networks)
	epochDone := parallel.Counter(run.Networks*run.Epochs, run.Progress)
	err := parallel.For(ctx, run.Workers, run.Networks, func(i int) (err error) {
		scores[i], err = t.train(ctx, run.Epochs, seed.Source(run.Seed, "network", i), epochDone)
		return err
	})
	if err != nil {
		return nil, err
	}
	mean := make(Ranking, d.Programs)
	for _, s := range scores {
		floats.AddScaled(mean, 1/float64(len(scores)), t.standardised(s))
	}
	return mean, nil
}

// A trainingSet is the training and validation data that the networks of one ensemble share.
type trainingSet struct {
	dataset *Dataset
	inputs  int
	ones    [][]int32 // for each program, the ones of its one-hot productions
	heldOut []bool    // for each program: its records validate, and are not trained on
}

func newTrainingSet(d *Dataset, g Grammar, r *rand.Rand) *trainingSet {
	t := &trainingSet{dataset: d, ones: make([][]int32, d.Programs), heldOut: make([]bool, d.Programs)}
	for w := range t.ones {
		for rule, choice := range g.Productions(w) {
			t.ones[w] = append(t.ones[w], int32(rule*g.Choices()+choice))
		}
	}
	t.inputs = len(t.ones[0]) * g.Choices()
	for _, w := range r.Perm(d.Programs)[:(d.Programs+heldOutOneIn-1)/heldOutOneIn] {
		t.heldOut[w] = true
	}
	return t
}

// train returns one network's scores at its best epoch, the latest of equals.
func (t *trainingSet) train(ctx context.Context, epochs int, source *rand.PCG, epochDone func()) (Ranking, error) {
	r := rand.New(source)
	network := scorer.New(t.inputs, r)
	records := t.dataset.informativeRecords(func(w int32) bool { return !t.heldOut[w] })
	scores, best, bestAccuracy := make(Ranking, len(t.ones)), make(Ranking, len(t.ones)), 0.0
	var better, worse [][]int32
	for range epochs {
		r.Shuffle(len(records), func(i, j int) { records[i], records[j] = records[j], records[i] })
		for i, ranking := range records {
			a, b := drawPair(ranking, source)
			for a.Place == b.Place {
				a, b = drawPair(ranking, source)
			}
			better, worse = append(better, t.ones[a.Program]), append(worse, t.ones[b.Program])
			if len(better) == batchSize || i == len(records)-1 {
				if err := ctx.Err(); err != nil {
					return nil, err
				}
				network.Step(better, worse)
				better, worse = better[:0], worse[:0]
			}
		}
		network.Score(t.ones, scores)
		if accuracy := t.heldOutSuccesses(scores); accuracy >= bestAccuracy {
			scores, best, bestAccuracy = best, scores, accuracy
		}
		epochDone()
	}
	return best, nil
}

// heldOutSuccesses counts the held-out records in which r guesses the target from S1's examples.
func (t *trainingSet) heldOutSuccesses(r Ranking) float64 {
	right := 0.0
	for _, p := range t.dataset.Prefixes {
		for _, w := range p.Targets {
			if t.heldOut[w] {
				right += r.chanceOfGuessing(p.Ranking, func(e Entry) bool { return e.Program == w })
			}
		}
	}
	return right
}

// standardised gives r zero mean and unit variance over the held-out programs.
func (t *trainingSet) standardised(r Ranking) Ranking {
	var sample []float64
	for w, held := range t.heldOut {
		if held {
			sample = append(sample, r[w])
		}
	}
	mean, deviation := stat.PopMeanStdDev(sample, nil)
	floats.AddConst(-mean, r)
	if deviation > 0 {
		floats.Scale(1/deviation, r)
	}
	return r
}
