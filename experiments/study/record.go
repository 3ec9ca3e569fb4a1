// Package study runs the paper's interactive user study. Each participant describes
// a few target programs, by examples, to two anonymous listeners, called robots, and
// sees the robot's guess after each example. An interaction ends when the guess is
// the target, the participant gives up, or the turns run out.
//
// [Open] starts or resumes a [Study], which enforces the protocol and appends every
// step to a [Record] before it answers. Package web puts a page in front of it, and
// [Simulate] a model of a participant. A [Result] has a [Trial] for each interaction.
package study

import (
	"errors"
	"fmt"
	"time"
)

// A Record is everything that has happened in a study. It holds names, not
// numbers, so it can be reported on without the domain.
type Record struct {
	Settings     Settings
	Participants []Participant // in order of arrival
}

// A Participant is the interactions planned for one person, in order. Each
// target has two in a row, one with each robot.
type Participant []Interaction

// A Colour is all that a participant knows a robot by.
type Colour string

// The robots' colours.
const (
	Green Colour = "green"
	Blue  Colour = "blue"
)

// A Plan is what chance decides about an interaction before it begins.
type Plan struct {
	Target   string `json:"target"`
	Listener string `json:"listener"`
	Colour   Colour `json:"colour"`
	Seed     uint64 `json:"seed,string"` // of the draws that break the listener's ties
}

// An Interaction is one attempt to get a target across to one robot.
type Interaction struct {
	Plan
	Turns   []Turn
	Outcome Outcome
}

// A Turn is an example and the guess that the participant was shown for it.
type Turn struct {
	Example string `json:"example"`
	Guess   string `json:"guess"` // empty if an External listener had none
}

// An Outcome says how far an interaction has come.
type Outcome string

// The outcomes. The last three are final.
const (
	NotBegun   Outcome = "not begun"
	Unfinished Outcome = "unfinished"
	Guessed    Outcome = "guessed"
	GaveUp     Outcome = "gave up"
	OutOfTurns Outcome = "out of turns"
)

// Over reports whether the interaction takes no more examples.
func (o Outcome) Over() bool { return o != NotBegun && o != Unfinished }

// current returns the first interaction that is not over, or len(p).
func (p Participant) current() int {
	for i, in := range p {
		if !in.Outcome.Over() {
			return i
		}
	}
	return len(p)
}

// An event is one step of one participant's: arriving, with plans; a turn; or giving up.
type event struct {
	Time time.Time `json:"time"`
	// Participant is a hash of the id, so that a record can be passed on
	// without giving anyone's page away.
	Participant string `json:"participant"`
	Plans       []Plan `json:"plans,omitempty"`
	Interaction int    `json:"interaction,omitempty"` // from 1
	Turn        *Turn  `json:"turn,omitempty"`
	GaveUp      bool   `json:"gave_up,omitempty"`
}

// arrive returns the participant who has the given plans.
func arrive(plans []Plan, s Settings) (Participant, error) {
	if len(plans) != 2*s.Targets {
		return nil, fmt.Errorf("a new participant has %d interactions planned, not %d", len(plans), 2*s.Targets)
	}
	p := make(Participant, len(plans))
	for i, plan := range plans {
		if plan.Listener != s.Listeners[0].Name && plan.Listener != s.Listeners[1].Name {
			return nil, fmt.Errorf("listener %q is not one of the study's", plan.Listener)
		}
		p[i] = Interaction{Plan: plan, Outcome: NotBegun}
	}
	return p, nil
}

// apply takes a step of the current interaction.
func (p Participant) apply(e event, s Settings) error {
	i := p.current()
	if i == len(p) || e.Interaction != i+1 {
		return fmt.Errorf("interaction %d is not the participant's current one", e.Interaction)
	}
	in := &p[i]
	switch {
	case e.GaveUp:
		in.Outcome = GaveUp
		return nil
	case e.Turn == nil:
		return errors.New("the line has no turn")
	case e.Turn.Guess == in.Target:
		in.Outcome = Guessed
	case len(in.Turns)+1 == s.Turns:
		in.Outcome = OutOfTurns
	default:
		in.Outcome = Unfinished
	}
	in.Turns = append(in.Turns, *e.Turn)
	return nil
}
