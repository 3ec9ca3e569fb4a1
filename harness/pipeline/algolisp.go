package pipeline

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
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
	Data   AlgoLispData
	Splits []string // none for dev, test and, if it is there, hard
	Models []string // paths; none for those in the results folder, or else the embedded one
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
	models, recipes, err := r.loadModels(paths, e.Params)
	if err != nil {
		return err
	}
	e.Data.Store.Say = r.Reporter.Say
	j := judging{Run: r, Evaluation: e, read: map[dataset.Selection]tokenpairing.Data{}}
	if err := j.findFiles(ctx); err != nil {
		return err
	}
	splits := make([][]tokenpairing.Data, len(models))
	for i, m := range models {
		if splits[i], err = j.splitsFor(ctx, m); err != nil {
			return err
		}
		recipes[i] = recipes[i].With(j.input)
		recipes[i].Simulated = slices.ContainsFunc(splits[i], func(d tokenpairing.Data) bool { return d.Source.Generated })
	}
	if err := r.Folder.Admit(recipes...); err != nil {
		return err
	}
	for i, m := range models {
		if err := j.judge(ctx, training.ModelName(paths[i]), m, splits[i], recipes[i]); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) loadModels(paths []string, p tokenpairing.Params) (models []*model.Model, recipes []recipe.Recipe, err error) {
	unsafe := regexp.MustCompile(`[^a-z0-9]+`)
	for _, path := range paths {
		m, err := training.LoadModel(path)
		if err != nil {
			return nil, nil, err
		}
		name := unsafe.ReplaceAllString(strings.ToLower(training.ModelName(path)), "-")
		if j := slices.IndexFunc(recipes, func(other recipe.Recipe) bool { return other.Domain == name }); j >= 0 {
			return nil, nil, fmt.Errorf("%s and %s would have one result file: rename one of them", paths[j], path)
		}
		made := r.Recipe(catalog.AlgoLisp, name, recipe.Encode(p), recipe.Input{Name: catalog.ModelInput, SHA256: m.Checksum})
		made.Seed = m.Settings.Seed
		models, recipes = append(models, m), append(recipes, made)
	}
	return models, recipes, nil
}

// A judging is an Evaluation under way.
type judging struct {
	*Run
	Evaluation
	files map[string]dataset.Selection // by split
	input recipe.Input                 // all of those files: one table shows all the models, so they share it
	read  map[dataset.Selection]tokenpairing.Data
}

func (j *judging) findFiles(ctx context.Context) error {
	if len(j.Splits) == 0 {
		if j.Splits = []string{dataset.Dev, dataset.Test}; j.Data.has(dataset.Hard) {
			j.Splits = append(j.Splits, dataset.Hard)
		}
	}
	j.files = map[string]dataset.Selection{}
	sum := sha256.New()
	for _, split := range []string{dataset.Dev, dataset.Test, dataset.Hard} {
		if !j.Data.has(split) && !slices.Contains(j.Splits, split) {
			continue
		}
		file, err := j.Data.split(ctx, split)
		if err != nil {
			return err
		}
		j.files[split] = file
		if err := copyFile(sum, file.Path); err != nil {
			return err
		}
	}
	j.input = recipe.Input{Name: "AlgoLisp dataset", SHA256: fmt.Sprintf("%x", sum.Sum(nil)), Shared: true}
	return nil
}

func copyFile(to io.Writer, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(to, f)
	return errors.Join(err, f.Close())
}

// splitsFor returns what m is judged on. Of a dev split that it may have learned from, that is the held-out part.
func (j judging) splitsFor(ctx context.Context, m *model.Model) (splits []tokenpairing.Data, err error) {
	for _, name := range j.Splits {
		from := j.files[name]
		from.Limit, from.Seed = j.Limit, j.Seed
		d, err := j.records(ctx, name, from)
		if err == nil && name == dataset.Dev && j.mayHaveLearned(ctx, m, d.Source) {
			from.Part = dataset.HeldOut
			d, err = j.records(ctx, string(dataset.HeldOut), from)
		}
		if err != nil {
			return nil, err
		}
		splits = append(splits, d)
	}
	return splits, nil
}

// mayHaveLearned reports whether m may have learned from the dev split. A user's own
// may have been edited since, so it is enough that both are of one kind.
func (j judging) mayHaveLearned(ctx context.Context, m *model.Model, dev model.Source) bool {
	learned := m.History.Train
	if learned.Part != dataset.Learning || learned.Generated != dev.Generated {
		return false
	}
	return !learned.Real || j.trainedOn(ctx, m)
}

// records reads a selection once for all the models.
func (j judging) records(ctx context.Context, name string, from dataset.Selection) (tokenpairing.Data, error) {
	if d, done := j.read[from]; done {
		d.Name = name
		return d, nil
	}
	j.Reporter.Stage("reading " + from.Path)
	d, err := tokenpairing.Read(ctx, name, from, j.Workers)
	if err == nil {
		j.read[from] = d
	}
	return d, err
}

// judge saves m's outcomes on the splits. It reuses those that the folder has.
func (j judging) judge(ctx context.Context, name string, m *model.Model, splits []tokenpairing.Data, whole recipe.Recipe) error {
	for _, d := range splits {
		made := whole.With(catalog.SplitInputs(d.Name, d.Source, j.Params)...)
		made.Part = d.Name
		if stored, found := j.Folder.Find(made); found {
			j.Parts = append(j.Parts, stored)
			continue
		}
		result, err := tokenpairing.Run(ctx, name, m, []tokenpairing.Data{d}, j.Params, j.Workers, j.Reporter.Stage("searching "+d.Name+" with "+name))
		if err != nil {
			return err
		}
		result.Foreign = !j.trainedOn(ctx, m)
		j.add(catalog.Split(made, *result)...)
		if err := cmp.Or(ctx.Err(), j.Folder.Save()); err != nil {
			return err
		}
	}
	return nil
}

// trainedOn reports whether the dataset has the dev records that chose m's weights.
func (j judging) trainedOn(ctx context.Context, m *model.Model) bool {
	dev, chosenBy := j.files[dataset.Dev], m.History.Dev
	if dev.Path == "" || dev.Real && chosenBy.Real {
		return dev.Real
	}
	dev.Part, dev.Limit = chosenBy.Part, training.DevRecords
	d, err := j.records(ctx, dataset.Dev, dev)
	return err == nil && d.Source.Checksum == chosenBy.Checksum
}
