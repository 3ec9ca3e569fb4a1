// Package game plays the reference game: a speaker gives examples of a target
// program, one a turn, and a listener guesses after each.
//
// An [Interaction] is one target with its examples, and a [Log] a list of them,
// from people (see package replaydata) or from a simulated [Speaker]. [Log.Play]
// gives them to any [rsa.Listener]. An interaction succeeds at the first turn at
// which the guess is the target. A listener may tie several programs for first,
// so a rule of [Ties] turns that into a chance of success, and [Progress] holds
// that chance turn by turn.
//
// Speed is measured apart from success, by [TimeRounds], [TimeEachTurn] and [TimeMeanTurn].
package game

import (
	"fmt"

	"pragrank/rsa"
)

// An Interaction is the examples that one speaker gave for one target.
type Interaction struct {
	Participant string        // empty where the log does not say
	Target      int           // a program's number
	Examples    []rsa.Example // different, and true of the target; with none, the interaction fails
}

// Check returns an error if the interaction cannot be played on lex.
func (in Interaction) Check(lex *rsa.Lexicon) error {
	if in.Target < 0 || in.Target >= lex.Programs() {
		return fmt.Errorf("target %d is not one of the %d programs", in.Target, lex.Programs())
	}
	for i, u := range in.Examples {
		if u.Number < rsa.Outside || u.Number >= lex.Examples() || len(u.Programs) != (lex.Programs()+63)/64 {
			return fmt.Errorf("example %d belongs to another lexicon", i+1)
		}
	}
	return nil
}

// A Source says who spoke in a log.
type Source string

// The sources of logs.
const (
	Human     Source = "human"     // the participants of the published studies
	Simulated Source = "simulated" // a model of a speaker
	Own       Source = "own"       // a file of the user's
)

// A Log is the interactions of one condition.
type Log struct {
	Name         string // H0, H1, S0, S1, S1-sharp, or a user's condition as written
	Source       Source
	Interactions []Interaction
}

// Progress is an interaction's chance of having succeeded, turn by turn, as
// the turns at which it rises. It is empty for an outright failure.
type Progress []Step

// A Step is a rise in the chance of success.
type Step struct {
	Turn   int     `json:"turn"`   // from 1
	Chance float64 `json:"chance"` // of success at this turn or an earlier one
}

// By returns the chance of success by the given turn.
func (p Progress) By(turn int) float64 {
	chance := 0.0
	for _, step := range p {
		if step.Turn <= turn {
			chance = step.Chance
		}
	}
	return chance
}
