package study

import (
	"errors"
	"fmt"
	"slices"
	"sync"
	"time"

	"pragrank/domains"
	"pragrank/rsa"
)

// Errors that a participant can cause, besides a Refusal.
var (
	ErrUnknown = errors.New("no such participant or interaction")
	ErrFull    = errors.New("the study has all the participants that it admits")
	ErrTaken   = errors.New("the recruit has a seat already")
)

// A Refusal tells a participant why a step was not taken. Nothing was recorded.
type Refusal string

func (r Refusal) Error() string { return string(r) }

const outOfDate Refusal = "That page was out of date, so nothing was changed. This is where you are now."

// A Study is a study in progress. It is safe for concurrent use.
type Study struct {
	*robots
	settings Settings
	capacity int
	journal  *journal // nil in a simulation

	door sync.Mutex // one joins at a time, and has a seat only once that is on disk

	mu       sync.Mutex
	seats    map[string]*seat // by the hash of the id
	recruits map[string]bool  // in lower case
}

// Open resumes the study recorded at path, or begins one there. It refuses a
// record that is in use, or whose participants came under other settings.
func Open(path string, d domains.Domain, pair [2]Robot, p Params) (*Study, error) {
	s, err := newStudy(d, pair, p)
	if err != nil {
		return nil, err
	}
	journal, held, err := openJournal(path, s.settings)
	if err != nil {
		return nil, err
	}
	s.journal, s.settings = journal, held.Settings
	for key, participant := range held.byKey {
		if err := s.resume(s.addSeat(key, participant)); err != nil {
			s.Close()
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return s, nil
}

// resume checks a participant's targets, whose names the lexicon's checksum does not cover. It
// also ends an interaction that a record of version 1 left open with no example to give.
func (s *Study) resume(at *seat) error {
	for _, in := range at.Interactions {
		if _, err := s.domain.Program(in.Target); err != nil {
			return fmt.Errorf("it was begun with other targets: %w", err)
		}
	}
	i := at.current()
	if at.Finished() || !s.exhausts(len(at.Interactions[i].Turns.Standing()), at.Interactions[i].Target) {
		return nil
	}
	return s.step(at, event{Interaction: i + 1, Exhausted: true})
}

func newStudy(d domains.Domain, pair [2]Robot, p Params) (*Study, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	r, err := newRobots(d, pair, p.Targets)
	if err != nil {
		return nil, err
	}
	return &Study{
		robots: r, settings: settingsOf(d, r.pair, p), capacity: p.Participants,
		seats: map[string]*seat{}, recruits: map[string]bool{},
	}, nil
}

// Close lets another server use the record.
func (s *Study) Close() { s.journal.close() }

// Domain returns the domain of the targets.
func (s *Study) Domain() domains.Domain { return s.domain }

// Settings returns the study's settings, which name the listeners and so are not for participants.
func (s *Study) Settings() Settings { return s.settings }

// Current returns the number, from 1, of the interaction that a participant is
// at, or 0 if they have finished.
func (s *Study) Current(id string) (int, error) {
	at, err := s.sit(id)
	if err != nil {
		return 0, err
	}
	defer at.Unlock()
	if at.Finished() {
		return 0, nil
	}
	return at.current() + 1, nil
}

// A View is all that a participant may know of an interaction.
type View struct {
	Round   int // from 1, or 0 for practice
	Colour  Colour
	Target  string
	Turns   Turns
	Outcome Outcome
}

// View returns a participant's interaction n, which must be the current or an earlier one.
func (s *Study) View(id string, n int) (View, error) {
	at, in, err := s.reach(id, n)
	if err != nil {
		return View{}, err
	}
	defer at.Unlock()
	round := n - (len(at.Interactions) - len(at.Counted()))
	return View{round, in.Colour, in.Target, slices.Clone(in.Turns), in.Outcome}, nil
}

// Say gives the example of a turn of interaction n, both counted from 1. Saying
// it again for the same turn succeeds and changes nothing, so it can be retried.
func (s *Study) Say(id string, n, turn int, said rsa.Utterance) error {
	at, in, err := s.reach(id, n)
	if err != nil {
		return err
	}
	defer at.Unlock()
	next, err := s.accept(said, in.Target)
	same := func(t Turn) bool { return t.Example == next.Example && t.Negative == next.Negative }
	switch {
	case err == nil && turn >= 1 && turn <= len(in.Turns) && same(in.Turns[turn-1]):
		return nil
	case in.Outcome.Over() || turn != len(in.Turns)+1:
		return outOfDate
	case err != nil:
		return err
	case slices.ContainsFunc(in.Turns.Standing(), same):
		return Refusal("You have already given that example to this robot.")
	}
	if next.Guess, err = s.guess(in, next, s.settings.Ties); err != nil {
		return err
	}
	exhausted := s.exhausts(len(in.Turns.Standing())+1, in.Target)
	return s.step(at, event{Interaction: n, Turn: &next, Exhausted: exhausted})
}

// TakeBack makes the robot forget the example of a turn, which must be the
// latest that stands. Taking it back again succeeds and changes nothing.
func (s *Study) TakeBack(id string, n, turn int) error {
	at, in, err := s.reach(id, n)
	if err != nil {
		return err
	}
	defer at.Unlock()
	switch {
	case turn < 1 || turn > len(in.Turns):
		return outOfDate
	case in.Turns[turn-1].TakenBack:
		return nil
	case in.Outcome.Over() || turn != in.Turns.Latest():
		return outOfDate
	}
	return s.step(at, event{Interaction: n, TookBack: turn})
}

// GiveUp ends interaction n, unless it is over already.
func (s *Study) GiveUp(id string, n int) error {
	at, in, err := s.reach(id, n)
	if err != nil {
		return err
	}
	defer at.Unlock()
	if in.Outcome.Over() {
		return nil
	}
	return s.step(at, event{Interaction: n, GaveUp: true})
}

func (s *Study) step(at *seat, e event) error {
	e.Time, e.Participant = now(), at.key
	if err := s.save(e); err != nil {
		return err
	}
	return at.apply(e, s.settings)
}

func now() time.Time { return time.Now().UTC().Truncate(time.Millisecond) }

func (s *Study) save(e event) error {
	if s.journal == nil {
		return nil
	}
	if err := s.journal.append(e); err != nil {
		return fmt.Errorf("%w; put that right and restart the server", err)
	}
	return nil
}
