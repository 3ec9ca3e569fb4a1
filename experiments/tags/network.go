package tags

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"pragrank/internal/nn"
)

// A network gives a batch of statements a row of log-odds each.
type network interface {
	encode(words []string) []int32
	forward(t *nn.Tape, batch [][]int32, r *rand.Rand) nn.Tensor
}

// A recipe says how to make and train a network.
type recipe struct {
	build  func(p *nn.Params, v vocabulary, tags int, r *rand.Rand) network
	rate   float64
	epochs int
}

const batchSize = 16

// run trains on three quarters of train. The rest chooses the epoch to keep and the threshold.
func (c recipe) run(ctx context.Context, train []example, test [][]string, tags int, r *rand.Rand) ([]Set, error) {
	train, held, _ := divide(train, assignFolds(train, innerFolds, r), 0)
	var params nn.Params
	net := c.build(&params, newVocabulary(statements(train), 3), tags, r)
	tape, predictor, adam := nn.NewTape(&params), nn.NewPredictor(&params), nn.NewAdam(&params, c.rate)
	adam.Clip = 1
	inputs, heldInputs, loss := each(statements(train), net.encode), each(statements(held), net.encode), newLoss(train, tags)
	var kept []float32
	threshold, highest := 0.0, -1.0
	for range c.epochs {
		for batch := range slices.Chunk(r.Perm(len(train)), batchSize) {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			tape.Reset()
			logits := net.forward(tape, each(batch, func(i int) []int32 { return inputs[i] }), r)
			loss.of(logits, each(batch, func(i int) Set { return train[i].tags }))
			tape.Backward()
			adam.Step(tape.Grads)
		}
		if at, f1 := bestThreshold(predict(net, predictor, heldInputs), truth(held), tags); f1 > highest {
			threshold, highest, kept = at, f1, append(kept[:0], params.Values...)
		}
	}
	copy(params.Values, kept)
	return above(predict(net, predictor, each(test, net.encode)), threshold), nil
}

func predict(net network, t *nn.Tape, inputs [][]int32) (scores [][]float64) {
	for batch := range slices.Chunk(inputs, batchSize) {
		t.Reset()
		logits := net.forward(t, batch, nil)
		for i := range batch {
			scores = append(scores, each(logits.Value.Row(i), func(z float32) float64 { return float64(z) }))
		}
	}
	return scores
}

// A loss is binary cross-entropy, with each tag's two classes weighted equally.
type loss struct{ positive, negative []float64 }

func newLoss(train []example, tags int) loss {
	l := loss{make([]float64, tags), make([]float64, tags)}
	for t := range tags {
		l.positive[t], l.negative[t] = balance(having(train, t))
	}
	return l
}

// of returns the mean loss of a batch's statements, and writes its gradient into logits.
func (l loss) of(logits nn.Tensor, truth []Set) (total float64) {
	for i, tags := range truth {
		for t, z := range logits.Value.Row(i) {
			sign, weight := 1.0, l.positive[t]/float64(len(truth))
			if !tags.Has(t) {
				sign, weight = -1, l.negative[t]/float64(len(truth))
			}
			right := sigmoid(sign * float64(z))
			total -= weight * math.Log(right)
			logits.Grad.Row(i)[t] = float32(weight * sign * (right - 1))
		}
	}
	return total
}
