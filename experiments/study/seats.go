package study

import (
	cryptorand "crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"math/rand/v2"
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
func (s *Study) Join(id string) error {
	var seed [32]byte
	_, _ = cryptorand.Read(seed[:]) // never fails
	return s.join(id, rand.New(rand.NewChaCha8(seed)))
}

func (s *Study) join(id string, r *rand.Rand) error {
	s.door.Lock()
	defer s.door.Unlock()
	if s.seat(id) != nil {
		return nil
	}
	if s.Full() {
		return ErrFull
	}
	e := event{Participant: keyOf(id), Plans: s.plan(r, s.settings.Targets)}
	p, err := arrive(e, s.settings)
	if err != nil {
		return err
	}
	if err := s.save(e); err != nil {
		return err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.seats[e.Participant] = &seat{key: e.Participant, Participant: p}
	return nil
}

// Full reports whether the study admits nobody new.
func (s *Study) Full() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.seats) >= s.capacity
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
