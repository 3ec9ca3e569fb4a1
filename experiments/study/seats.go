package study

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
	"strings"
	"sync"
)

// A seat is locked from a step's checks until it is on disk, so that nobody
// sees a step that a crash could undo.
type seat struct {
	sync.Mutex
	key string
	*Participant
}

// NewID returns a secret id for someone who may join.
func NewID() string { return cryptorand.Text() }

// Join admits the participant who has the secret id. Joining again succeeds and changes
// nothing, so it can be retried. Plans come from no seed, so they cannot be worked out.
func (s *Study) Join(id string, a Admission) error {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // never fails
	return s.join(id, a, rand.New(rand.NewChaCha8(seed)))
}

func (s *Study) join(id string, a Admission, r *rand.Rand) error {
	s.door.Lock()
	defer s.door.Unlock()
	if s.seat(id) != nil {
		return nil
	}
	if err := s.Admits(a.Recruit); err != nil {
		return err
	}
	e := event{Time: now(), Participant: keyOf(id), Admission: a, Plans: s.plan(r, s.settings.Targets)}
	if s.settings.Practice {
		e.Plans = s.withPractice(r, e.Plans)
	}
	p, err := arrive(e, s.settings)
	if err != nil {
		return err
	}
	if err := s.save(e); err != nil {
		return err
	}
	s.addSeat(e.Participant, p)
	return nil
}

func (s *Study) addSeat(key string, p *Participant) *seat {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seats[key], s.recruits[strings.ToLower(p.Recruit)] = &seat{key: key, Participant: p}, true
	return s.seats[key]
}

// Admits returns ErrTaken or ErrFull unless there is a seat for someone new, whose recruit's id may be empty.
func (s *Study) Admits(recruit string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case recruit != "" && s.recruits[strings.ToLower(recruit)]:
		return ErrTaken
	case len(s.seats) >= s.capacity:
		return ErrFull
	}
	return nil
}

// Recruit returns the recruit's id that a participant joined with, and whether they have joined.
func (s *Study) Recruit(id string) (recruit string, joined bool) {
	if at := s.seat(id); at != nil {
		return at.Recruit, true // it never changes, so it needs no lock
	}
	return "", false
}

func keyOf(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:16])
}

// seat returns nil for an id that has not joined.
func (s *Study) seat(id string) *seat {
	key := keyOf(id)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.seats[key]
}

// sit returns a participant's seat, locked.
func (s *Study) sit(id string) (*seat, error) {
	at := s.seat(id)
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
	if n < 1 || n > min(at.current()+1, len(at.Interactions)) {
		at.Unlock()
		return nil, nil, ErrUnknown
	}
	return at, &at.Interactions[n-1], nil
}
