package study

import (
	"errors"
	"fmt"
	"time"
)

// An event is one step of one participant's: arriving, with plans; a turn; taking one back; or giving up.
type event struct {
	Time time.Time `json:"time"`
	// Participant is a hash of the id, so that a record opens nobody's pages.
	Participant string `json:"participant"`
	Admission
	Plans       []Plan `json:"plans,omitempty"`
	Interaction int    `json:"interaction,omitempty"` // from 1
	Turn        *Turn  `json:"turn,omitempty"`
	Exhausted   bool   `json:"exhausted,omitempty"` // the target has no example left
	TookBack    int    `json:"took_back,omitempty"` // a turn, from 1
	GaveUp      bool   `json:"gave_up,omitempty"`
}

// arrive returns the participant whose first event is e.
func arrive(e event, s Settings) (*Participant, error) {
	p := &Participant{Admission: e.Admission, Arrived: e.Time, LastStep: e.Time}
	for _, plan := range e.Plans {
		p.Interactions = append(p.Interactions, Interaction{Plan: plan, Outcome: NotBegun})
	}
	if n := len(p.Counted()); n != 2*s.Targets {
		return nil, fmt.Errorf("a new participant has %d interactions planned, not %d", n, 2*s.Targets)
	}
	for _, in := range p.Counted() {
		if in.Listener != s.Listeners[0].Name && in.Listener != s.Listeners[1].Name {
			return nil, fmt.Errorf("listener %q is not one of the study's", in.Listener)
		}
	}
	return p, nil
}

// apply takes a step of the current interaction.
func (p *Participant) apply(e event, s Settings) error {
	if p.Finished() || e.Interaction != p.current()+1 {
		return fmt.Errorf("interaction %d is not the participant's current one", e.Interaction)
	}
	in := &p.Interactions[p.current()]
	p.LastStep = e.Time
	if e.Turn != nil {
		in.Turns = append(in.Turns, *e.Turn)
	}
	switch {
	case e.GaveUp:
		in.Outcome = GaveUp
	case e.TookBack != 0:
		if e.TookBack != in.Turns.Latest() {
			return fmt.Errorf("turn %d is not the latest, and cannot be taken back", e.TookBack)
		}
		in.Turns[e.TookBack-1].TakenBack = true
	case e.Turn != nil && e.Turn.Guess == in.Target:
		in.Outcome = Guessed
	case e.Exhausted:
		in.Outcome = OutOfExamples
	case e.Turn == nil:
		return errors.New("the line has no turn")
	case len(in.Turns) == s.Turns:
		in.Outcome = OutOfTurns
	default:
		in.Outcome = Unfinished
	}
	return nil
}
