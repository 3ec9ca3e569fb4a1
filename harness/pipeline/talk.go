package pipeline

import (
	"context"
	"errors"
	"fmt"
	"io"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/training"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/parallel"
	"pragrank/internal/progress"
)

// A Talk trains the models that the talk compares, each from several seeds.
type Talk struct {
	Data    AlgoLispData
	Seed    uint64 // the first
	Repeats int
	Adjust  func(*model.Settings) // changes the settings that suit the data
	Force   bool                  // whether a model of other settings or data may be replaced
	Workers int
}

// Train returns the paths of the models. It keeps those that are there, and resumes those that were stopped.
func (t Talk) Train(ctx context.Context, reporter *progress.Reporter) (paths []string, err error) {
	corpora, err := t.Data.Corpora(ctx, 0, t.Seed, t.Workers, reporter)
	if err != nil {
		return nil, err
	}
	var wanted []training.Training
	for _, one := range t.trainings(corpora.Train.Source) {
		if paths = append(paths, one.Path); one.IsDone(corpora) {
			continue
		}
		if err := one.Validate(); err != nil {
			return nil, fmt.Errorf("--%w", err)
		}
		if err := one.MayWrite(); errors.Is(err, training.ErrExists) {
			return nil, fmt.Errorf("%s has other settings or data: choose another --out, or replace it with --force", one.Path)
		} else if err != nil {
			return nil, err
		}
		wanted = append(wanted, one)
	}
	reporter.Say(fmt.Sprintf("%d of %d models are to be trained; if that is stopped, the same command resumes", len(wanted), len(paths)))
	count := parallel.Counter(len(wanted), reporter.Stage("training"))
	return paths, parallel.For(ctx, t.Workers, len(wanted), func(i int) error {
		_, _, err := wanted[i].Run(ctx, corpora)
		count()
		return err
	})
}

// trainings gives each model one worker, since a batch has work for only two.
func (t Talk) trainings(data model.Source) (all []training.Training) {
	base, from := tokenpairing.SettingsFor(data), dataset.Train
	if t.Adjust(&base); data.Part == dataset.Learning {
		from = dataset.Dev
	}
	for repeat := range t.Repeats {
		base.Seed = t.Seed + uint64(repeat)
		for _, s := range tokenpairing.Variants(base) {
			path := training.ModelPath(t.Data.Out, fmt.Sprintf("%s-%s-seed%d", s.Name(), from, s.Seed))
			all = append(all, training.Training{Settings: s, Path: path, Force: t.Force, Workers: 1, Reporter: progress.New(io.Discard)})
		}
	}
	return all
}
