// Package training trains a model from a folder of dataset files into a model
// file, with progress and a checkpoint to resume from, and finds such files again.
package training

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/internal/owned"
	"pragrank/internal/progress"
)

// devRecords is how many dev records choose the weights that are kept.
const devRecords = 2000

// A Training makes one model file. It takes no lock, so several may share a folder.
type Training struct {
	model.Settings
	Dataset  string // the folder
	Limit    int    // the most training records; 0 for all
	Path     string // of the model; its checkpoint and loss curves lie beside it
	Force    bool   // whether a model that is there may be replaced
	Workers  int
	Reporter *progress.Reporter
}

// Beside returns the path of a file that goes with the model.
func (t Training) Beside(ending string) string {
	return strings.TrimSuffix(t.Path, modelExtension) + ending
}

// Run trains, or resumes training, and returns the model and the last report of its progress.
func (t Training) Run(ctx context.Context) (_ *model.Model, last model.Progress, err error) {
	if _, err := os.Stat(t.Path); err == nil && !t.Force {
		return nil, last, fmt.Errorf("%s exists: name another file with --model, or replace it with --force", t.Path)
	}
	if err := owned.MayReplace(t.Path, model.IsFile); err != nil {
		return nil, last, err
	}
	train, err := t.read(ctx, dataset.Train, t.Limit)
	if err != nil {
		return nil, last, err
	}
	dev, err := t.read(ctx, dataset.Dev, devRecords)
	if err != nil {
		return nil, last, err
	}
	if train.Generated {
		t.Reporter.Say("this is " + dataset.NotReal)
	}
	checkpoint := t.Beside(".checkpoint")
	m, err := model.Train(ctx, train, dev, t.Settings, model.Options{Workers: t.Workers, Checkpoint: checkpoint, Report: func(p model.Progress) {
		t.report(last, p)
		last = p
	}})
	if errors.Is(err, context.Canceled) && last.Step > 0 {
		t.Reporter.Say(fmt.Sprintf("stopped after step %d; the same command resumes from %s", last.Step, checkpoint))
	}
	if err != nil {
		return nil, last, err
	}
	if err := m.Save(t.Path); err != nil {
		return nil, last, err
	}
	return m, last, os.Remove(checkpoint)
}

func (t Training) read(ctx context.Context, split string, limit int) (*model.Corpus, error) {
	path, err := FindSplit(t.Dataset, split)
	if err != nil {
		return nil, err
	}
	t.Reporter.Stage("reading " + path)
	c, err := model.ReadCorpus(ctx, path, limit, t.Workers)
	if err != nil {
		return nil, err
	}
	t.Reporter.Warn(c.Warnings(path)...)
	return c, nil
}

func (t Training) report(before, now model.Progress) {
	if before.Step == 0 && now.Step > 1 {
		t.Reporter.Say(fmt.Sprintf("resuming after step %d", now.Step-1))
	}
	t.Reporter.Update("training "+ModelName(t.Path), now.Step, now.Steps)
	if p := now.Last; p.Step == now.Step {
		t.Reporter.Say(fmt.Sprintf("step %d of %d: train loss %.4f, dev loss %.4f", p.Step, now.Steps, p.Train, p.Dev))
	}
}
