package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"pragrank/algolisp/cues"
	"pragrank/algolisp/sharing"
	"pragrank/internal/kernel"
	"pragrank/internal/nn"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// A History records how a model was trained.
type History struct {
	Train      Source  `json:"train"`
	Dev        Source  `json:"dev"`
	MeanTokens float64 `json:"mean_tokens"` // in a training program
	Curve      []Point `json:"curve"`
	Kept       int     `json:"kept"` // the point with the least dev loss, whose weights the model has
}

// A Point is the cross-entropy per token, in nats, after some steps.
type Point struct {
	Step  int     `json:"step"`
	Train float64 `json:"train"` // the mean since the point before, with dropout
	Dev   float64 `json:"dev"`
}

// Progress says how far a run has come.
type Progress struct {
	Step, Steps int
	Last        Point // zero before the first
	// These cover the steps since the run began or resumed.
	Operations int64 // floating-point, in matrix products
	Elapsed    time.Duration
}

// Options change how a run goes, but not its result.
type Options struct {
	Workers int // 0 for every core
	// Checkpoint is a file that is replaced at each Point and when ctx is done,
	// and resumed from if it exists. Empty for none.
	Checkpoint string
	Report     func(Progress) // called after each step, unless nil
}

const (
	// shardSize is how many examples of a batch one worker takes. Gradients are
	// summed shard by shard, so their rounding does not depend on the workers.
	shardSize = 16
	// A run has a Point every pointSteps steps, or oftener to have leastPoints.
	pointSteps, leastPoints = 1000, 10
)

// Train returns a model of train with the weights that did best on dev.
func Train(ctx context.Context, train, dev *Corpus, s Settings, o Options) (*Model, error) {
	t, err := newTrainer(ctx, train, dev, s, o)
	if err != nil {
		return nil, err
	}
	if err := t.resume(); err != nil {
		return nil, err
	}
	// Saving at once finds a folder that cannot be written before any work is lost.
	if err := t.save(); err != nil {
		return nil, err
	}
	if err := t.run(ctx); err != nil {
		return nil, err
	}
	copy(t.model.net.params.Values, t.best)
	t.model.Cues = cues.Learn(train.Texts, train.Programs)
	return t.model, nil
}

type trainer struct {
	Options
	model  *Model
	plan   schedule
	dev    []example
	adam   *nn.Adam
	shards []*shard
	recent loss // since the last point
	best   []float32
}

type shard struct {
	learner
	source   *rand.PCG
	examples []example
	result   loss
}

func newTrainer(ctx context.Context, train, dev *Corpus, s Settings, o Options) (*trainer, error) {
	if err := s.Validate(); err != nil {
		return nil, err
	}
	if s.Sharing {
		rules := sharing.Learn(train.Programs)
		train, dev = train.folded(rules), dev.folded(rules)
	}
	m, err := learnVocabularies(ctx, train, s)
	if err != nil {
		return nil, err
	}
	m.build(seed.Rand(s.Seed, "algolisp weights"))
	examples, trainErr := m.examples(ctx, train, o.Workers)
	held, devErr := m.examples(ctx, dev, o.Workers)
	if err := cmp.Or(trainErr, devErr); err != nil {
		return nil, err
	}
	if len(held) == 0 {
		return nil, errors.New("every dev program has a token that the training programs lack")
	}
	slices.SortStableFunc(held, byLength)
	tokens := 0
	for _, e := range examples {
		tokens, m.Longest = tokens+len(e.program)-2, max(m.Longest, len(e.program)-2)
	}
	m.History = History{Train: train.Source, Dev: dev.Source, MeanTokens: float64(tokens) / float64(len(examples))}

	t := &trainer{Options: o, model: m, plan: newSchedule(s, examples), dev: held, best: make([]float32, m.Parameters())}
	t.adam = nn.NewAdam(&m.net.params, s.Rate)
	t.adam.Clip, t.adam.Decay = 1, s.Decay
	for range (s.Batch + shardSize - 1) / shardSize {
		source := new(rand.PCG)
		p := pass{network: &m.net, tape: nn.NewTape(&m.net.params), dropout: s.Dropout, rng: rand.New(source)}
		t.shards = append(t.shards, &shard{learner: learner{pass: p}, source: source})
	}
	return t, nil
}

func (t *trainer) run(ctx context.Context) error {
	began, every := time.Now(), max(1, min(pointSteps, t.plan.steps/leastPoints))
	for batch := range t.plan.batches(t.adam.Steps) {
		if ctx.Err() != nil {
			return cmp.Or(t.save(), ctx.Err())
		}
		if err := t.step(batch); err != nil {
			return err
		}
		if step := t.adam.Steps; step%every == 0 || step == t.plan.steps {
			if err := t.addPoint(); err != nil {
				return err
			}
		}
		if t.Report != nil {
			t.Report(t.progress(time.Since(began)))
		}
	}
	return nil
}

// step learns from one batch. It is never interrupted, so that a checkpoint
// always lies between steps.
func (t *trainer) step(batch []example) error {
	// Every token weighs the same, whether its batch has long programs or short.
	weight := float32(1 / (float64(t.plan.Batch) * (t.model.History.MeanTokens + 1)))
	err := parallel.For(context.Background(), t.Workers, len(t.shards), func(i int) error {
		s := t.shards[i]
		s.examples = s.examples[:0]
		for j := i; j < len(batch); j += len(t.shards) {
			s.examples = append(s.examples, batch[j])
		}
		*s.source = *seed.Source(t.plan.Seed, "algolisp dropout", t.adam.Steps, i)
		s.result = s.loss(s.examples, weight)
		s.tape.Backward()
		if !(s.result.CrossEntropy < math.MaxFloat32) {
			return fmt.Errorf("training diverged at step %d: try a lower rate", t.adam.Steps+1)
		}
		return nil
	})
	if err != nil {
		return err
	}
	grads := t.shards[0].tape.Grads
	for i, s := range t.shards {
		if t.recent.add(s.result); i > 0 {
			kernel.Axpy(grads, 1, s.tape.Grads)
			clear(s.tape.Grads)
		}
	}
	t.adam.Rate = t.plan.rate(t.adam.Steps)
	t.adam.Step(grads)
	return nil
}

// addPoint measures the dev loss, keeps the weights if it is the least so far,
// and saves a checkpoint.
func (t *trainer) addPoint() error {
	net, h := &t.model.net, &t.model.History
	batches := slices.Collect(slices.Chunk(t.dev, shardSize))
	losses := make([]loss, len(batches))
	newLearner := func() *learner { return &learner{pass: pass{network: net, tape: nn.NewPredictor(&net.params)}} }
	err := parallel.ForWith(context.Background(), t.Workers, len(batches), newLearner, func(l *learner, i int) error {
		losses[i] = l.loss(batches[i], 0)
		return nil
	})
	var dev loss
	for _, l := range losses {
		dev.add(l)
	}
	h.Curve, t.recent = append(h.Curve, Point{t.adam.Steps, t.recent.perToken(), dev.perToken()}), loss{}
	if dev.perToken() <= h.Curve[h.Kept].Dev {
		h.Kept = len(h.Curve) - 1
		copy(t.best, net.params.Values)
	}
	return cmp.Or(err, t.save())
}

func (t *trainer) progress(elapsed time.Duration) Progress {
	p := Progress{Step: t.adam.Steps, Steps: t.plan.steps, Elapsed: elapsed}
	if curve := t.model.History.Curve; len(curve) > 0 {
		p.Last = curve[len(curve)-1]
	}
	for _, s := range t.shards {
		p.Operations += s.tape.Operations
	}
	return p
}
