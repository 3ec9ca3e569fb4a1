// Package model is the talk's network, from a description's words to a
// program's tokens: an LSTM encoder and decoder, with attention and a learned
// syntax layer. It trains, stores and runs the network; package search finds
// whole programs with it.
//
// Sequences are never padded. Each is computed for its own length only, so a
// result does not depend on what else is in the batch.
package model

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"pragrank/algolisp/pairing"
	"pragrank/internal/nn"
)

// Limits on a model and on its examples.
const (
	MaxWidth  = 1024 // of an LSTM or an embedding
	MaxLayers = 4
	MaxTokens = 5000   // in the table of program tokens
	MaxWords  = 50_000 // in the vocabulary
	MaxLength = 1000   // of a description in words, or a program in plain tokens
)

// A Shape is a network's architecture.
type Shape struct {
	Width     int  `json:"width"`     // of the encoder and decoder, even; the talk has 512
	Embedding int  `json:"embedding"` // of words and tokens; the talk has 128
	Attention bool `json:"attention"`
	Syntax    bool `json:"syntax"` // whether there is a learned syntax layer

	// These go beyond the talk, which reads forwards only and has one layer.
	Bidirectional bool `json:"bidirectional"` // half of the encoder reads backwards
	Layers        int  `json:"layers"`        // of the decoder, each with its own attention
	Parents       bool `json:"parents"`       // the decoder is told which hole of which token it is filling
	Deep          bool
	Norm          bool
}

// A Model is a network with its vocabularies. Goroutines may share one.
type Model struct {
	Settings Settings       `json:"settings"`
	Words    []string       `json:"words"`   // sorted
	Tokens   *pairing.Table `json:"tokens"`  // of programs
	Longest  int            `json:"longest"` // the most tokens in a training program
	History  History        `json:"history"`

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

// A network names the weights.
type network struct {
	params        nn.Params
	shape         Shape
	words, tokens nn.Param // embeddings; tokens ends with the end and start marks
	start         int32    // the start mark
	holes         nn.Param // embeddings of the kinds of hole
	firstHole     []int32  // for each token and one more, its first kind of hole
	encoders      []reader // forwards, then backwards
	decoder       []layer
	syntax        reader
	syntaxScores  nn.Dense
	mid           nn.Dense
}

// A reader is an LSTM that starts from a learned state.
type reader struct {
	lstm  nn.LSTM
	start nn.Param
}

// A layer of the decoder maps embeddings to embeddings.
type layer struct {
	lstm   nn.LSTM
	output nn.Dense
	parent nn.Dense
	norm   nn.Norm
}

// build lays the weights out, in the order of the model file. With a nil rng
// they are left to be loaded.
func (m *Model) build(rng *rand.Rand) {
	n, s := &m.net, m.Settings.Shape
	p := &n.params
	newReader := func(width int) reader { return reader{p.LSTM(s.Embedding, width, rng), p.Constant(1, 2*width, 0)} }
	n.shape, n.start = s, int32(m.End()+1)
	n.words, n.tokens = p.Uniform(len(m.Words)+1, s.Embedding, 1, rng), p.Uniform(m.End()+2, s.Embedding, 1, rng)
	if s.Bidirectional {
		n.encoders = []reader{newReader(s.Width / 2), newReader(s.Width / 2)}
	} else {
		n.encoders = []reader{newReader(s.Width)}
	}
	features := s.Width
	if s.Attention {
		features *= 2
	}
	if kinds := m.numberHoles(); s.Parents {
		n.holes = p.Uniform(kinds, s.Embedding, 1, rng)
	}
	if s.Deep {
		n.mid = p.Dense(s.Width, s.Embedding, rng)
		n.encoders = append(n.encoders, newReader(s.Width/2), newReader(s.Width/2))
	}
	for i := range s.Layers {
		l := layer{lstm: p.LSTM(s.Embedding, s.Width, rng), output: p.Dense(features, s.Embedding, rng)}
		if s.Parents && i > 0 {
			l.parent = p.Dense(s.Embedding, s.Embedding, rng)
		}
		if s.Norm {
			l.norm = p.Norm(s.Embedding)
		}
		n.decoder = append(n.decoder, l)
	}
	if s.Syntax {
		n.syntax, n.syntaxScores = newReader(s.Width/2), p.Dense(s.Width/2, m.End()+1, rng)
	}
}

// within returns an error that names the setting unless lo <= x <= hi.
func within[T int | float64](name string, x, lo, hi T) error {
	if x >= lo && x <= hi {
		return nil
	}
	return fmt.Errorf("%s must be from %v to %v, not %v", name, lo, hi, x)
}
