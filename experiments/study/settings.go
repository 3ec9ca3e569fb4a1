package study

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"

	"pragrank/domains"
	"pragrank/internal/bounds"
	"pragrank/rsa"
)

// The limits of a study.
const (
	MaxTargets       = 50
	MaxTurns         = 100
	MaxParticipants  = 100_000
	MaxExampleLength = 40 // in characters
)

// A Robot is a listener with its name. A Study uses it alone.
type Robot struct {
	Name     string
	Listener rsa.Ranker
	External *External // in place of Listener
}

// An External listener runs outside this program. So it may fail, may have
// no guess, and may guess what is no program of the domain.
type External struct {
	// Top returns the names of the programs that it ties for first.
	// It must be safe for concurrent use.
	Top func(examples []rsa.Example) ([]string, error)
	// Checksum tells it from another listener of its name.
	Checksum string
}

// checksum tells the robot from another of its name.
func (r Robot) checksum(programs int) string {
	if r.External != nil {
		return r.External.Checksum
	}
	return orderChecksum(r.Listener, programs)
}

// Ties is how a robot chooses among the programs that it ranks first. Neither
// way favours any program.
type Ties string

const (
	// Redraw draws afresh at each turn, as the authors' L0 for regexes does.
	Redraw Ties = "redraw"
	// OneOrder keeps one random order for the whole interaction, as replay's
	// standard protocol does. L0 then stays with a guess that no example rules out.
	OneOrder Ties = "order"
)

// Params are the sizes and rules of a study.
type Params struct {
	Targets      int  `json:"targets"`      // for each participant
	Turns        int  `json:"turns"`        // the most examples in one interaction
	Participants int  `json:"participants"` // the most who are admitted, or the number simulated
	Ties         Ties `json:"ties"`
	// Practice puts a practice round first. A study that is resumed keeps what it began with.
	Practice bool `json:"practice,omitempty"`
}

// Defaults returns the paper's four targets. It sets no limit on turns or
// participants, so ours are well beyond what people use.
func Defaults() Params {
	return Params{Targets: 4, Turns: 30, Participants: 1000, Ties: Redraw, Practice: true}
}

// Check returns an error that names the flag of a value out of range.
func (p Params) Check() error {
	err := cmp.Or(
		bounds.Check("--targets", p.Targets, 1, MaxTargets),
		bounds.Check("--turns", p.Turns, 1, MaxTurns),
		bounds.Check("--participants", p.Participants, 1, MaxParticipants),
	)
	if err != nil {
		return err
	}
	if p.Ties != Redraw && p.Ties != OneOrder {
		return fmt.Errorf("--ties must be %s or %s, not %q", Redraw, OneOrder, p.Ties)
	}
	return nil
}

// Settings are what must stay the same for a study's interactions to be comparable.
type Settings struct {
	Domain    Part    `json:"domain"`
	Listeners [2]Part `json:"listeners"` // in alphabetical order
	Targets   int     `json:"targets"`
	Turns     int     `json:"turns"`
	Ties      Ties    `json:"ties"`
	Practice  bool    `json:"practice,omitempty"`
}

// A Part is a domain or a listener. Its checksum tells apart two of one name,
// such as rankings annealed from different seeds.
type Part struct {
	Name     string `json:"name"`
	Checksum string `json:"checksum"`
}

func settingsOf(d domains.Domain, robots [2]Robot, p Params) Settings {
	s := Settings{Domain: Part{d.Name(), d.Lexicon().Checksum()}, Targets: p.Targets, Turns: p.Turns, Ties: p.Ties}
	s.Practice = p.Practice
	for i, robot := range robots {
		s.Listeners[i] = Part{robot.Name, robot.checksum(d.Lexicon().Programs())}
	}
	return s
}

// orderChecksum hashes the order in which a listener puts all the programs,
// after an example that rules none out.
func orderChecksum(listener rsa.Ranker, programs int) string {
	all := rsa.NewSet(programs)
	all.Fill(programs)
	listener.Reset()
	listener.Hear(rsa.Example{Number: rsa.Outside, Programs: all})
	h := sha256.New()
	for _, c := range listener.Best(programs) {
		fmt.Fprintln(h, c.Program)
	}
	return hex.EncodeToString(h.Sum(nil))
}

// difference says how a record's settings differ from those of now, or is empty.
func (s Settings) difference(now Settings) string {
	switch {
	case s.Domain.Name != now.Domain.Name:
		return fmt.Sprintf("the domain %s, not %s", s.Domain.Name, now.Domain.Name)
	case s.Domain != now.Domain:
		return "another lexicon for " + s.Domain.Name
	case s.Listeners[0].Name != now.Listeners[0].Name || s.Listeners[1].Name != now.Listeners[1].Name:
		return fmt.Sprintf("the listeners %s and %s", s.Listeners[0].Name, s.Listeners[1].Name)
	case s.Listeners[0] != now.Listeners[0]:
		return "another ranking for " + s.Listeners[0].Name + ", or another command"
	case s.Listeners[1] != now.Listeners[1]:
		return "another ranking for " + s.Listeners[1].Name + ", or another command"
	case s.Targets != now.Targets || s.Turns != now.Turns || s.Ties != now.Ties:
		return fmt.Sprintf("--targets %d --turns %d --ties %s", s.Targets, s.Turns, s.Ties)
	}
	return ""
}
