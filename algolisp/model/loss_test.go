package model

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"pragrank/algolisp"
	"pragrank/internal/nn"
	"pragrank/internal/nn/nntest"
)

var shapes = []Shape{
	{Width: 4, Embedding: 3},
	{Width: 4, Embedding: 3, Attention: true, Syntax: true},
	{Width: 4, Embedding: 3, Attention: true, Deep: true},
}

func untrained(t *testing.T, shape Shape) (*Model, *Corpus, []example) {
	c := &Corpus{
		Texts:    [][]string{{"a"}, {"sum", "of", "sorted", "a"}, {"sorted", "a"}},
		Programs: []*algolisp.Tree{algolisp.MustParse("a"), algolisp.MustParse("(reduce (sort a) 0 +)"), algolisp.MustParse("(sort a)")},
	}
	s := Defaults()
	s.Shape, s.Tokens = shape, 0
	m, err := learnVocabularies(t.Context(), c, s)
	if err != nil {
		t.Fatal(err)
	}
	m.build(rand.New(rand.NewPCG(1, 2)))
	examples, err := m.examples(t.Context(), c, 1)
	if err != nil {
		t.Fatal(err)
	}
	return m, c, examples
}

func TestGradients(t *testing.T) {
	for _, shape := range shapes {
		t.Run(fmt.Sprint(shape), func(t *testing.T) {
			m, _, examples := untrained(t, shape)
			nntest.CheckGradients(t, &m.net.params, func(tape *nn.Tape) float64 {
				l := learner{pass: pass{network: &m.net, tape: tape, dropout: 0.2, rng: rand.New(rand.NewPCG(3, 4))}}
				total := l.loss(examples, 1)
				return total.CrossEntropy + total.Syntax
			})
		})
	}
}

// Padding that leaked into attention or the loss would break this.
func TestBatchLossIsTheDecodersOneByOne(t *testing.T) {
	for _, shape := range shapes {
		m, c, examples := untrained(t, shape)
		d, want := m.NewDecoder(), 0.0
		for i, e := range examples {
			next := d.Start(c.Texts[i : i+1])
			for _, token := range e.program[1:] {
				want -= float64(next[0][token])
				next = d.Extend([]int32{0}, []int32{token})
			}
		}
		l := learner{pass: pass{network: &m.net, tape: nn.NewPredictor(&m.net.params)}}
		if got := l.loss(examples, 0).CrossEntropy; math.Abs(got-want) > 1e-4 {
			t.Errorf("%+v: loss of the batch = %v, of its examples %v", shape, got, want)
		}
	}
}

func TestCurriculumGrowsByQuarters(t *testing.T) {
	var examples []example
	for n := 8; n > 0; n-- {
		examples = append(examples, example{text: make([]int32, n)})
	}
	got := ""
	for batch := range newSchedule(Settings{Curriculum: true, Epochs: 2, Batch: 8}, examples).batches(0) {
		got += fmt.Sprintf("%d up to %d, ", len(batch), batch[len(batch)-1].length())
	}
	if want := "2 up to 2, 4 up to 4, 6 up to 6, 8 up to 8, 8 up to 8, "; got != want {
		t.Errorf("batches = %s want %s", got, want)
	}
}
