package training

import (
	"context"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/generate"
	"pragrank/algolisp/model"
	"pragrank/internal/progress"
)

// DevRecords is the size of the sample of dev that chooses the weights to keep.
const DevRecords = 2000

// Corpora are the records that a model learns from, and those that choose its weights.
type Corpora struct{ Train, Dev *model.Corpus }

// Read reads both, and warns of the records that cleaning drops.
func Read(ctx context.Context, train, dev dataset.Selection, workers int, reporter *progress.Reporter) (c Corpora, err error) {
	reporter.Stage("reading " + train.Path)
	if c.Train, err = model.ReadCorpus(ctx, train, workers); err != nil {
		return c, err
	}
	reporter.Warn(c.Train.Warnings(train.Path)...)
	if c.Dev, err = model.ReadCorpus(ctx, dev, workers); err == nil && dev.Path != train.Path {
		reporter.Warn(c.Dev.Warnings(dev.Path)...)
	}
	return c, err
}

// augmented returns Train with the generated records that s asks for. None has a program of Dev.
func (c Corpora) augmented(ctx context.Context, s model.Settings, workers int) (*model.Corpus, error) {
	train := &model.Corpus{Source: c.Train.Source, Texts: slices.Clip(c.Train.Texts), Programs: slices.Clip(c.Train.Programs)}
	a := generate.Augmentation{Seed: s.Seed, Records: s.Augment, Workers: workers, Without: c.Dev.Programs}
	return train, a.Each(ctx, train.Add)
}
