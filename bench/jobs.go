package main

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"pragrank/experiments/stability"
	"pragrank/experiments/theorem"
	"pragrank/game"
	"pragrank/internal/nn/scorer"
	"pragrank/internal/seed"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/rsa"
)

// A job is our side of one of the baseline's jobs, under the same name.
type job struct {
	name     string
	target   float64 // times NumPy on one core, or 0 for none
	parallel bool
	domain   string // the released domain that it needs, if any
	work     func(ctx context.Context, d *replaydata.Dataset, workers int) (timing, error)
	dataset  *replaydata.Dataset
}

func (j job) run(ctx context.Context, workers int) (timing, error) {
	return j.work(ctx, j.dataset, workers)
}

// A timing is the seconds that a job took, and those spent once beforehand.
type timing struct{ seconds, setup float64 }

func allJobs() []job {
	return []job{
		{name: "turn/animals/L1", target: 25, domain: "animals", work: pragmaticTurn},
		{name: "turn/regex/L1", target: 10, domain: "regex", work: pragmaticTurn},
		{name: "turn/regex3500/L1", target: 20, domain: "regex3500", work: pragmaticTurn},
		{name: "turn/animals/released", target: 50, domain: "animals", work: rankingTurn},
		{name: "turn/regex/released", target: 50, domain: "regex", work: rankingTurn},
		{name: "turn/regex3500/released", target: 50, domain: "regex3500", work: rankingTurn},
		{name: "dataset/animals", target: 20, parallel: true, domain: "animals", work: algorithm1},
		{name: "dataset/regex", parallel: true, domain: "regex", work: algorithm1},
		{name: "dataset/regex3500", target: 25, parallel: true, domain: "regex3500", work: algorithm1},
		{name: "theorem", target: 10, parallel: true, work: checkTheorem},
		{name: "stability", target: 10, parallel: true, work: measureStability},
		{name: "scorer-step", target: 3, work: scorerStep},
		{name: "training-gflop", target: 0.7, parallel: true, work: trainingGFLOP},
	}
}

// A group is the jobs that one run of the baseline times.
type group struct {
	prefix string
	jobs   []job
}

// chooseJobs returns a group for each prefix, with its data loaded.
func chooseJobs(ctx context.Context, data string, prefixes []string) (groups []group, err error) {
	for _, prefix := range prefixes {
		jobs := slices.DeleteFunc(allJobs(), func(j job) bool { return !strings.HasPrefix(j.name, prefix) })
		if len(jobs) == 0 {
			return nil, fmt.Errorf("--job: no job's name starts with %q; see docs/speed.md", prefix)
		}
		if len(jobs) == 1 {
			prefix = jobs[0].name // the baseline wants no data only for a whole name
		}
		for i, j := range jobs {
			if j.domain == "" {
				continue
			}
			if data == "" {
				return nil, errors.New("--data must name the folder that 'reproduce data fetch --data DIR' filled")
			}
			if jobs[i].dataset, err = replaydata.Load(ctx, replaydata.Store{Dir: data, Offline: true}, j.domain); err != nil {
				return nil, err
			}
		}
		groups = append(groups, group{prefix, jobs})
	}
	return groups, nil
}

// freshLexicon returns a copy with none of the tables that listeners build.
func freshLexicon(d *replaydata.Dataset) *rsa.Lexicon { return d.Domain.Lexicon().ForSpeaker(rsa.S1) }

func pragmaticTurn(ctx context.Context, d *replaydata.Dataset, _ int) (timing, error) {
	return humanTurn(ctx, d, func(l *rsa.Lexicon) rsa.Listener { return rsa.NewPragmatic(l) })
}

func rankingTurn(ctx context.Context, d *replaydata.Dataset, _ int) (timing, error) {
	return humanTurn(ctx, d, func(l *rsa.Lexicon) rsa.Listener { return ranking.NewListener(l, d.Released) })
}

// humanTurn takes the best of three passes through the human logs, as the baseline does.
func humanTurn(ctx context.Context, d *replaydata.Dataset, build func(*rsa.Lexicon) rsa.Listener) (timing, error) {
	var interactions []game.Interaction
	for _, log := range d.Logs {
		interactions = append(interactions, log.Interactions...)
	}
	lexicon, start := freshLexicon(d), time.Now()
	listener := build(lexicon)
	setup := time.Since(start).Seconds()
	seconds, err := game.TimeMeanTurn(ctx, listener, interactions)
	return timing{seconds, setup}, err
}

// algorithm1 includes building L1's tables, since the baseline's starts from the bare lexicon.
func algorithm1(ctx context.Context, d *replaydata.Dataset, workers int) (timing, error) {
	lexicon, start := freshLexicon(d), time.Now()
	_, err := ranking.NewDataset(ctx, lexicon, ranking.PaperLength, workers)
	return timing{seconds: time.Since(start).Seconds()}, err
}

func checkTheorem(ctx context.Context, _ *replaydata.Dataset, workers int) (timing, error) {
	p := theorem.Defaults()
	p.Workers = workers
	result, err := theorem.Run(ctx, p)
	return timing{seconds: result.Seconds}, err
}

func measureStability(ctx context.Context, _ *replaydata.Dataset, workers int) (timing, error) {
	p := stability.Defaults()
	p.Workers = workers
	result, err := stability.Run(ctx, p)
	return timing{seconds: result.Seconds}, err
}

// scorerStep trains on random programs of Animals' shape, as the baseline does.
func scorerStep(context.Context, *replaydata.Dataset, int) (timing, error) {
	const steps, pairs, rules, choices = 5_000, 32, 12, 7
	random, start := seed.Rand(0, "bench"), time.Now()
	programs := make([][]int32, 17_976)
	for w := range programs {
		for rule := range int32(rules) {
			programs[w] = append(programs[w], rule*choices+random.Int32N(choices))
		}
	}
	network, batch := scorer.New(rules*choices, random), make([][]int32, 2*pairs)
	for range steps {
		for i := range batch {
			batch[i] = programs[random.IntN(len(programs))]
		}
		network.Step(batch[:pairs], batch[pairs:])
	}
	return timing{seconds: time.Since(start).Seconds() / steps}, nil
}
