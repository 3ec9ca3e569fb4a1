package tags

import (
	"math/rand/v2"
	"slices"

	"pragrank/internal/nn"
)

// A bagOfWords is a feed-forward network on which words a statement has.
type bagOfWords struct {
	vocabulary
	hidden, output nn.Dense
}

func newBagOfWords(p *nn.Params, v vocabulary, tags int, r *rand.Rand) network {
	const width = 64
	return &bagOfWords{v, p.Dense(max(v.size(), 1), width, r), p.Dense(width, tags, r)}
}

func (n *bagOfWords) encode(words []string) []int32 {
	return slices.Compact(slices.Sorted(slices.Values(n.vocabulary.encode(words))))
}

func (n *bagOfWords) forward(t *nn.Tape, batch [][]int32, r *rand.Rand) nn.Tensor {
	return t.Dense(n.output, t.Dropout(t.ReLU(t.SparseDense(n.hidden, batch)), 0.5, r))
}
