package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/training"
	"pragrank/internal/progress"
	"pragrank/replaydata"
)

// AlgoLispData says which records a command works on. With no choice made, they are
// those in the results folder if it has any, and otherwise the real AlgoLisp.
type AlgoLispData struct {
	Dir   string // a folder of splits
	Real  bool
	Out   string // the results folder
	Store replaydata.Store
	// LearnFrom is the train or the dev split. Empty for train if it can be had.
	LearnFrom string
}

const standIn = "`reproduce algolisp generate` makes a dataset that needs no network"

func pinnedSplits() map[string]replaydata.File {
	return map[string]replaydata.File{
		dataset.Train: replaydata.AlgoLispTrain, dataset.Dev: replaydata.AlgoLispDev, dataset.Test: replaydata.AlgoLispTest,
	}
}

// folder returns the folder of the splits, or "" for the real ones in the store.
func (d AlgoLispData) folder() string {
	inOut := func(split string) bool {
		_, err := dataset.Find(d.Out, split)
		return err == nil
	}
	if d.Dir == "" && !d.Real && slices.ContainsFunc(dataset.Splits(), inOut) {
		return d.Out
	}
	return d.Dir
}

// has reports whether a split is at hand, or may be downloaded.
func (d AlgoLispData) has(split string) bool {
	if dir := d.folder(); dir != "" {
		_, err := dataset.Find(dir, split)
		return !errors.Is(err, fs.ErrNotExist)
	}
	file, pinned := pinnedSplits()[split]
	downloads := d.Store.Dir == "" && !d.Store.Offline
	return pinned && (downloads || !errors.Is(d.Store.Verify(file), fs.ErrNotExist))
}

// split returns the whole of a split.
func (d AlgoLispData) split(ctx context.Context, name string) (dataset.Selection, error) {
	file, pinned := pinnedSplits()[name]
	if dir := d.folder(); dir != "" {
		path, err := dataset.Find(dir, name)
		return dataset.Selection{Path: path, Real: pinned && file.IsAt(path)}, err
	}
	if !pinned {
		return dataset.Selection{}, fmt.Errorf("the real AlgoLisp has no %s split", name)
	}
	path, err := d.Store.Locate(ctx, file)
	if errors.Is(err, replaydata.ErrUnavailable) || errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; or %s", err, standIn)
	}
	return dataset.Selection{Path: path, Real: true}, err
}

// Corpora reads what to learn from: at most limit records, unless that is 0. Without
// the train split that is most of dev, and the rest of dev chooses the weights.
func (d AlgoLispData) Corpora(ctx context.Context, limit int, seed uint64, workers int, reporter *progress.Reporter) (training.Corpora, error) {
	d.Store.Say = reporter.Say
	dev, err := d.split(ctx, dataset.Dev)
	if err != nil {
		return training.Corpora{}, err
	}
	train := dev
	if d.LearnFrom == dataset.Dev || d.LearnFrom == "" && !d.has(dataset.Train) {
		reporter.Say("learning from the dev split, with a tenth of its programs held out")
		train.Part, dev.Part = dataset.Learning, dataset.HeldOut
	} else if train, err = d.train(ctx, reporter); err != nil {
		return training.Corpora{}, cmp.Or(ctx.Err(), fmt.Errorf("%w; --learn-from dev does without the train split", err))
	}
	train.Limit, train.Seed = limit, seed
	dev.Limit = training.DevRecords
	return training.Read(ctx, train, dev, workers, reporter)
}

// train returns that split. It fetches the real one itself, since `data fetch` does not.
func (d AlgoLispData) train(ctx context.Context, reporter *progress.Reporter) (dataset.Selection, error) {
	if d.folder() == "" {
		reporter.Stage("getting the train split")
		if _, err := d.Store.Fetch(ctx, replaydata.AlgoLispTrain); err != nil {
			return dataset.Selection{}, err
		}
	}
	return d.split(ctx, dataset.Train)
}
