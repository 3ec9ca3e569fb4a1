package solve

import (
	_ "embed" // for the model

	"pragrank/algolisp/model"
)

// docs/algolisp.md has the command that trains it.
//
//go:embed embedded.model
var embedded []byte

// Embedded returns the model that comes with the program. It learned from the
// real AlgoLisp's dev split, and from generated data.
func Embedded() (*model.Model, error) { return model.Parse(embedded) }
