package replay

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"pragrank/game"
)

// A Protocol is a way of scoring a replay.
type Protocol string

const (
	// Standard gives a tie its chance under one random order kept for the whole interaction.
	Standard Protocol = "standard"
	// Paper follows the authors' code, which produced the printed numbers.
	Paper Protocol = "paper"
)

// A Result is one domain's replays. It keeps every interaction's outcome, so
// that any interval or paired test can be computed from it later.
type Result struct {
	Domain    string         `json:"domain"`
	Programs  int            `json:"programs"`
	Examples  int            `json:"examples"`
	Listeners []ListenerInfo `json:"listeners"`
	Logs      []LogResult    `json:"logs"` // one for each log and protocol
}

// A Kind says how a listener comes about, and so how far it may vary between runs.
type Kind string

// The kinds of listener.
const (
	Exact  Kind = "exact"  // fixed by the lexicon or a released file
	Seeded Kind = "seeded" // distilled from random draws
	Own    Kind = "own"    // the user's
)

// ListenerInfo describes a listener and its speed.
type ListenerInfo struct {
	Name       string      `json:"name"`
	Kind       Kind        `json:"kind"`
	Timing     Timing      `json:"timing"`
	TimedOn    game.Source `json:"timed_on"`             // who spoke in the logs of Timing
	Distilling float64     `json:"distilling,omitempty"` // as in Listener
}

// Timing is a listener's wall-clock time, in seconds, over several rounds
// through the logs of people, or through the simulated logs if there are no
// others. A round can be slowed by other work on the machine, so summarise the
// rounds by their median.
type Timing struct {
	Setup float64 `json:"setup"` // building its tables, once
	game.TurnTimes
}

// A LogResult is one log replayed under one protocol.
type LogResult struct {
	Name         string       `json:"name"`
	Source       game.Source  `json:"source"`
	Protocol     Protocol     `json:"protocol"`
	Checksum     string       `json:"checksum"` // of the targets and examples
	Turns        int          `json:"turns"`    // of the longest interaction
	Interactions Interactions `json:"interactions"`
	Outcomes     []Outcome    `json:"outcomes"` // one for each listener
}

// An Interaction is what statistics need to know of one.
type Interaction struct {
	Target      int    `json:"target"`
	Participant string `json:"participant,omitempty"`
	Turns       int    `json:"turns"`
}

// An Outcome is how one listener did on a log.
type Outcome struct {
	Listener string `json:"listener"`
	// Packed has, for each of the listener's seeds, the progress of each interaction.
	Packed []Column[game.Progress] `json:"packed"`
	// Runs has the same as plain lists, which take six times the memory. RunPacked leaves it empty.
	Runs [][]game.Progress `json:"runs,omitempty"`
	// Answers is set for an external listener.
	Answers *Answers `json:"answers,omitempty"`
}

// Answers counts an external listener's answers to the distinct prompts of a log.
type Answers struct {
	Count   int `json:"count"`
	Outside int `json:"outside"` // those that have a program outside the lexicon
}

// UnmarshalJSON also reads format 1, which has only the plain lists.
func (o *Outcome) UnmarshalJSON(encoded []byte) error {
	type fields Outcome
	err := json.Unmarshal(encoded, (*fields)(o))
	if o.Packed == nil {
		for _, run := range o.Runs {
			o.Packed = append(o.Packed, Pack(run))
		}
	}
	return err
}

// Validate checks a result that was read from a file.
func (r Result) Validate() error {
	if len(r.Logs)+len(r.Listeners) == 0 {
		return errors.New("it has no log")
	}
	for _, l := range r.Logs {
		if err := l.validate(); err != nil {
			return fmt.Errorf("log %q: %w", l.Name, err)
		}
	}
	return nil
}

// validate checks what the statistics rely on.
func (l LogResult) validate() error {
	longest := 0
	for _, in := range l.Interactions {
		longest = max(longest, in.Turns)
	}
	if l.Turns != longest {
		return errors.New("its length is not that of its longest interaction")
	}
	impossible := func(p game.Progress) bool {
		return slices.ContainsFunc(p, func(s game.Step) bool { return s.Turn < 1 || s.Turn > longest || s.Chance < 0 || s.Chance > 1 })
	}
	for _, outcome := range l.Outcomes {
		if len(outcome.Packed) == 0 || slices.ContainsFunc(outcome.Packed, func(run Column[game.Progress]) bool {
			return !run.covers(len(l.Interactions)) || slices.ContainsFunc(run.Values, impossible)
		}) {
			return fmt.Errorf("the outcomes of %q do not fit its interactions", outcome.Listener)
		}
	}
	return nil
}
