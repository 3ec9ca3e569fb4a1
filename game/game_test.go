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
		got, err := NewReferee(lex, c.ties).Play(rsa.NewLiteral(lex), Interaction{Target: c.target, Examples: examples})
		if err != nil || !slices.Equal(got, c.want) {
			t.Errorf("rule %d, target %d: got %v (%v), want %v", c.ties, c.target, got, err, c.want)
		}
	}
	if got, err := NewReferee(lex, OneOrder).Play(rsa.NewLiteral(lex), Interaction{}); err != nil || got.By(10) != 0 {
		t.Errorf("an interaction with no example scored %v (%v)", got, err)
	}
}

// A cheat guesses one program whatever it hears, and leaves L1's work to Top.
type cheat struct {
	lex   *rsa.Lexicon
	guess int
	heard []rsa.Example
}

func (c *cheat) Reset() { c.heard = nil }

func (c *cheat) Hear(u rsa.Example) int {
	c.heard = append(c.heard, u)
	return c.guess
}

func (c *cheat) Top(dst []int) []int {
	l1 := rsa.NewPragmatic(c.lex)
	for _, u := range c.heard {
		l1.Hear(u)
	}
	return l1.Top(dst)
}

func TestGuessMustBeAmongTheTop(t *testing.T) {
	// L1 guesses program 0 after example 0, program 1 after example 1, and none after example 2.
	lex := rsatest.Lexicon(rsa.AllExamples, "11", "01", "00")
	for _, c := range []struct {
		guess    int
		examples []int
		want     string
	}{
		{0, []int{0, 1}, "turn 2: the listener's Hear returned program 0, which is not in its Top"},
		{0, []int{2}, "turn 1: the listener's Hear returned program 0, which is not in its Top"},
		{rsa.None, []int{1}, "turn 1: the listener's Hear returned None, but its Top has program 1"},
		{rsa.None, []int{2}, ""},
	} {
		in := Interaction{Target: 1}
		for _, u := range c.examples {
			in.Examples = append(in.Examples, lex.Example(u))
		}
		log := Log{Name: "H", Interactions: []Interaction{{}, in}}
		newCheat := func() rsa.Listener { return &cheat{lex: lex, guess: c.guess} }
		_, err := log.Play(t.Context(), lex, newCheat, OneOrder, 1)
		if (err == nil) != (c.want == "") || err != nil && err.Error() != `log "H", interaction 2: `+c.want {
			t.Errorf("guess %d after %v: got the error %v, want %q", c.guess, c.examples, err, c.want)
		}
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
