package model

import (
	"pragrank/internal/kernel"
	"pragrank/internal/nn"
)

// A Decoder runs a model one token at a time, on many unfinished programs for
// many descriptions at once. It is for one goroutine, and reuses its memory.
type Decoder struct {
	model *Model
	// The encoder's results outlast all steps, and each step's results the next step.
	encoder, now, before *pass

	memory   nn.Tensor
	state    state
	programs []unfinished // one for each row of the state
	rows     int32        // how many there have been since Start
	scratch  []float32
}

type unfinished struct {
	text window
	open *hole
	row  int32 // the last that it had
}

// NewDecoder returns a decoder of m.
func (m *Model) NewDecoder() *Decoder {
	newPass := func() *pass { return &pass{network: &m.net, tape: nn.NewPredictor(&m.net.params)} }
	return &Decoder{model: m, encoder: newPass(), now: newPass(), before: newPass(), scratch: make([]float32, m.End()+1)}
}

// Start reads the descriptions, and begins an empty program for each. As Extend
// does, it returns the log-probabilities of each program's next token.
func (d *Decoder) Start(texts [][]string) [][]float32 {
	ids, parents, marks := make([][]int32, len(texts)), make([]int32, len(texts)), make([]int32, len(texts))
	d.programs, d.rows = d.programs[:0], 0
	words := 0
	for i, text := range texts {
		ids[i], parents[i], marks[i] = d.model.wordIDs(text), int32(i), d.model.net.start
		d.programs = append(d.programs, unfinished{text: window{1, words, words + len(ids[i])}, row: int32(i)})
		words += len(ids[i])
	}
	d.encoder.reset()
	d.memory, d.state = d.encoder.encode(ids)
	return d.Extend(parents, marks)
}

// Extend replaces the programs: the new program i is the old one numbered
// parents[i], followed by tokens[i]. It returns, for each, the log-probability
// of every token up to the model's End, valid until the next call. It is
// fastest when programs for one description are adjacent.
func (d *Decoder) Extend(parents, tokens []int32) [][]float32 {
	d.now, d.before = d.before, d.now
	p := d.now
	p.reset()
	for i := range p.decoder {
		d.state.layers[i] = p.tape.Gather(d.state.layers[i], parents)
	}
	if p.shape.Syntax {
		d.state.syntax = p.tape.Gather(d.state.syntax, parents)
	}
	programs, sequences := make([]unfinished, len(parents)), make([][]int32, len(parents))
	var windows []window
	var at places
	for i, parent := range parents {
		old := d.programs[parent]
		programs[i], sequences[i] = unfinished{old.text, p.fill(old.open, tokens[i], old.row), d.rows}, tokens[i:i+1]
		at.add(programs[i].open, d.rows)
		d.rows++
		if i > 0 && old.text == programs[i-1].text {
			windows[len(windows)-1].rows++
		} else {
			windows = append(windows, old.text)
		}
	}
	d.programs = programs
	logits := p.decode(sequences, at, &d.state, source{d.memory, windows}).logits.Value
	next := make([][]float32, len(parents))
	for i := range next {
		next[i] = logits.Row(i)
		copy(d.scratch, next[i])
		kernel.Affine(next[i], 1, -kernel.Softmax(d.scratch))
	}
	return next
}
