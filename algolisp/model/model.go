// Package model is the network of the talk on token pairing, from a description's
// words to a program's tokens. It is an LSTM encoder and decoder with attention, and
// a syntax layer that learns to penalise tokens that cannot come next.
//
// [Train] fits a [Model] to a [Corpus] under some [Settings]; [Model.Save] and [Load]
// store it. A [Decoder] gives the probabilities of the next token, from which
// package search finds whole programs.
//
// Sequences are never padded. Each is computed for its own length only, so a
// result does not depend on what else is in the batch.
package model

import (
	"slices"

	"pragrank/algolisp/cues"
	"pragrank/algolisp/pairing"
)

// Limits on a model and on its examples.
const (
	MaxWidth  = 1024   // of an LSTM or an embedding
	MaxTokens = 5000   // in the table of program tokens
	MaxWords  = 50_000 // in the vocabulary
	MaxLength = 1000   // of a description in words, or a program in plain tokens

	MaxAugment = 2_000_000 // generated records added to a corpus
)

// A Shape is a network's architecture.
type Shape struct {
	Width     int  `json:"width"`     // of the encoder and decoder, even; the talk has 512
	Embedding int  `json:"embedding"` // of words and tokens; the talk has 128
	Attention bool `json:"attention"`
	Syntax    bool `json:"syntax"` // whether there is a learned syntax layer
	// Deep goes beyond the talk's one layer on each side. The encoder has two
	// that read both ways. The decoder has two, each with its own attention, and
	// is told where in the program's tree it is.
	Deep bool `json:"deep"`
}

// A Model is a network with its vocabularies. Goroutines may share one.
type Model struct {
	Settings Settings       `json:"settings"`
	Words    []string       `json:"words"`         // sorted
	Tokens   *pairing.Table `json:"tokens"`        // of programs
	Longest  int            `json:"longest"`       // the most tokens in a training program
	Cues     cues.Table     `json:"cues,omitzero"` // none in a model of the first release
	History  History        `json:"history"`

	// Checksum is the SHA-256 of the file that it was read from, if it was.
	Checksum string `json:"-"`

	net network
}

// Parameters returns the number of weights.
func (m *Model) Parameters() int { return len(m.net.params.Values) }

// End returns the token that follows a program's last.
func (m *Model) End() int { return m.Tokens.Len() }

// Knows reports whether word occurred in training.
func (m *Model) Knows(word string) bool {
	_, found := slices.BinarySearch(m.Words, word)
	return found
}

// wordIDs numbers the words of text, leaving out the unknown ones. It ends with
// a mark, so that there is always something to attend to.
func (m *Model) wordIDs(text []string) []int32 {
	ids := make([]int32, 0, len(text)+1)
	for _, word := range text {
		if id, found := slices.BinarySearch(m.Words, word); found {
			ids = append(ids, int32(id))
		}
	}
	return append(ids, int32(len(m.Words)))
}
