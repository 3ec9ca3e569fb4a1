package game

import (
	"context"
	"slices"

	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// Ties is a rule for scoring a turn at which several programs share the top.
type Ties int

const (
	// OneOrder breaks ties by one random order that lasts the whole interaction,
	// and scores the chance of success, so it needs no seed. That chance is the
	// best so far of 1/(number tied with the target): exactly so for a global
	// ranking, and at least so for any other listener.
	OneOrder Ties = iota
	// Redraw scores the chance of success when each turn draws afresh among the tied.
	Redraw
	// LowestNumber guesses the lowest-numbered of the tied.
	LowestNumber
	// SetOrder guesses the first of the tied in a CPython set of all the
	// consistent programs, as the authors' Animals code does.
	SetOrder
)

// Play plays every interaction of the log. Each worker, of which zero means
// one for each core, makes a listener of its own.
func (l Log) Play(ctx context.Context, lex *rsa.Lexicon, newListener func() rsa.Listener, ties Ties, workers int) ([]Progress, error) {
	type pair struct {
		referee  *Referee
		listener rsa.Listener
	}
	progress := make([]Progress, len(l.Interactions))
	err := parallel.ForWith(ctx, workers, len(progress),
		func() pair { return pair{NewReferee(lex, ties), newListener()} },
		func(p pair, i int) error {
			progress[i] = p.referee.Play(p.listener, l.Interactions[i])
			return nil
		})
	return progress, err
}

// A Referee plays interactions against listeners. It is not safe for concurrent use.
type Referee struct {
	ties    Ties
	literal *rsa.Literal // knows the consistent programs, for SetOrder
	top     []int
}

// NewReferee returns a referee for lex that resolves ties by the given rule.
func NewReferee(lex *rsa.Lexicon, ties Ties) *Referee {
	return &Referee{ties: ties, literal: rsa.NewLiteral(lex)}
}

// Play gives the interaction's examples to the listener until it is sure to
// have guessed the target, or they run out.
func (r *Referee) Play(listener rsa.Listener, in Interaction) Progress {
	listener.Reset()
	r.literal.Reset()
	progress, chance := Progress{}, 0.0
	for turn, u := range in.Examples {
		listener.Hear(u)
		r.literal.Hear(u)
		r.top = listener.Top(r.top[:0])
		now := r.chanceOfGuessing(in.Target)
		if r.ties == Redraw {
			now = chance + (1-chance)*now
		}
		if now > chance {
			chance = now
			progress = append(progress, Step{turn + 1, chance})
		}
		if chance == 1 {
			break
		}
	}
	return progress
}

func (r *Referee) chanceOfGuessing(target int) float64 {
	if !slices.Contains(r.top, target) {
		return 0
	}
	guess := r.top[0]
	switch r.ties {
	case OneOrder, Redraw:
		return 1 / float64(len(r.top))
	case SetOrder:
		order := setOrder(r.literal.Top(nil))
		guess = order[max(0, slices.IndexFunc(order, func(w int) bool {
			_, tied := slices.BinarySearch(r.top, w)
			return tied
		}))]
	}
	if guess == target {
		return 1
	}
	return 0
}
