package game

import (
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestSetOrderIsCPythons(t *testing.T) {
	// From list(set(keys)) in CPython 3.
	for _, c := range []struct{ keys, want []int }{
		{[]int{3, 8, 17, 40, 1000, 4099}, []int{3, 4099, 8, 40, 1000, 17}},
		{[]int{0, 8, 16, 24}, []int{0, 8, 16, 24}},
		{
			[]int{0, 33, 130, 288, 513, 802, 1152, 1569, 2050, 2592, 3201, 3874, 4608, 5409, 6274, 7200, 8193, 9250, 10368, 11553, 12802, 14112, 15489, 16930},
			[]int{0, 513, 130, 1152, 2050, 3201, 8193, 10368, 6274, 4608, 12802, 288, 33, 802, 1569, 2592, 3874, 9250, 5409, 7200, 11553, 16930, 14112, 15489},
		},
	} {
		if got := setOrder(c.keys); !slices.Equal(got, c.want) {
			t.Errorf("setOrder(%v) = %v, want %v", c.keys, got, c.want)
		}
	}
}

func TestTieRules(t *testing.T) {
	// L0 ties four programs, then 1 and 8, which a CPython set holds as 8, 1.
	lex := rsatest.Lexicon(rsa.AllExamples, "111000001", "010000001")
	examples := []rsa.Example{lex.Example(0), lex.Example(1)}
	for _, c := range []struct {
		ties   Ties
		target int
		want   Progress
	}{
		{OneOrder, 8, Progress{{1, 0.25}, {2, 0.5}}},
		{Redraw, 8, Progress{{1, 0.25}, {2, 0.625}}},
		{LowestNumber, 8, Progress{}},
		{LowestNumber, 1, Progress{{2, 1}}},
		{SetOrder, 8, Progress{{2, 1}}},
		{SetOrder, 1, Progress{}},
	} {
		got := NewReferee(lex, c.ties).Play(rsa.NewLiteral(lex), Interaction{Target: c.target, Examples: examples})
		if !slices.Equal(got, c.want) {
			t.Errorf("rule %d, target %d: got %v, want %v", c.ties, c.target, got, c.want)
		}
	}
	if got := NewReferee(lex, OneOrder).Play(rsa.NewLiteral(lex), Interaction{}); got.By(10) != 0 {
		t.Errorf("an interaction with no example scored %v", got)
	}
}

func TestSpeakersDrawWithTheirProbabilities(t *testing.T) {
	// For program 0, example 0 leaves one program and example 1 leaves two.
	lex := rsatest.Lexicon(rsa.AllExamples, "10", "11")
	for speaker, want := range map[Speaker]float64{S0: 1. / 2, S1: 2. / 3, S1Sharp: 8. / 9} {
		log, err := speaker.Simulate(t.Context(), lex, Simulation{Interactions: 20_000, Turns: 5, Seed: 1})
		if err != nil {
			t.Fatal(err)
		}
		var targets, informative float64
		for _, in := range log.Interactions {
			if len(in.Examples) != 2-in.Target {
				t.Fatalf("%s gave %d examples of program %d", speaker.Name, len(in.Examples), in.Target)
			}
			if in.Target == 0 {
				targets++
				informative += float64(1 - in.Examples[0].Number)
			}
		}
		if got := informative / targets; math.Abs(got-want) > 0.02 || math.Abs(targets-10_000) > 300 {
			t.Errorf("%s: %g targets, %.3f informative; want about 10,000 and %.3f", speaker.Name, targets, got, want)
		}
	}
}

func TestSimulationIgnoresWorkers(t *testing.T) {
	lex := rsatest.Random(rand.New(rand.NewPCG(1, 1)), 200, 40, 0.4, rsa.UnusedExamples)
	one, _ := S1.Simulate(t.Context(), lex, Simulation{Interactions: 50, Turns: 4, Seed: 7, Workers: 1})
	three, _ := S1.Simulate(t.Context(), lex, Simulation{Interactions: 50, Turns: 4, Seed: 7, Workers: 3})
	if !reflect.DeepEqual(one, three) || len(one.Interactions[49].Examples) != 4 {
		t.Error("the log depends on the number of workers")
	}
}
