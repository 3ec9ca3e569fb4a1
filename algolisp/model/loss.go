package model

import (
	"pragrank/internal/kernel"
	"pragrank/internal/nn"
)

// An example is a record as the network sees it.
type example struct {
	text    []int32
	program []int32 // between the start and end marks
	places  places
}

func (e example) length() int { return len(e.text) + len(e.program) }

// A loss is summed over predicted tokens.
type loss struct {
	CrossEntropy float64 `json:"cross_entropy"`
	Syntax       float64 `json:"syntax"` // minus the syntax layer's score of the right token
	Tokens       int     `json:"tokens"`
}

func (l *loss) add(other loss) {
	l.CrossEntropy += other.CrossEntropy
	l.Syntax += other.Syntax
	l.Tokens += other.Tokens
}

func (l loss) perToken() float64 { return l.CrossEntropy / float64(l.Tokens) }

// A learner computes the loss of a few examples at a time.
type learner struct {
	pass
	texts, given, wanted [][]int32
	windows              []window
	places               places
}

// loss returns the examples' loss. On a training tape it also prepares the
// gradient of weight times its two parts, for Backward.
func (l *learner) loss(examples []example, weight float32) loss {
	l.reset()
	l.texts, l.given, l.wanted, l.windows = l.texts[:0], l.given[:0], l.wanted[:0], l.windows[:0]
	l.places = places{l.places.kinds[:0], l.places.parents[:0]}
	words := 0
	for _, e := range examples {
		n := len(e.program) - 1
		l.texts, l.given, l.wanted = append(l.texts, e.text), append(l.given, e.program[:n]), append(l.wanted, e.program[1:])
		l.windows = append(l.windows, window{n, words, words + len(e.text)})
		for _, parent := range e.places.parents {
			l.places.parents = append(l.places.parents, int32(len(l.places.kinds))+parent)
		}
		l.places.kinds = append(l.places.kinds, e.places.kinds...)
		words += len(e.text)
	}
	memory, state := l.encode(l.texts)
	out, labels := l.decode(l.given, l.places, &state, source{memory, l.windows}), l.flatten(l.wanted)
	total := loss{CrossEntropy: nn.CrossEntropy(out.logits, labels, weight), Tokens: len(labels)}
	if l.shape.Syntax && l.tape.Training() {
		total.Syntax = out.syntaxLoss(labels, weight)
	}
	return total
}

// syntaxLoss rewards the syntax layer's scores of the right tokens, and gives
// the layer its gradient from that and from the penalty on the logits.
func (out prediction) syntaxLoss(labels []int32, weight float32) float64 {
	scores, grad := out.syntax.Value, out.syntax.Grad
	copy(grad.Data, out.logits.Grad.Data)
	kernel.Product(grad.Data, out.penalty.Value.Data)
	total := 0.0
	for i, label := range labels {
		total -= syntaxLimit * float64(scores.Row(i)[label])
		grad.Row(i)[label] -= weight
	}
	kernel.TanhGrad(grad.Data, scores.Data)
	return total
}
