package training

import (
	"os"
	"path/filepath"
	"strings"

	"pragrank/algolisp/model"
	"pragrank/algolisp/solve"
)

// EmbeddedModel stands for the embedded model where a model's path is wanted.
const EmbeddedModel = "embedded"

const (
	modelsFolder   = "models"
	modelExtension = ".model"
)

// ModelPath returns where a results folder keeps the model of a name.
func ModelPath(out, name string) string {
	return filepath.Join(out, modelsFolder, name+modelExtension)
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
