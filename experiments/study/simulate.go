package study

import (
	"context"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/stat/sampleuv"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

// SimulationDefaults returns sizes at which a simulation's intervals are a few
// points wide. Its participants stop at ten examples, Algorithm 1's limit.
func SimulationDefaults() Params {
	return Params{Targets: 4, Turns: 10, Participants: 100, Ties: Redraw}
}

// Simulate runs a study whose participants are each a Speaker. It writes no record.
func Simulate(ctx context.Context, d domains.Domain, pair [2]Robot, p Params, runSeed uint64) (Result, error) {
	s, err := newStudy(d, pair, p)
	if err != nil {
		return Result{}, err
	}
	record := Record{Settings: s.settings}
	for i := range p.Participants {
		if err := ctx.Err(); err != nil {
			return Result{}, err
		}
		r := seed.Rand(runSeed, "study participant", i)
		id := NewID()
		if err := s.join(id, Admission{}, r); err != nil {
			return Result{}, err
		}
		if err := s.play(id, NewSpeaker(d, r)); err != nil {
			return Result{}, err
		}
		record.Participants = append(record.Participants, s.seat(id).Participant)
	}
	result := record.Result()
	result.Source = game.Simulated
	return result, nil
}

// play takes a participant through the whole study.
func (s *Study) play(id string, speaker *Speaker) error {
	for n := 1; n <= len(s.seat(id).Interactions); {
		view, err := s.View(id, n)
		if err != nil {
			return err
		}
		if view.Outcome.Over() {
			n++
			continue
		}
		if example, ok := speaker.Next(view); ok {
			err = s.Say(id, n, len(view.Turns)+1, rsa.Utterance{Text: example})
		} else {
			err = s.GiveUp(id, n)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// A Speaker is a simulated participant who reacts to each guess. It draws an
// unused example as S1 does, from those that rule out the robot's last guess,
// or from all if none does. It is not safe for concurrent use.
type Speaker struct {
	domain  domains.Domain
	random  *rand.Rand
	model   *rsa.Pragmatic
	chances []float64
}

// NewSpeaker returns a speaker that draws from r.
func NewSpeaker(d domains.Domain, r *rand.Rand) *Speaker {
	return &Speaker{domain: d, random: r, model: rsa.NewPragmatic(d.Lexicon())}
}

// Next returns the next example for what a participant sees. It reports false,
// to give up, if it has nothing more to say or does not know a name in the view.
func (s *Speaker) Next(v View) (example string, ok bool) {
	target, err := s.domain.Program(v.Target)
	if err != nil {
		return "", false
	}
	examples, err := heard(s.domain, v.Turns)
	if err != nil {
		return "", false
	}
	s.model.Reset()
	for _, u := range examples {
		s.model.Hear(u)
	}
	s.chances = s.model.Speaker(s.chances, target, rsa.S1, rsa.UnusedExamples)
	chances := s.chances
	if latest := v.Turns.Latest(); latest > 0 {
		guess, err := s.domain.Program(v.Turns[latest-1].Guess)
		if err != nil {
			return "", false
		}
		chances = s.against(guess)
	}
	u, ok := sampleuv.NewWeighted(chances, s.random).Take()
	if !ok {
		return "", false
	}
	return s.domain.ExampleName(u), true
}

// against keeps the chances of the examples that rule out a guess, if there are any.
func (s *Speaker) against(guess int) []float64 {
	kept := slices.Clone(s.chances)
	for u, chance := range kept {
		if chance > 0 && s.domain.Lexicon().Example(u).Programs.Has(guess) {
			kept[u] = 0
		}
	}
	if slices.Max(kept) == 0 {
		return s.chances
	}
	return kept
}
