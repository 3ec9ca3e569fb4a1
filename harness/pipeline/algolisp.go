package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/training"
	"pragrank/experiments/tokenpairing"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
)

// An Evaluation says which models to judge, and on what.
type Evaluation struct {
	tokenpairing.Params
	Dataset string   // the folder
	Splits  []string // none for dev, test and, if it is there, hard
	Models  []string // paths; none for those in the results folder, or else the embedded one
}

// Evaluate judges each model, and saves a result for it.
func (r *Run) Evaluate(ctx context.Context, e Evaluation) error {
	paths := e.Models
	if len(paths) == 0 {
		paths = training.StoredModels(r.Folder.Dir)
	}
	if len(paths) == 0 {
		r.Reporter.Say(r.Folder.Dir + " has no models, so the embedded one is judged")
		paths = []string{training.EmbeddedModel}
	}
	models, recipes := make([]*model.Model, len(paths)), make([]recipe.Recipe, len(paths))
	unsafe := regexp.MustCompile(`[^a-z0-9]+`)
	for i, path := range paths {
		var err error
		if models[i], err = training.LoadModel(path); err != nil {
			return err
		}
		name := unsafe.ReplaceAllString(strings.ToLower(training.ModelName(path)), "-")
		if j := slices.IndexFunc(recipes[:i], func(other recipe.Recipe) bool { return other.Domain == name }); j >= 0 {
			return fmt.Errorf("%s and %s would have one result file: rename one of them", paths[j], path)
		}
		recipes[i] = r.Recipe(catalog.AlgoLisp, name, recipe.Encode(e.Params), recipe.Input{Name: catalog.ModelInput, SHA256: models[i].Checksum})
	}
	splits, err := r.readSplits(ctx, e)
	if err != nil {
		return err
	}
	files, err := datasetInput(e.Dataset)
	if err != nil {
		return err
	}
	generated := slices.ContainsFunc(splits, func(d tokenpairing.Data) bool { return d.Source.Generated })
	for i, m := range models {
		recipes[i].Seed, recipes[i].Simulated = m.Settings.Seed, generated || m.History.Train.Generated
	}
	if err := r.Folder.Admit(recipes...); err != nil {
		return err
	}
	for i, m := range models {
		name := training.ModelName(paths[i])
		result, err := tokenpairing.Run(ctx, name, m, splits, e.Params, r.Workers, r.Reporter.Stage("searching with "+name))
		if err != nil {
			return err
		}
		result.Foreign = !r.trainedOn(ctx, m, e.Dataset)
		if err := ctx.Err(); err != nil {
			return err
		}
		parts := catalog.Split(recipes[i].With(files), *result)
		for j, split := range result.Splits {
			parts[j].Recipe = parts[j].With(catalog.SplitInputs(split, e.Params)...)
		}
		r.add(parts...)
		if err := r.Folder.Save(); err != nil {
			return err
		}
	}
	return nil
}

// datasetInput returns the files that models can be judged on. One table shows all the models, so they share it.
func datasetInput(dir string) (recipe.Input, error) {
	h := sha256.New()
	for _, split := range []string{dataset.Dev, dataset.Test, dataset.Hard} {
		path, err := dataset.Find(dir, split)
		if errors.Is(err, fs.ErrNotExist) {
			continue
		}
		f, openErr := os.Open(path)
		if err := cmp.Or(err, openErr); err != nil {
			return recipe.Input{}, err
		}
		_, err = io.Copy(h, f)
		if err := errors.Join(err, f.Close()); err != nil {
			return recipe.Input{}, err
		}
	}
	return recipe.Input{Name: "AlgoLisp dataset", SHA256: fmt.Sprintf("%x", h.Sum(nil)), Shared: true}, nil
}

// trainedOn reports whether dir has the dev records that chose m's weights.
func (r *Run) trainedOn(ctx context.Context, m *model.Model, dir string) bool {
	path, err := dataset.Find(dir, dataset.Dev)
	if err != nil {
		return false
	}
	dev, err := model.ReadCorpus(ctx, path, m.History.Dev.Records, r.Workers)
	return err == nil && dev.Checksum == m.History.Dev.Checksum
}

func (r *Run) readSplits(ctx context.Context, e Evaluation) (splits []tokenpairing.Data, err error) {
	names := e.Splits
	if len(names) == 0 {
		names = []string{dataset.Dev, dataset.Test}
		if _, err := dataset.Find(e.Dataset, dataset.Hard); !errors.Is(err, fs.ErrNotExist) {
			names = append(names, dataset.Hard)
		}
	}
	for _, name := range names {
		path, err := training.FindSplit(e.Dataset, name)
		if err != nil {
			return nil, err
		}
		r.Reporter.Stage("reading " + path)
		d, err := tokenpairing.Read(ctx, name, path, e.Limit, r.Workers)
		if err != nil {
			return nil, err
		}
		r.Reporter.Warn(d.Source.Warnings(path)...)
		splits = append(splits, d)
	}
	return splits, nil
}
