package replay

import (
	"fmt"
	"sync"

	"pragrank/external"
	"pragrank/ranking"
	"pragrank/rsa"
)

// A Listener is a named way of listening.
type Listener struct {
	Name string
	Kind Kind // Own, if empty
	// Runs has one function for each seed, or just one. Each makes new
	// listeners that behave alike, and may be called from several goroutines.
	Runs []func() rsa.Listener
	// Redraws says that under the paper protocol for regexes it draws among its
	// tied programs afresh at each turn, where others take the lowest-numbered.
	Redraws bool
	// Distilling is the seconds that it took to distil its ranking, if it has one.
	Distilling float64
	// PeopleOnly says that it does not play the logs of simulated speakers.
	PeopleOnly bool

	external *external.Listener // which Run asks, if it is not nil
	err      error              // why Run must refuse it
}

// The paper's names for its two exact listeners.
const (
	LiteralName   = "L0"
	PragmaticName = "L1"
)

// Literal returns the listener L0.
func Literal(lex *rsa.Lexicon) Listener {
	newListener := func() rsa.Listener { return rsa.NewLiteral(lex) }
	return Listener{Name: LiteralName, Kind: Exact, Runs: []func() rsa.Listener{newListener}, Redraws: true}
}

// Pragmatic returns the exact listener L1, for the speaker whom lex assumes.
func Pragmatic(lex *rsa.Lexicon) Listener {
	own := lex.WithoutTables() // so that building them counts as its set-up
	newListener := func() rsa.Listener { return rsa.NewPragmatic(own) }
	return Listener{Name: PragmaticName, Kind: Exact, Runs: []func() rsa.Listener{newListener}}
}

// Ranked returns the listener of a global ranking, or of one for each seed.
func Ranked(name string, kind Kind, lex *rsa.Lexicon, rankings ...ranking.Ranking) Listener {
	listener := Listener{Name: name, Kind: kind}
	for _, r := range rankings {
		if err := r.Check(lex); err != nil {
			listener.err = fmt.Errorf("listener %q: %w", name, err)
		}
		first := sync.OnceValue(func() *ranking.Listener { return ranking.NewListener(lex, r) })
		listener.Runs = append(listener.Runs, func() rsa.Listener { return first().Clone() })
	}
	return listener
}

// External returns the listener of a command or of predictions, which Run asks for
// the answers that it lacks. As they may cost money, it plays only people's logs.
func External(name string, l *external.Listener) Listener {
	return Listener{Name: name, Runs: []func() rsa.Listener{l.Player}, PeopleOnly: true, external: l}
}
