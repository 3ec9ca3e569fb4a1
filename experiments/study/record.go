// Package study runs the paper's interactive user study. Each participant describes
// a few target programs, by examples, to two anonymous listeners, called robots, and
// sees the robot's guess after each example. An interaction ends when the guess is
// the target, the participant gives up, or the turns or the target's examples run out.
//
// [Open] starts or resumes a [Study], which enforces the protocol and appends every
// step to a [Record] before it answers. Package web puts a page in front of it, and
// [Simulate] a model of a participant. A [Result] has a [Trial] for each interaction.
package study

import (
	"slices"
	"time"
)

// A Record is everything that has happened in a study. It holds names, not
// numbers, so it can be reported on without the domain.
type Record struct {
	Settings     Settings
	Participants []*Participant // in order of arrival
}

// A Participant is one person's part in a study.
type Participant struct {
	Admission
	Arrived, LastStep time.Time
	// Interactions are as planned: perhaps practice, and then two in a row for each target, one with each robot.
	Interactions []Interaction
}

// Admission is what a participant came with. Each part is empty if the study did not ask for it.
type Admission struct {
	Recruit string `json:"recruit,omitempty"` // their id on the platform that sent them
	Consent string `json:"consent,omitempty"` // the SHA-256 of the text that they agreed to
}

// Counted returns the interactions other than practice.
func (p *Participant) Counted() []Interaction {
	if len(p.Interactions) > 0 && p.Interactions[0].Practice() {
		return p.Interactions[1:]
	}
	return p.Interactions
}

// A Colour is all that a participant knows a robot by.
type Colour string

// The robots' colours.
const (
	Green Colour = "green"
	Blue  Colour = "blue"
	Grey  Colour = "grey" // for practice
)

// A Plan is what chance decides about an interaction before it begins.
type Plan struct {
	Target   string `json:"target"`
	Listener string `json:"listener"`
	Colour   Colour `json:"colour"`
	Seed     uint64 `json:"seed,string"` // of the draws that break the listener's ties
}

// Practice reports whether the interaction is for practice, and so has no listener and counts nowhere.
func (p Plan) Practice() bool { return p.Colour == Grey }

// An Interaction is one attempt to get a target across to one robot.
type Interaction struct {
	Plan
	Turns   Turns
	Outcome Outcome
}

// A Turn is an example and the guess that the participant was shown for it.
type Turn struct {
	Example  string `json:"example"`
	Negative bool   `json:"negative,omitempty"` // the example does not match the target
	Guess    string `json:"guess"`              // empty if an External listener had none
	// TakenBack says that the robot has forgotten the example. The turn still
	// counts, or taking back would buy guesses for nothing.
	TakenBack bool `json:"-"`
}

// Turns are an interaction's turns, in order.
type Turns []Turn

// Standing returns the turns that were not taken back.
func (turns Turns) Standing() Turns {
	return slices.DeleteFunc(slices.Clone(turns), func(t Turn) bool { return t.TakenBack })
}

// Latest returns the number, from 1, of the last turn that stands, or 0.
func (turns Turns) Latest() int {
	n := len(turns)
	for n > 0 && turns[n-1].TakenBack {
		n--
	}
	return n
}

// An Outcome says how far an interaction has come.
type Outcome string

// The outcomes. All but the first two are final.
const (
	NotBegun      Outcome = "not begun"
	Unfinished    Outcome = "unfinished"
	Guessed       Outcome = "guessed"
	GaveUp        Outcome = "gave up"
	OutOfTurns    Outcome = "out of turns"
	OutOfExamples Outcome = "out of examples" // every example of the target was given
)

// Over reports whether the interaction takes no more examples.
func (o Outcome) Over() bool { return o != NotBegun && o != Unfinished }

// current returns the first interaction that is not over, or their number.
func (p *Participant) current() int {
	for i, in := range p.Interactions {
		if !in.Outcome.Over() {
			return i
		}
	}
	return len(p.Interactions)
}

// Finished reports whether all the participant's interactions are over.
func (p *Participant) Finished() bool { return p.current() == len(p.Interactions) }
