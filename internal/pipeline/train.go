package pipeline

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/figures"
	"pragrank/internal/atomicfile"
	"pragrank/internal/progress"
	"pragrank/internal/report/talk"
	"pragrank/internal/table"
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

func (t Training) beside(ending string) string {
	return strings.TrimSuffix(t.Path, modelExtension) + ending
}

// Run trains, or resumes training, and returns a summary.
func (t Training) Run(ctx context.Context) (table.Table, error) {
	if _, err := os.Stat(t.Path); err == nil && !t.Force {
		return table.Table{}, fmt.Errorf("%s exists: name another file with --model, or replace it with --force", t.Path)
	}
	train, err := t.read(ctx, dataset.Train, t.Limit)
	if err != nil {
		return table.Table{}, err
	}
	dev, err := t.read(ctx, dataset.Dev, devRecords)
	if err != nil {
		return table.Table{}, err
	}
	if train.Generated {
		t.Reporter.Say("this is " + talk.NotReal)
	}
	var last model.Progress
	checkpoint := t.beside(".checkpoint")
	m, err := model.Train(ctx, train, dev, t.Settings, model.Options{Workers: t.Workers, Checkpoint: checkpoint, Report: func(p model.Progress) {
		t.report(last, p)
		last = p
	}})
	if errors.Is(err, context.Canceled) && last.Step > 0 {
		t.Reporter.Say(fmt.Sprintf("stopped after step %d; the same command resumes from %s", last.Step, checkpoint))
	}
	if err != nil {
		return table.Table{}, err
	}
	if err := m.Save(t.Path); err != nil {
		return table.Table{}, err
	}
	summary := talk.Trained(modelName(t.Path), m, last)
	summary.Notes = append(summary.Notes, fmt.Sprintf("The model is in %s, and its loss curves in %s.", t.Path, filepath.Base(t.beside("-loss.png"))))
	return summary, errors.Join(t.drawLoss(m), os.Remove(checkpoint))
}

func (t Training) read(ctx context.Context, split string, limit int) (*model.Corpus, error) {
	path, err := findSplit(t.Dataset, split)
	if err != nil {
		return nil, err
	}
	t.Reporter.Stage("reading " + path)
	c, err := model.ReadCorpus(ctx, path, limit, t.Workers)
	if err != nil {
		return nil, err
	}
	t.Reporter.Warn(droppedWarnings(path, c.Source)...)
	return c, nil
}

func (t Training) report(before, now model.Progress) {
	if before.Step == 0 && now.Step > 1 {
		t.Reporter.Say(fmt.Sprintf("resuming after step %d", now.Step-1))
	}
	t.Reporter.Update("training "+modelName(t.Path), now.Step, now.Steps)
	if p := now.Last; p.Step == now.Step {
		t.Reporter.Say(fmt.Sprintf("step %d of %d: train loss %.4f, dev loss %.4f", p.Step, now.Steps, p.Train, p.Dev))
	}
}

func (t Training) drawLoss(m *model.Model) error {
	png, err := talk.LossFigure(modelName(t.Path), m.History).Render(figures.PNG)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(t.beside("-loss.png"), png)
}
