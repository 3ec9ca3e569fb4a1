package study_test

import (
	"strings"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/rsa"
)

func TestBadSettingsAreRefused(t *testing.T) {
	d := regex.FromGrammar()
	simulate := func(second rsa.Ranker, targets, turns, participants int, ties study.Ties) error {
		pair := [2]study.Robot{{Name: "a", Listener: rsa.NewLiteral(d.Lexicon())}, {Name: "b", Listener: second}}
		p := study.Params{Targets: targets, Turns: turns, Participants: participants, Ties: ties}
		_, err := study.Simulate(t.Context(), d, pair, p, 1)
		return err
	}
	l0 := rsa.NewLiteral(d.Lexicon())
	for _, c := range []struct {
		want string
		err  error
	}{
		{"--targets", simulate(l0, 0, 1, 1, study.Redraw)},
		{"--turns", simulate(l0, 1, -1, 1, study.Redraw)},
		{"--participants", simulate(l0, 1, 1, 0, study.Redraw)},
		{"--ties", simulate(l0, 1, 1, 1, "")},
		{"each of the two robots", simulate(nil, 1, 1, 1, study.Redraw)},
	} {
		if c.err == nil || !strings.HasPrefix(c.err.Error(), c.want) {
			t.Errorf("got the error %v, want one that starts with %q", c.err, c.want)
		}
	}
}
