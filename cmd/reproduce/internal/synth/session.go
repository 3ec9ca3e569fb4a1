// Package synth lets a person use listeners as program synthesizers: examples
// in, and each listener's best programs out, side by side.
package synth

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/internal/table"
	"pragrank/rsa"
)

// The limits of a session.
const (
	MaxExamples      = 1000
	MaxExampleLength = 1000 // in bytes
)

var errTooLong = errors.New("an example can have at most 1,000 characters")

// A Listener is a synthesizer with its name.
type Listener struct {
	Name string
	rsa.Ranker
}

// probabilistic reports whether the listener's scores are probabilities.
func (l Listener) probabilistic() bool {
	switch l.Ranker.(type) {
	case *rsa.Literal, *rsa.Pragmatic:
		return true
	}
	return false
}

// A Session is the examples given so far, which its listeners have all heard.
type Session struct {
	domain    domains.Domain
	listeners []Listener
	externals []External
	given     []step
}

type step struct {
	name    string
	example rsa.Example
	fitting rsa.Set // the programs that fit this example and the earlier ones
}

// NewSession returns a session with no examples. The listeners must be new.
func NewSession(d domains.Domain, listeners []Listener, externals ...External) *Session {
	return &Session{domain: d, listeners: listeners, externals: externals}
}

// A RepeatError is an example that had been given already, and was left out.
type RepeatError string

func (r RepeatError) Error() string {
	return fmt.Sprintf("the example %.60q is given twice, and counts once", string(r))
}

// Add gives a typed example to the listeners. After an error the session is as it was.
func (s *Session) Add(said rsa.Utterance) error {
	if len(said.Text) > MaxExampleLength {
		return errTooLong
	}
	u, err := domains.Typed(s.domain, said)
	if err != nil {
		return err
	}
	name := domains.Shown(s.domain, u)
	if slices.Contains(s.names(), name) {
		return RepeatError(name)
	}
	if len(s.given) == MaxExamples {
		return fmt.Errorf("synth takes at most %d examples", MaxExamples)
	}
	fitting := slices.Clone(u.Programs)
	fitting.Intersect(s.fitting(len(s.given)))
	s.given = append(s.given, step{name, u, fitting})
	for _, l := range s.listeners {
		l.Hear(u)
	}
	return nil
}

// keep forgets all but the first n examples.
func (s *Session) keep(n int) {
	s.given = s.given[:n]
	for _, l := range s.listeners {
		l.Reset()
		for _, step := range s.given {
			l.Hear(step.example)
		}
	}
}

func (s *Session) names() (names []string) {
	for _, step := range s.given {
		names = append(names, step.name)
	}
	return names
}

// fitting returns the programs that fit the first n examples.
func (s *Session) fitting(n int) rsa.Set {
	if n > 0 {
		return s.given[n-1].fitting
	}
	all := rsa.NewSet(s.domain.Lexicon().Programs())
	all.Fill(s.domain.Lexicon().Programs())
	return all
}

// summary says how many programs fit or, if none does, which example is to blame.
func (s *Session) summary() string {
	if len(s.given) == 0 {
		return "No examples yet."
	}
	after := "After " + strings.Join(s.names(), ", ")
	blamed := slices.IndexFunc(s.given, func(step step) bool { return step.fitting.Count() == 0 })
	if blamed >= 0 {
		return fmt.Sprintf("%s, no program fits: %s.", after, s.blame(blamed))
	}
	n, verb := s.fitting(len(s.given)).Count(), "fit"
	if n == 1 {
		verb = "fits"
	}
	return fmt.Sprintf("%s: %s of the %s programs of %s %s.", after, table.Count(n), table.Count(s.domain.Lexicon().Programs()), s.domain.Name(), verb)
}

func (s *Session) blame(i int) string {
	if i == 0 {
		return s.given[i].name + " is true of none"
	}
	last := slices.Collect(s.fitting(i).All())
	which := "one,"
	if len(last) > 1 {
		which = table.Count(len(last)).String() + ", such as"
	}
	return fmt.Sprintf("%s ruled out the last %s %s", s.given[i].name, which, s.domain.ProgramName(last[0]))
}
