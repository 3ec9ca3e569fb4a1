package model

import (
	"math/rand/v2"
	"slices"

	"pragrank/internal/kernel"
	"pragrank/internal/nn"
)

// A pass runs the network on one goroutine's tape.
type pass struct {
	*network
	tape    *nn.Tape
	dropout float64
	rng     *rand.Rand // for dropout
	lists   [][]int32  // space for the batches that the tape refers to
}

func (p *pass) reset() {
	p.tape.Reset()
	p.lists = p.lists[:0]
}

// alike returns space for sequences as long as the given ones.
func (p *pass) alike(sequences [][]int32) [][]int32 {
	for _, s := range sequences {
		p.lists = append(p.lists, p.tape.Ints(len(s)))
	}
	return p.lists[len(p.lists)-len(sequences):]
}

// flatten returns the sequences one after another.
func (p *pass) flatten(sequences [][]int32) []int32 {
	n := 0
	for _, s := range sequences {
		n += len(s)
	}
	flat := p.tape.Ints(n)[:0]
	for _, s := range sequences {
		flat = append(flat, s...)
	}
	return flat
}

// positions returns the sequences with each element replaced by its place in
// flatten's result.
func (p *pass) positions(sequences [][]int32) [][]int32 {
	places, next := p.alike(sequences), int32(0)
	for _, s := range places {
		for i := range s {
			s[i] = next
			next++
		}
	}
	return places
}

// reversed returns each of the sequences backwards.
func (p *pass) reversed(sequences [][]int32) [][]int32 {
	backwards := p.alike(sequences)
	for i, s := range sequences {
		copy(backwards[i], s)
		slices.Reverse(backwards[i])
	}
	return backwards
}

// embed returns the rows of table that the sequences use, once each, and the
// sequences renumbered to match.
func (p *pass) embed(table nn.Param, sequences [][]int32) (nn.Tensor, [][]int32) {
	all := p.tape.Param(table)
	used, place := p.tape.Ints(all.Value.Rows)[:0], p.tape.Ints(all.Value.Rows) // place counts from 1
	clear(place)
	renumbered := p.alike(sequences)
	for i, s := range sequences {
		for j, id := range s {
			if place[id] == 0 {
				used = append(used, id)
				place[id] = int32(len(used))
			}
			renumbered[i][j] = place[id] - 1
		}
	}
	return p.tape.Gather(all, used), renumbered
}

// repeat returns n copies of a row of weights.
func (p *pass) repeat(row nn.Param, n int) nn.Tensor {
	first := p.tape.Ints(n)
	clear(first)
	return p.tape.Gather(p.tape.Param(row), first)
}

// A state is what the decoder carries from token to token, a row per sequence.
type state struct {
	layers [MaxLayers]nn.Tensor
	syntax nn.Tensor
	past   [MaxLayers][]float32 // each layer's inputs at all earlier rows
}

// encode returns the encoder's outputs, text after text, and the decoder's
// first state.
func (p *pass) encode(texts [][]int32) (memory nn.Tensor, s state) {
	t := p.tape
	words, texts := p.embed(p.words, texts)
	memory, last := p.read(p.encoders, words, texts)
	if p.shape.Deep {
		x := t.Dense(p.mid, t.Dropout(memory, p.dropout, p.rng))
		t.AddTo(x, t.Gather(words, p.flatten(texts)))
		below := memory
		memory, last = p.read(p.encoders[2:], x, p.positions(texts))
		t.AddTo(memory, below)
	}
	for i := range p.decoder {
		s.layers[i] = last
	}
	if p.shape.Syntax {
		s.syntax = p.repeat(p.syntax.start, len(texts))
	}
	return memory, s
}

// A window lets some adjacent rows of the decoder attend to one text.
type window struct{ rows, from, to int }

// A prediction has a row for each token that the decoder read.
type prediction struct {
	logits nn.Tensor
	// With a syntax layer, logits have had penalty taken off them, and syntax
	// holds the layer's scores over syntaxLimit.
	syntax, penalty nn.Tensor
}

// syntaxLimit bounds the syntax layer's scores, as in the talk's code.
const syntaxLimit = 20

// decode reads the sequences of tokens, advancing s, and predicts what follows
// each token. The windows cover its rows in order.
func (p *pass) decode(sequences [][]int32, at places, s *state, memory nn.Tensor, windows []window) (out prediction) {
	t := p.tape
	tokens, sequences := p.embed(p.tokens, sequences)
	x, order := tokens, sequences
	var told nn.Tensor
	if p.shape.Parents {
		told, order = t.Gather(t.Param(p.holes), at.kinds), p.positions(sequences)
		t.AddTo(told, t.Gather(tokens, p.flatten(sequences)))
	}
	for i, layer := range p.decoder {
		in := x
		if p.shape.Parents {
			if in = told; i > 0 {
				in = t.Dense(layer.parent, t.Gather(p.remember(&s.past[i], x), at.parents))
				t.AddTo(in, x)
				t.AddTo(in, told)
			}
		}
		if p.shape.Norm {
			in = t.Norm(layer.norm, in)
		}
		var h nn.Tensor
		h, s.layers[i] = t.LSTM(layer.lstm, in, order, s.layers[i])
		if p.shape.Attention {
			h = p.attend(h, memory, windows)
		}
		y := t.Dense(layer.output, t.Dropout(h, p.dropout, p.rng))
		if i > 0 {
			t.AddTo(y, x)
		}
		x, order = y, p.positions(sequences)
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

// attend returns each row of h joined with its context.
func (p *pass) attend(h, memory nn.Tensor, windows []window) nn.Tensor {
	t, n := p.tape, p.shape.Width
	joined, row := t.Zeros(h.Value.Rows, 2*n), 0
	t.AddTo(joined.ColRange(0, n), h)
	for _, w := range windows {
		text := memory.RowRange(w.from, w.to)
		t.Attend(joined.RowRange(row, row+w.rows).ColRange(n, 2*n), h.RowRange(row, row+w.rows), text, text, 1)
		row += w.rows
	}
	return joined
}

func (p *pass) read(encoders []reader, words nn.Tensor, texts [][]int32) (memory, last nn.Tensor) {
	t, forwards := p.tape, encoders[0]
	memory, last = t.LSTM(forwards.lstm, words, texts, p.repeat(forwards.start, len(texts)))
	if p.shape.Bidirectional {
		backwards, n := encoders[1], p.shape.Width/2
		outputs, first := t.LSTM(backwards.lstm, words, p.reversed(texts), p.repeat(backwards.start, len(texts)))
		memory = t.Join(memory, t.Gather(outputs, p.flatten(p.reversed(p.positions(texts)))))
		last = t.Join(t.Join(last.ColRange(0, n), first.ColRange(0, n)), t.Join(last.ColRange(n, 2*n), first.ColRange(n, 2*n)))
	}
	return memory, last
}

// remember returns the outputs of a layer for all rows so far, the last being x.
func (p *pass) remember(past *[]float32, x nn.Tensor) nn.Tensor {
	if p.tape.Training() {
		return x
	}
	*past = append(*past, x.Value.Data...)
	return nn.Tensor{Value: kernel.Shape(*past, len(*past)/x.Value.Cols, x.Value.Cols)}
}
