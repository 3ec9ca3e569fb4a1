package replay

import (
	"sync"

	"pragrank/ranking"
	"pragrank/rsa"
)

const literalName = "L0"

// Literal returns the listener L0.
func Literal(lex *rsa.Lexicon) Listener {
	return Listener{literalName, Exact, []func() rsa.Listener{func() rsa.Listener { return rsa.NewLiteral(lex) }}}
}

// Pragmatic returns the exact listener L1.
func Pragmatic(lex *rsa.Lexicon) Listener {
	// A lexicon of its own makes the first call build the tables, and so count as set-up.
	fresh := lex.ForSpeaker(rsa.S1)
	return Listener{"L1", Exact, []func() rsa.Listener{func() rsa.Listener { return rsa.NewPragmatic(fresh) }}}
}

// Ranked returns the listener of a global ranking, or of one for each seed.
func Ranked(name string, kind Kind, lex *rsa.Lexicon, rankings ...ranking.Ranking) Listener {
	listener := Listener{Name: name, Kind: kind}
	for _, r := range rankings {
		first := sync.OnceValue(func() *ranking.Listener { return ranking.NewListener(lex, r) })
		listener.Runs = append(listener.Runs, func() rsa.Listener { return first().Clone() })
	}
	return listener
}
