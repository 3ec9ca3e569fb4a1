package game

import (
	"cmp"
	"context"
	"math/rand/v2"

	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

// A Speaker is a model of a person who gives examples. It draws each from
// those that are true of its target and that it has not yet given.
type Speaker struct {
	Name      string
	Sharpness rsa.Sharpness // from 0 to rsa.MaxSharpness
}

// The simulated speakers: literal, pragmatic, and pragmatic with S1's weights cubed.
var (
	S0      = Speaker{"S0", rsa.S0}
	S1      = Speaker{"S1", rsa.S1}
	S1Sharp = Speaker{"S1-sharp", 3}
)

// A Simulation says how much simulated speakers say.
type Simulation struct {
	Interactions int    // at least 1, each with a target drawn uniformly
	Turns        int    // the most examples in one, at least 1
	Seed         uint64 // the log depends on it, and not on Workers
	Workers      int    // zero means all cores
}

// Simulate returns a log of the speaker's interactions. An interaction is
// shorter than sim.Turns only if nothing more is true of its target.
func (s Speaker) Simulate(ctx context.Context, lex *rsa.Lexicon, sim Simulation) (Log, error) {
	err := cmp.Or(
		bounds.Check("sharpness", s.Sharpness, rsa.S0, rsa.MaxSharpness),
		bounds.AtLeast("interactions", sim.Interactions, 1),
		bounds.AtLeast("turns", sim.Turns, 1),
	)
	if err != nil {
		return Log{}, err
	}
	log := Log{Name: s.Name, Source: Simulated, Interactions: make([]Interaction, sim.Interactions)}
	err = parallel.ForWith(ctx, sim.Workers, sim.Interactions,
		func() *Voice { return s.Voice(lex) },
		func(v *Voice, i int) error {
			r := seed.Rand(sim.Seed, "speaker "+s.Name, i)
			in := &log.Interactions[i]
			in.Target = r.IntN(lex.Programs())
			v.Start(in.Target)
			for range sim.Turns {
				u, ok := v.Say(r)
				if !ok {
					break
				}
				in.Examples = append(in.Examples, u)
			}
			return nil
		})
	return log, err
}

// A Voice is a speaker in the course of an interaction.
type Voice struct {
	lex       *rsa.Lexicon
	sharpness rsa.Sharpness
	state     *rsa.Pragmatic
	target    int
	chances   []float64
}

// Voice returns a voice of the speaker's for lex.
func (s Speaker) Voice(lex *rsa.Lexicon) *Voice {
	return &Voice{lex: lex, sharpness: s.Sharpness, state: rsa.NewPragmatic(lex)}
}

// Start begins an interaction about target.
func (v *Voice) Start(target int) {
	v.state.Reset()
	v.target = target
}

// Say draws the next example. It reports false if nothing is left to say.
func (v *Voice) Say(r *rand.Rand) (rsa.Example, bool) {
	v.chances = v.state.Speaker(v.chances, v.target, v.sharpness, rsa.UnusedExamples)
	chosen, left := rsa.None, r.Float64()
	for u, chance := range v.chances {
		if chance > 0 {
			chosen = u // the last possible one, should rounding leave a remainder
			if left -= chance; left < 0 {
				break
			}
		}
	}
	if chosen == rsa.None {
		return rsa.Example{}, false
	}
	u := v.lex.Example(chosen)
	v.state.Hear(u)
	return u, true
}
