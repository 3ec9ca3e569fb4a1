package main

import (
	"context"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/generate"
	"pragrank/algolisp/model"
	"pragrank/replaydata"
)

// trainingGFLOP trains the default AlgoLisp model on a small generated dataset.
// It returns the time, everything included, for each GFLOP of matrix products.
func trainingGFLOP(ctx context.Context, _ *replaydata.Dataset, workers int) (timing, error) {
	var train, dev model.Corpus
	err := generate.Records(ctx, generate.Params{Seed: 1, Records: 2000}, func(split string, r *dataset.Record) error {
		if split == dataset.Train {
			train.Texts, train.Programs = append(train.Texts, r.Text), append(train.Programs, r.Program)
		}
		return nil
	})
	if err != nil {
		return timing{}, err
	}
	dev.Texts, dev.Programs = train.Texts[:32], train.Programs[:32] // in proportion to a full run's
	var last model.Progress
	s := model.Defaults()
	s.Epochs = 5
	_, err = model.Train(ctx, &train, &dev, s, model.Options{Workers: workers, Report: func(p model.Progress) { last = p }})
	return timing{seconds: last.Elapsed.Seconds() / float64(last.Operations) * 1e9}, err
}
