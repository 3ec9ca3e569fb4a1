package model

import (
	"math/rand/v2"

	"pragrank/internal/nn"
)

// A network names the weights.
type network struct {
	params        nn.Params
	shape         Shape
	words, tokens nn.Param // embeddings; tokens ends with the end and start marks
	start         int32    // the start mark
	firstHole     []int32  // for each token and one more, its first kind of hole
	encoder       []reader // a deep one's go forwards, backwards, forwards, backwards
	decoder       []layer
	syntax        reader
	syntaxScores  nn.Dense

	// Only a deep network has these.
	holes   nn.Param // embeddings of the kinds of hole
	between nn.Dense // from the encoder's first layer to its second
	parent  nn.Dense // from the decoder's first layer, at a hole's parent, to its second
	norms   [2]nn.Norm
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
}

// build lays the weights out, in the order of the model file. With a nil rng
// they are left to be loaded.
func (m *Model) build(rng *rand.Rand) {
	n, s := &m.net, m.Settings.Shape
	p := &n.params
	newReader := func(width int) reader { return reader{p.LSTM(s.Embedding, width, rng), p.Constant(1, 2*width, 0)} }
	features := s.Width
	if s.Attention {
		features *= 2
	}
	newLayer := func() layer { return layer{p.LSTM(s.Embedding, s.Width, rng), p.Dense(features, s.Embedding, rng)} }

	n.shape, n.start = s, int32(m.End()+1)
	n.words, n.tokens = p.Uniform(len(m.Words)+1, s.Embedding, 1, rng), p.Uniform(m.End()+2, s.Embedding, 1, rng)
	if kinds := m.numberHoles(); s.Deep {
		for range 4 {
			n.encoder = append(n.encoder, newReader(s.Width/2))
		}
		n.decoder, n.holes = []layer{newLayer(), newLayer()}, p.Uniform(kinds, s.Embedding, 1, rng)
		n.between, n.parent = p.Dense(s.Width, s.Embedding, rng), p.Dense(s.Embedding, s.Embedding, rng)
		n.norms = [2]nn.Norm{p.Norm(s.Embedding), p.Norm(s.Embedding)}
	} else {
		n.encoder, n.decoder = []reader{newReader(s.Width)}, []layer{newLayer()}
	}
	if s.Syntax {
		n.syntax, n.syntaxScores = newReader(s.Width/2), p.Dense(s.Width/2, m.End()+1, rng)
	}
}
