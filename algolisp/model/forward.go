package model

import (
	"pragrank/internal/kernel"
	"pragrank/internal/nn"
)

// A state is what the decoder carries from token to token.
type state struct {
	// These have a row for each sequence.
	layers [2]nn.Tensor
	syntax nn.Tensor
	// past has the first layer's outputs at every row so far, for their children.
	past []float32
}

// A source is what the encoder made of the texts.
type source struct {
	memory  nn.Tensor // its outputs, text after text
	windows []window  // these cover the decoder's rows in order
}

// A window lets some adjacent rows of the decoder attend to one text.
type window struct{ rows, from, to int }

// encode returns the encoder's outputs and the decoder's first state.
func (p *pass) encode(texts [][]int32) (memory nn.Tensor, s state) {
	t := p.tape
	words, texts := p.embed(p.words, texts)
	var last nn.Tensor
	if p.shape.Deep {
		below, _ := p.readBothWays(p.encoder[0], p.encoder[1], words, texts)
		x := t.Dense(p.between, t.Dropout(below, p.dropout, p.rng))
		t.AddTo(x, t.Gather(words, p.flatten(texts)))
		memory, last = p.readBothWays(p.encoder[2], p.encoder[3], x, p.positions(texts))
		t.AddTo(memory, below)
	} else {
		memory, last = p.read(p.encoder[0], words, texts)
	}
	s.layers = [2]nn.Tensor{last, last}
	if p.shape.Syntax {
		s.syntax = p.begin(p.syntax, len(texts))
	}
	return memory, s
}

func (p *pass) read(r reader, inputs nn.Tensor, sequences [][]int32) (outputs, last nn.Tensor) {
	return p.tape.LSTM(r.lstm, inputs, sequences, p.begin(r, len(sequences)))
}

// readBothWays joins two readers' results as if one of twice the width gave them.
func (p *pass) readBothWays(forwards, backwards reader, inputs nn.Tensor, sequences [][]int32) (outputs, last nn.Tensor) {
	t, n := p.tape, p.shape.Width/2
	ahead, end := p.read(forwards, inputs, sequences)
	behind, start := p.read(backwards, inputs, p.reversed(sequences))
	return t.Join(ahead, t.Gather(behind, p.flatten(p.reversed(p.positions(sequences))))),
		t.Join(t.Join(end.ColRange(0, n), start.ColRange(0, n)), t.Join(end.ColRange(n, 2*n), start.ColRange(n, 2*n)))
}

// A prediction has a row for each token that the decoder read.
type prediction struct {
	logits nn.Tensor
	// With a syntax layer, logits have had penalty taken off them, and syntax
	// holds the layer's scores over syntaxLimit.
	syntax, penalty nn.Tensor
}

// syntaxLimit bounds the syntax layer's scores, as in the talk's code.
const syntaxLimit = 20

// decode reads the sequences of tokens, advancing s, and predicts what follows each.
func (p *pass) decode(sequences [][]int32, at places, s *state, from source) (out prediction) {
	t := p.tape
	tokens, sequences := p.embed(p.tokens, sequences)
	var x nn.Tensor
	if p.shape.Deep {
		x = p.decodeDeep(t.Gather(tokens, p.flatten(sequences)), p.positions(sequences), at, s, from)
	} else {
		x = p.layer(0, tokens, sequences, s, from)
	}
	out.logits = t.Similarity(x, t.Param(p.tokens).RowRange(0, int(p.start)))
	if p.shape.Syntax {
		var h nn.Tensor
		h, s.syntax = t.LSTM(p.syntax.lstm, tokens, sequences, s.syntax)
		out.syntax = t.Dense(p.syntaxScores, h)
		out.penalty = t.Zeros(h.Value.Rows, int(p.start))
		scores, penalty := out.syntax.Value.Data, out.penalty.Value.Data
		kernel.Affine(scores, 1.0/syntaxLimit, 0)
		kernel.Tanh(scores)
		kernel.Axpy(penalty, -syntaxLimit, scores)
		kernel.Exp(penalty, 0)
		kernel.Axpy(out.logits.Value.Data, -1, penalty)
	}
	return out
}

// decodeDeep gives both layers the last token and the hole to fill. The second
// also gets the first's output, here and where the hole's parent was predicted,
// which tells it how far into the text that was.
func (p *pass) decodeDeep(tokens nn.Tensor, rows [][]int32, at places, s *state, from source) nn.Tensor {
	t := p.tape
	t.AddTo(tokens, t.Gather(t.Param(p.holes), at.kinds))
	first := p.layer(0, t.Norm(p.norms[0], tokens), rows, s, from)
	past := first
	if !t.Training() { // earlier calls may have had the parents
		s.past = append(s.past, first.Value.Data...)
		past.Value = kernel.Shape(s.past, len(s.past)/p.shape.Embedding, p.shape.Embedding)
	}
	x := t.Dense(p.parent, t.Gather(past, at.parents))
	t.AddTo(x, first)
	t.AddTo(x, tokens)
	second := p.layer(1, t.Norm(p.norms[1], x), rows, s, from)
	t.AddTo(second, first)
	return second
}

// layer runs layer i of the decoder on sequences of rows of inputs.
func (p *pass) layer(i int, inputs nn.Tensor, sequences [][]int32, s *state, from source) (h nn.Tensor) {
	h, s.layers[i] = p.tape.LSTM(p.decoder[i].lstm, inputs, sequences, s.layers[i])
	if p.shape.Attention {
		h = p.attend(h, from)
	}
	return p.tape.Dense(p.decoder[i].output, p.tape.Dropout(h, p.dropout, p.rng))
}

// attend returns each row of h joined with its context.
func (p *pass) attend(h nn.Tensor, from source) nn.Tensor {
	t, n := p.tape, p.shape.Width
	joined, row := t.Zeros(h.Value.Rows, 2*n), 0
	t.AddTo(joined.ColRange(0, n), h)
	for _, w := range from.windows {
		text := from.memory.RowRange(w.from, w.to)
		t.Attend(joined.RowRange(row, row+w.rows).ColRange(n, 2*n), h.RowRange(row, row+w.rows), text, text, 1)
		row += w.rows
	}
	return joined
}
