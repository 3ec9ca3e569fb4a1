package solve

import (
	_ "embed" // for the model

	"pragrank/algolisp/model"
)

// docs/algolisp.md has the command that trains it.
//
//go:embed embedded.model
var embedded []byte

// Embedded returns the model that comes with the program. It was trained on
// generated data, not on the real AlgoLisp.
func Embedded() (*model.Model, error) { return model.Parse(embedded) }
