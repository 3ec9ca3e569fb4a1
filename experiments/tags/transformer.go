package tags

import (
	"math"
	"math/rand/v2"

	"pragrank/internal/nn"
)

// A transformerSize is the shape of a transformer.
type transformerSize struct {
	width, heads int
	length       int // in words; the rest of a statement is cut off
}

// A transformer is one encoder layer of Vaswani et al. (2017), normalised before
// each part and with learned positions. A learned query pools its output.
type transformer struct {
	transformerSize
	vocabulary
	words, positions, query    nn.Param
	attentionNorm, forwardNorm nn.Norm
	project, mix, up, down     nn.Dense
	output                     nn.Dense
}

func (s transformerSize) build(p *nn.Params, v vocabulary, tags int, r *rand.Rand) network {
	d := s.width
	return &transformer{
		transformerSize: s, vocabulary: v,
		words: p.Uniform(v.size()+1, d, 0.1, r), positions: p.Uniform(s.length, d, 0.01, r), query: p.Constant(1, d, 0),
		attentionNorm: p.Norm(d), forwardNorm: p.Norm(d),
		project: p.Dense(d, 3*d, r), mix: p.Dense(d, d, r), up: p.Dense(d, 2*d, r), down: p.Dense(2*d, d, r),
		output: p.Dense(d, tags, r),
	}
}

// encode begins with a start mark, so that no statement is empty.
func (n *transformer) encode(words []string) []int32 {
	ids := n.vocabulary.encode(words)
	return append([]int32{int32(n.size())}, ids[:min(len(ids), n.length-1)]...)
}

// forward lays the statements end to end, so that none needs padding.
func (n *transformer) forward(t *nn.Tape, batch [][]int32, r *rand.Rand) nn.Tensor {
	var words, positions []int32
	starts := []int{0}
	for _, ids := range batch {
		for i := range ids {
			positions = append(positions, int32(i))
		}
		words = append(words, ids...)
		starts = append(starts, len(words))
	}
	x := t.Gather(t.Param(n.words), words)
	t.AddTo(x, t.Gather(t.Param(n.positions), positions))

	y := t.Dense(n.mix, n.selfAttend(t, t.Dense(n.project, t.Norm(n.attentionNorm, x)), starts))
	t.AddTo(y, x)
	z := t.Dense(n.down, t.ReLU(t.Dense(n.up, t.Norm(n.forwardNorm, y))))
	t.AddTo(z, y)

	pooled := t.Zeros(len(batch), n.width)
	for i := range batch {
		rows := z.RowRange(starts[i], starts[i+1])
		t.Attend(pooled.RowRange(i, i+1), t.Param(n.query), rows, rows, 1)
	}
	return t.Dense(n.output, t.Dropout(pooled, 0.1, r))
}

// selfAttend attends within each statement. A row of projected is a query, a key and a value.
func (n *transformer) selfAttend(t *nn.Tape, projected nn.Tensor, starts []int) nn.Tensor {
	headWidth := n.width / n.heads
	attended := t.Zeros(projected.Value.Rows, n.width)
	for i := range starts[1:] {
		for h := range n.heads {
			head := func(x nn.Tensor, part int) nn.Tensor {
				first := part*n.width + h*headWidth
				return x.RowRange(starts[i], starts[i+1]).ColRange(first, first+headWidth)
			}
			t.Attend(head(attended, 0), head(projected, 0), head(projected, 1), head(projected, 2), float32(1/math.Sqrt(float64(headWidth))))
		}
	}
	return attended
}
