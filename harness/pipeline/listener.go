package pipeline

import (
	"context"
	"fmt"
	"strings"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
	"pragrank/rsa"
)

// A listener is ready to play on a subject.
type listener struct {
	replay.Listener
	inputs []recipe.Input // its ranking, if it follows one
}

// ranker returns the listener of the first seed. Every row of the catalog makes one.
func (l listener) ranker() rsa.Ranker { return l.Runs[0]().(rsa.Ranker) }

// resolve returns the named listener. A ranking that is not among those distilled
// is distilled on the spot, with its default settings.
func resolve(ctx context.Context, c catalog.Conditions, s *catalog.Subject, name string, distilled distill.Result) (listener, error) {
	lex := s.Domain.Lexicon()
	if given, ok := s.Given(name); ok {
		return listener{replay.Ranked(name, given.Kind, lex, given.Ranking), []recipe.Input{given.Input()}}, nil
	}
	if err := available(s, name); err != nil {
		return listener{}, err
	}
	row, _ := catalog.ListenerNamed(name)
	if !row.Distilled() {
		runs := []func() rsa.Listener{row.Maker(lex)}
		return listener{Listener: replay.Listener{Name: name, Kind: replay.Exact, Runs: runs, Redraws: row.Redraws}}, nil
	}
	method, ok := distilled.Method(name)
	if !ok {
		p := distill.Params{Settings: catalog.DistillSettings(c.Quick), Seed: c.Seed, Workers: c.Workers}
		attempt, err := distill.One(ctx, s.Domain, *row.Method, p)
		if err != nil {
			return listener{}, err
		}
		method = distill.Method{Settings: row.Method.Words(p.Settings), Runs: []distill.Attempt{attempt}}
	}
	kind := replay.Exact
	if row.Seeded() {
		kind = replay.Seeded
	}
	l := listener{Listener: replay.Ranked(name, kind, lex, method.Rankings()...)}
	l.Distilling = method.Seconds()
	l.inputs = []recipe.Input{catalog.DistilledInput(c.Recipe("", s.Domain.Name(), nil), *row.Method, method.Settings)}
	return l, nil
}

// available says why the subject has no listener of that name.
func available(s *catalog.Subject, name string) error {
	_, given := s.Given(name)
	row, builtIn := catalog.ListenerNamed(name)
	switch {
	case given || row.New != nil || row.Distilled():
		return nil
	case builtIn:
		return fmt.Errorf("--listener %s: there is no %s ranking for %s here", name, name, s.Domain.Name())
	}
	return fmt.Errorf("--listener: %q is none of %s, nor the name of a --ranking", name, strings.Join(catalog.ListenerNames(nil), ", "))
}
