package training

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/model"
	"pragrank/algolisp/solve"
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

// StoredModels returns the paths of the models in a results folder.
func StoredModels(out string) (paths []string) {
	dir := filepath.Join(out, modelsFolder)
	entries, _ := os.ReadDir(dir) // there may be no such folder
	for _, e := range entries {
		if filepath.Ext(e.Name()) == modelExtension {
			paths = append(paths, filepath.Join(dir, e.Name()))
		}
	}
	return paths
}

// LoadModel reads a model file, or the EmbeddedModel.
func LoadModel(path string) (*model.Model, error) {
	if path == EmbeddedModel {
		return solve.Embedded()
	}
	return model.Load(path)
}

// ModelName is what tables call the model at path.
func ModelName(path string) string { return strings.TrimSuffix(filepath.Base(path), modelExtension) }

// FindSplit is dataset.Find, with advice if the split is missing.
func FindSplit(dir, split string) (string, error) {
	path, err := dataset.Find(dir, split)
	if errors.Is(err, fs.ErrNotExist) {
		err = fmt.Errorf("%w; `reproduce algolisp generate` makes a dataset, and --dataset names its folder", err)
	}
	return path, err
}
