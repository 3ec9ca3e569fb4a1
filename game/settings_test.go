package game

import (
	"strings"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestBadSettingsAreRefused(t *testing.T) {
	lex := rsatest.Lexicon(rsa.AllExamples, "11")
	simulate := func(s Speaker, interactions, turns int) error {
		_, err := s.Simulate(t.Context(), lex, Simulation{Interactions: interactions, Turns: turns})
		return err
	}
	play := func(ties Ties, target int) error {
		_, err := NewReferee(lex, ties).Play(rsa.NewLiteral(lex), Interaction{Target: target})
		return err
	}
	for _, c := range []struct {
		want string
		err  error
	}{
		{"interactions", simulate(S1, 0, 1)},
		{"interactions", simulate(S1, -1, 1)},
		{"turns", simulate(S1, 1, 0)},
		{"sharpness", simulate(Speaker{Sharpness: -1}, 1, 1)},
		{"ties", play(-1, 0)},
		{"target", play(OneOrder, -1)},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}
