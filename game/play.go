package game

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// Ties is a rule for scoring a turn at which several programs share the top. A number
// past the lexicon's last is a wrong guess, and takes its share of a tie under every rule.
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

// maxBatches is the most jobs that a log is cut into.
const maxBatches = 4096

// Play plays every interaction of the log. Each worker, of which zero means
// one for each core, makes a listener of its own. An error names the interaction.
func (l Log) Play(
	ctx context.Context, lex *rsa.Lexicon, newListener func() rsa.Listener, ties Ties, workers int,
) ([]Progress, error) {
	type pair struct {
		referee  *Referee
		listener rsa.Listener
	}
	progress := make([]Progress, len(l.Interactions))
	// Handing out one interaction of a long log can take longer than playing it.
	batch := 1 + len(progress)/maxBatches
	err := parallel.ForWith(ctx, workers, (len(progress)+batch-1)/batch,
		func() pair { return pair{NewReferee(lex, ties), newListener()} },
		func(p pair, job int) (err error) {
			for i := job * batch; i < min((job+1)*batch, len(progress)); i++ {
				if progress[i], err = p.referee.Play(p.listener, l.Interactions[i]); err != nil {
					return fmt.Errorf("log %q, interaction %d: %w", l.Name, i+1, err)
				}
			}
			return nil
		})
	if err != nil {
		return nil, err
	}
	return progress, nil
}

// A Referee plays interactions against listeners. It is not safe for concurrent use.
type Referee struct {
	lex     *rsa.Lexicon
	ties    Ties
	literal *rsa.Literal // knows the consistent programs, for SetOrder
	top     []int
}

// NewReferee returns a referee for lex that resolves ties by the given rule.
func NewReferee(lex *rsa.Lexicon, ties Ties) *Referee {
	return &Referee{lex: lex, ties: ties, literal: rsa.NewLiteral(lex)}
}

// Play gives the interaction's examples to the listener until it is sure to
// have guessed the target, or they run out. It fails if the interaction is not of
// the referee's lexicon, or the listener's guess is not among its top programs.
func (r *Referee) Play(listener rsa.Listener, in Interaction) (Progress, error) {
	if err := cmp.Or(bounds.Check("ties", int(r.ties), int(OneOrder), int(SetOrder)), in.Check(r.lex)); err != nil {
		return nil, err
	}
	listener.Reset()
	r.literal.Reset()
	progress, chance := Progress{}, 0.0
	for turn, u := range in.Examples {
		guess := listener.Hear(u)
		if r.ties == SetOrder {
			r.literal.Hear(u)
		}
		r.top = listener.Top(r.top[:0])
		if err := checkGuess(guess, r.top); err != nil {
			return nil, fmt.Errorf("turn %d: %w", turn+1, err)
		}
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
	return progress, nil
}

// checkGuess ties Hear, which is timed, to Top, which is scored.
func checkGuess(guess int, top []int) error {
	switch {
	case guess == rsa.None && len(top) > 0:
		return fmt.Errorf("the listener's Hear returned None, but its Top has program %d", top[0])
	case guess != rsa.None && !slices.Contains(top, guess):
		return fmt.Errorf("the listener's Hear returned program %d, which is not in its Top", guess)
	}
	return nil
}

func (r *Referee) chanceOfGuessing(target int) float64 {
	if !slices.Contains(r.top, target) {
		return 0
	}
	switch r.ties {
	case LowestNumber:
		inLexicon, _ := slices.BinarySearch(r.top, r.lex.Programs())
		return r.chanceOfFirst(r.top[:inLexicon], target)
	case SetOrder:
		return r.chanceOfFirst(slices.DeleteFunc(setOrder(r.literal.Top(nil)), func(w int) bool {
			_, tied := slices.BinarySearch(r.top, w)
			return !tied
		}), target)
	}
	return 1 / float64(len(r.top))
}

// chanceOfFirst scores a rule that guesses the first of an order. Tied programs that have
// no place in the order, such as those from outside the lexicon, take their share first.
func (r *Referee) chanceOfFirst(order []int, target int) float64 {
	if len(order) == 0 || order[0] != target {
		return 0
	}
	return float64(len(order)) / float64(len(r.top))
}
