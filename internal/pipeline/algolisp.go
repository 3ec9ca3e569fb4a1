package pipeline

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/solve"
	"pragrank/experiments/tokenpairing"
	"pragrank/internal/report/talk"
	"pragrank/internal/results"
)

// EmbeddedModel stands for the embedded model where a model's path is wanted.
const EmbeddedModel = "embedded"

const (
	modelsFolder   = "models"
	modelExtension = ".model"
)

// ModelPath returns where a results folder keeps a model with these settings.
func ModelPath(out string, s model.Settings) string {
	return filepath.Join(out, modelsFolder, s.Name()+modelExtension)
}

// LoadModel reads a model file, or the EmbeddedModel.
func LoadModel(path string) (*model.Model, error) {
	if path == EmbeddedModel {
		return solve.Embedded()
	}
	return model.Load(path)
}

// modelName is what tables call the model at path.
func modelName(path string) string { return strings.TrimSuffix(filepath.Base(path), modelExtension) }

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
		paths = r.storedModels()
	}
	models, headers := make([]*model.Model, len(paths)), make([]results.Header, len(paths))
	unsafe := regexp.MustCompile(`[^a-z0-9]+`)
	for i, path := range paths {
		var err error
		if models[i], err = LoadModel(path); err != nil {
			return err
		}
		headers[i] = r.Header(talk.Experiment, unsafe.ReplaceAllString(strings.ToLower(modelName(path)), "-"))
		headers[i].Seed = models[i].Settings.Seed
		if j := slices.IndexFunc(headers[:i], func(h results.Header) bool { return h.Domain == headers[i].Domain }); j >= 0 {
			return fmt.Errorf("%s and %s would have one result file: rename one of them", paths[j], path)
		}
	}
	splits, err := r.readSplits(ctx, e)
	if err != nil {
		return err
	}
	for i, m := range models {
		h, name := headers[i], modelName(paths[i])
		h.Simulated = m.History.Train.Generated
		for _, d := range splits {
			h.Inputs = append(h.Inputs, results.Input{Name: dataset.FileName(d.Name), SHA256: d.Source.Checksum})
			h.Simulated = h.Simulated || d.Source.Generated
		}
		_, err := Compute(r, h, e.Params, func() (*tokenpairing.Result, error) {
			result, err := tokenpairing.Run(ctx, name, m, splits, e.Params, r.Workers, r.Reporter.Stage("searching with "+name))
			if err == nil {
				result.Foreign = !r.trainedOn(ctx, m, e.Dataset)
			}
			return result, cmp.Or(err, ctx.Err())
		})
		if err != nil {
			return err
		}
	}
	return nil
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

func (r *Run) storedModels() (paths []string) {
	dir := filepath.Join(r.Folder.Dir, modelsFolder)
	entries, _ := os.ReadDir(dir) // there may be no such folder
	for _, e := range entries {
		if filepath.Ext(e.Name()) == modelExtension {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	if len(paths) == 0 {
		r.Reporter.Say("there is no model in " + dir + ", so the embedded one is judged")
		return []string{EmbeddedModel}
	}
	return paths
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
		path, err := findSplit(e.Dataset, name)
		if err != nil {
			return nil, err
		}
		r.Reporter.Stage("reading " + path)
		d, err := tokenpairing.Read(ctx, name, path, e.Limit, r.Workers)
		if err != nil {
			return nil, err
		}
		r.Reporter.Warn(droppedWarnings(path, d.Source)...)
		splits = append(splits, d)
	}
	return splits, nil
}

func findSplit(dir, split string) (string, error) {
	path, err := dataset.Find(dir, split)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; `reproduce algolisp generate` makes a dataset, and --dataset names its folder", err)
	}
	return path, err
}

func droppedWarnings(path string, s model.Source) []string {
	if s.Dropped == 0 {
		return nil
	}
	return []string{fmt.Sprintf("%s: %d records are left out, since their programs fail their own tests", path, s.Dropped)}
}
