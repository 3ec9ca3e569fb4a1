package study

import (
	"errors"
	"slices"

	"pragrank/game"
)

// A Result is how each interaction that was begun has ended, so that any
// interval or paired test can be computed from it later.
type Result struct {
	Settings Settings    `json:"settings"`
	Source   game.Source `json:"source"`
	Trials   []Trial     `json:"trials"`
}

// A Trial is what statistics need to know of an interaction.
type Trial struct {
	Participant int     `json:"participant"` // from 1, in order of arrival
	Target      string  `json:"target"`
	Listener    string  `json:"listener"`
	Turns       int     `json:"turns"`
	Outcome     Outcome `json:"outcome"`
}

// Result sums up a record of people's interactions. It keeps the unfinished
// ones: leaving them out would flatter a robot that people walk away from.
func (r Record) Result() Result {
	result := Result{Settings: r.Settings, Source: game.Own}
	for participant, in := range r.Begun {
		result.Trials = append(result.Trials, Trial{participant, in.Target, in.Listener, len(in.Turns), in.Outcome})
	}
	return result
}

// Begun yields the interactions that were begun, other than practice, each with its participant's number, from 1.
func (r Record) Begun(yield func(participant int, in Interaction) bool) {
	for i, p := range r.Participants {
		for _, in := range p.Counted() {
			if in.Outcome != NotBegun && !yield(i+1, in) {
				return
			}
		}
	}
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if len(r.Trials) == 0 || slices.ContainsFunc(r.Trials, func(t Trial) bool { return t.Turns < 0 || t.Turns > MaxTurns }) {
		return errors.New("it has no interactions, or impossible ones")
	}
	return nil
}
