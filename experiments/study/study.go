package study

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"pragrank/domains"
	"pragrank/internal/userfile"
)

// Errors that a participant can cause, besides a Refusal.
var (
	ErrUnknown = errors.New("no such participant or interaction")
	ErrFull    = errors.New("the study has all the participants that it admits")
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

	mu    sync.Mutex
	seats map[string]*seat // by the hash of the id
}

// A seat is locked from a step's checks until it is on disk, so that nobody
// sees a step that a crash could undo.
type seat struct {
	sync.Mutex
	key string
	Participant
}

// Open resumes the study recorded at path, or begins one there. It refuses a
// record that is in use, or whose participants came under other settings.
func Open(path string, d domains.Domain, pair [2]Robot, p Params) (*Study, error) {
	s, err := newStudy(d, pair, p)
	if err != nil {
		return nil, err
	}
	journal, participants, err := openJournal(path, s.settings)
	if err != nil {
		return nil, err
	}
	s.journal = journal
	for key, participant := range participants {
		s.seats[key] = &seat{key: key, Participant: participant}
	}
	return s, nil
}

func newStudy(d domains.Domain, pair [2]Robot, p Params) (*Study, error) {
	if err := p.Check(); err != nil {
		return nil, err
	}
	r, err := newRobots(d, pair, p.Targets)
	if err != nil {
		return nil, err
	}
	return &Study{robots: r, settings: settingsOf(d, r.pair, p), capacity: p.Participants, seats: map[string]*seat{}}, nil
}

// Close lets another server use the record.
func (s *Study) Close() { s.journal.close() }

// Settings returns the study's settings, which name the listeners and so are not for participants.
func (s *Study) Settings() Settings { return s.settings }

// Join admits a participant and returns their secret id. Their plans come from
// no seed, so they cannot be worked out.
func (s *Study) Join() (id string, err error) {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // never fails
	return s.join(rand.New(rand.NewChaCha8(seed)))
}

func (s *Study) join(r *rand.Rand) (string, error) {
	id, plans := cryptorand.Text(), s.plan(r, s.settings.Targets)
	p, err := arrive(plans, s.settings)
	if err != nil {
		return "", err
	}
	key := keyOf(id)
	s.mu.Lock()
	full := len(s.seats) >= s.capacity
	if !full {
		s.seats[key] = &seat{key: key, Participant: p}
	}
	s.mu.Unlock()
	if full {
		return "", ErrFull
	}
	return id, s.save(event{Participant: key, Plans: plans})
}

func keyOf(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:16])
}

// sit returns a participant's seat, locked.
func (s *Study) sit(id string) (*seat, error) {
	key := keyOf(id)
	s.mu.Lock()
	at := s.seats[key]
	s.mu.Unlock()
	if at == nil {
		return nil, ErrUnknown
	}
	at.Lock()
	return at, nil
}

// reach returns a participant's seat, locked, and their interaction n, unless that is still to come.
func (s *Study) reach(id string, n int) (*seat, *Interaction, error) {
	at, err := s.sit(id)
	if err != nil {
		return nil, nil, err
	}
	if n < 1 || n > min(at.current()+1, len(at.Participant)) {
		at.Unlock()
		return nil, nil, ErrUnknown
	}
	return at, &at.Participant[n-1], nil
}

// Current returns the number, from 1, of the interaction that a participant is
// at, or 0 if they have finished.
func (s *Study) Current(id string) (int, error) {
	at, err := s.sit(id)
	if err != nil {
		return 0, err
	}
	defer at.Unlock()
	if i := at.current(); i < len(at.Participant) {
		return i + 1, nil
	}
	return 0, nil
}

// A View is all that a participant may know of an interaction.
type View struct {
	Colour  Colour
	Target  string
	Turns   []Turn
	Outcome Outcome
}

// View returns a participant's interaction n, which must be the current or an earlier one.
func (s *Study) View(id string, n int) (View, error) {
	at, in, err := s.reach(id, n)
	if err != nil {
		return View{}, err
	}
	defer at.Unlock()
	return View{in.Colour, in.Target, slices.Clone(in.Turns), in.Outcome}, nil
}

// Say gives the example of a turn of interaction n, both counted from 1. Saying
// it again for the same turn succeeds and changes nothing, so it can be retried.
func (s *Study) Say(id string, n, turn int, text string) error {
	at, in, err := s.reach(id, n)
	if err != nil {
		return err
	}
	defer at.Unlock()
	example, err := s.accept(userfile.Clean(text), in.Target)
	given := slices.IndexFunc(in.Turns, func(t Turn) bool { return t.Example == example })
	switch {
	case given >= 0 && given+1 == turn:
		return nil
	case in.Outcome.Over() || turn != len(in.Turns)+1:
		return outOfDate
	case err != nil:
		return err
	case given >= 0:
		return Refusal(fmt.Sprintf("You have already given %s to this robot.", example))
	}
	guess, err := s.guess(in, example, s.settings.Ties)
	if err != nil {
		return err
	}
	return s.step(at, event{Interaction: n, Turn: &Turn{example, guess}})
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
	e.Participant = at.key
	if err := s.save(e); err != nil {
		return err
	}
	return at.apply(e, s.settings)
}

func (s *Study) save(e event) error {
	if s.journal == nil {
		return nil
	}
	e.Time = time.Now().UTC().Truncate(time.Millisecond)
	return s.journal.append(e)
}
