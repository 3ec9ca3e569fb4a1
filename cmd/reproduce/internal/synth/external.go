package synth

import (
	"fmt"
	"math"

	"pragrank/rsa"
)

// An External is a listener that runs outside this program. It gives no scores,
// only the names of the programs that it ties for first, and it may fail.
type External struct {
	Name string
	Top  func(examples []rsa.Example) ([]string, error)
}

// ask returns at most k of an external listener's programs for the examples so far.
func (s *Session) ask(e External, k int) (answer, error) {
	var examples []rsa.Example
	for _, step := range s.given {
		examples = append(examples, step.example)
	}
	names, err := e.Top(examples)
	a := answer{name: e.Name, tied: len(names)}
	for _, name := range names {
		w, unknown := s.domain.Program(name)
		if unknown != nil {
			w, a.outside = rsa.None, a.outside+1
		}
		if len(a.best) < k {
			a.best = append(a.best, candidate{rsa.Candidate{Program: w, Score: math.NaN()}, name})
		}
	}
	return a, err
}

// remarks says which listeners have no guess, or guess outside the lexicon.
func remarks(answers []answer) (notes []string) {
	for _, a := range answers {
		if a.tied == 0 {
			notes = append(notes, a.name+" has no guess.")
		} else if a.outside > 0 {
			notes = append(notes,
				fmt.Sprintf("Outside the lexicon: %d of the %d that %s gave.", a.outside, a.tied, a.name))
		}
	}
	return notes
}
