// Package training trains a model from dataset files into a model
// file, with progress and a checkpoint to resume from, and finds such files again.
package training

import (
	"cmp"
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

// ErrExists means that a model is in the way of another.
var ErrExists = errors.New("exists")

// A Training makes one model file. It takes no lock, so several may share a folder.
type Training struct {
	model.Settings
	Path     string // of the model; its checkpoint and loss curves lie beside it
	Force    bool   // whether a model that is there may be replaced
	Workers  int
	Reporter *progress.Reporter
}

// Beside returns the path of a file that goes with the model.
func (t Training) Beside(ending string) string {
	return strings.TrimSuffix(t.Path, modelExtension) + ending
}

// MayWrite says why the model could not go to its Path, so that a caller can stop before it reads any data.
func (t Training) MayWrite() error {
	if _, err := os.Stat(t.Path); err == nil && !t.Force {
		return fmt.Errorf("%s %w: name another file with --model, or replace it with --force", t.Path, ErrExists)
	}
	return owned.MayReplace(t.Path, model.IsFile)
}

// IsDone reports whether the Path has the model that these settings and records make.
func (t Training) IsDone(c Corpora) bool {
	m, err := model.Load(t.Path)
	return err == nil && m.Settings == t.Settings && m.History.Train == c.Train.Source && m.History.Dev == c.Dev.Source
}

// Run trains, or resumes training, and returns the model and the last report of its progress.
func (t Training) Run(ctx context.Context, c Corpora) (_ *model.Model, last model.Progress, err error) {
	if err := cmp.Or(t.Validate(), t.MayWrite()); err != nil {
		return nil, last, err
	}
	if c.Train.Generated {
		t.Reporter.Say("this is " + dataset.NotReal)
	}
	t.Reporter.Stage("preparing the records")
	train, err := c.augmented(ctx, t.Settings, t.Workers)
	if err != nil {
		return nil, last, err
	}
	checkpoint := t.Beside(".checkpoint")
	m, err := model.Train(ctx, train, c.Dev, t.Settings, model.Options{Workers: t.Workers, Checkpoint: checkpoint, Report: func(p model.Progress) {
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

func (t Training) report(before, now model.Progress) {
	if before.Step == 0 && now.Step > 1 {
		t.Reporter.Say(fmt.Sprintf("resuming after step %d", now.Step-1))
	}
	t.Reporter.Update("training "+ModelName(t.Path), now.Step, now.Steps)
	if p := now.Last; p.Step == now.Step {
		t.Reporter.Say(fmt.Sprintf("step %d of %d: train loss %.4f, dev loss %.4f", p.Step, now.Steps, p.Train, p.Dev))
	}
}
