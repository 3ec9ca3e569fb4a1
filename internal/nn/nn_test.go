package nn_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/internal/kernel"
	"pragrank/internal/kernel/kerneltest"
	"pragrank/internal/nn"
	"pragrank/internal/nn/nntest"
)

// networks each give five rows of at least three logits.
var networks = map[string]func(p *nn.Params, rng *rand.Rand) func(*nn.Tape) nn.Tensor{
	"dense": func(p *nn.Params, rng *rand.Rand) func(*nn.Tape) nn.Tensor {
		first, second, third := p.Dense(6, 9, rng), p.Dense(9, 17, rng), p.Dense(17, 3, rng)
		ones := [][]int32{{0, 3}, {}, {5, 5, 1}, {2}, {0, 1, 2, 3, 4}}
		source := rand.NewPCG(0, 0)
		dropper := rand.New(source)
		return func(t *nn.Tape) nn.Tensor {
			source.Seed(1, 2)
			x := t.Dropout(t.ReLU(t.SparseDense(first, ones)), 0.25, dropper)
			return t.Dense(third, t.ReLU(t.Dense(second, x)))
		}
	},
	"attention": func(p *nn.Params, rng *rand.Rand) func(*nn.Tape) nn.Tensor {
		table, norm, project := p.Uniform(4, 6, 1, rng), p.Norm(6), p.Dense(6, 18, rng)
		ids := []int32{0, 3, 1, 1, 2}
		return func(t *nn.Tape) nn.Tensor {
			x := t.Gather(t.Param(table), ids)
			qkv, sum := t.Dense(project, t.Norm(norm, x)), t.Zeros(5, 6)
			t.AddTo(sum, x)
			context := qkv.RowRange(1, 4)
			for h := 0; h < 6; h += 3 {
				t.Attend(sum.ColRange(h, h+3), qkv.ColRange(h, h+3), context.ColRange(6+h, 9+h), context.ColRange(12+h, 15+h), 1.5)
			}
			return t.Similarity(sum, t.Param(table))
		}
	},
	"lstm": func(p *nn.Params, rng *rand.Rand) func(*nn.Tape) nn.Tensor {
		table, start := p.Uniform(4, 3, 2, rng), p.Uniform(3, 10, 1, rng)
		encoder, decoder := p.LSTM(3, 5, rng), p.LSTM(3, 5, rng)
		texts, programs := [][]int32{{1, 2}, {}, {0, 3, 3}}, [][]int32{{2}, {1, 0, 1}, {3}}
		return func(t *nn.Tape) nn.Tensor {
			read, state := t.LSTM(encoder, t.Param(table), texts, t.Param(start))
			written, _ := t.LSTM(decoder, t.Param(table), programs, state)
			return t.Join(written, read)
		}
	},
}

var labels = []int32{0, 2, 1, 1, 2}

func TestGradients(t *testing.T) {
	for name, build := range networks {
		t.Run(name, func(t *testing.T) {
			kerneltest.EachPath(t, func(t *testing.T) {
				var p nn.Params
				forward := build(&p, rand.New(rand.NewPCG(1, 2)))
				nntest.CheckGradients(t, &p, func(tape *nn.Tape) float64 { return nn.CrossEntropy(forward(tape), labels, 1) })
			})
		})
	}
}

func TestTrainingLearnsWithoutAllocating(t *testing.T) {
	for name, build := range networks {
		var p nn.Params
		forward := build(&p, rand.New(rand.NewPCG(1, 2)))
		tape, adam := nn.NewTape(&p), nn.NewAdam(&p, 0.02)
		adam.Clip = 1
		var losses [300]float64
		step := func() {
			tape.Reset()
			losses[adam.Steps] = nn.CrossEntropy(forward(tape), labels, 1)
			tape.Backward()
			adam.Step(tape.Grads)
		}
		step()
		if n := testing.AllocsPerRun(len(losses)-2, step); n > 0 && kernel.Active() != kernel.Portable {
			t.Errorf("%s: a step allocates %v times", name, n)
		}
		if first, last := losses[0], losses[len(losses)-1]; !(last < first/2) {
			t.Errorf("%s: the loss went from %v to %v", name, first, last)
		}
	}
}

func TestLSTMBatchEqualsSingleSteps(t *testing.T) {
	var p nn.Params
	rng := rand.New(rand.NewPCG(3, 4))
	table, start, layer := p.Uniform(4, 3, 1, rng), p.Uniform(3, 10, 1, rng), p.LSTM(3, 5, rng)
	sequences := [][]int32{{1}, {0, 3, 2, 2}, {2, 1}}
	tape := nn.NewPredictor(&p)
	batch, _ := tape.LSTM(layer, tape.Param(table), sequences, tape.Param(start))
	row := 0
	for i, sequence := range sequences {
		state := tape.Param(start).RowRange(i, i+1)
		for _, id := range sequence {
			var out nn.Tensor
			out, state = tape.LSTM(layer, tape.Param(table), [][]int32{{id}}, state)
			if !slices.EqualFunc(out.Value.Data, batch.Value.Row(row), func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
				t.Errorf("row %d = %v in a batch, %v alone", row, batch.Value.Row(row), out.Value.Data)
			}
			row++
		}
	}
}

func TestAdamClipsAndCorrectsBias(t *testing.T) {
	var p nn.Params
	p.Constant(1, 2, 1)
	adam, grads := nn.NewAdam(&p, 0.1), make([]float32, len(p.Values))
	adam.Clip, grads[0], grads[1] = 1, 30, -40
	adam.Step(grads)
	got := []float32{p.Values[0], p.Values[1], adam.Mean[0], adam.Mean[1]}
	for i, want := range []float64{0.9, 1.1, 0.06, -0.08} {
		if math.Abs(float64(got[i])-want) > 1e-5 {
			t.Errorf("weights and means = %v, want %v at %d", got, want, i)
		}
	}
}
