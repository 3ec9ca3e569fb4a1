package pipeline

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pragrank/domains/custom"
	"pragrank/experiments/distill"
	"pragrank/internal/results"
	"pragrank/ranking"
	"pragrank/rsa"
)

// A Shelf hands out a subject's listeners one by one, for live use. It reads
// the results folder, and neither locks nor changes it.
type Shelf struct {
	Subject *Subject
	Dir     string // the results folder, which need not exist
	Seed    uint64 // for a ranking that is distilled on the spot
}

// Ranker returns a built-in listener, or one of the user's. A seeded ranking
// comes from the folder's rankings. If it is not there, one that is quick to
// distil is distilled; for neural, the error says how to train it.
func (s Shelf) Ranker(ctx context.Context, name string) (rsa.Ranker, error) {
	lex := s.Subject.Domain.Lexicon()
	switch name {
	case literal:
		return rsa.NewLiteral(lex), nil
	case pragmatic:
		return rsa.NewPragmatic(lex), nil
	}
	r, err := s.ranking(ctx, name)
	if err != nil {
		return nil, err
	}
	return ranking.NewListener(lex, r), nil
}

func (s Shelf) ranking(ctx context.Context, name string) (ranking.Ranking, error) {
	d := s.Subject.Domain
	if i := slices.IndexFunc(s.Subject.Own, func(own distill.Given) bool { return own.Name == name }); i >= 0 {
		return s.Subject.Own[i].Ranking, nil
	}
	switch {
	case !slices.Contains(ListenerNames(), name):
		return nil, fmt.Errorf("--listener: %q is none of %s, nor the name of a --ranking", name, strings.Join(ListenerNames(), ", "))
	case name == released && s.Subject.Released == nil:
		return nil, s.Subject.noReleased()
	case name == released:
		return s.Subject.Released, nil
	case name == distill.Single:
		return ranking.Single(d.Lexicon()), nil
	}
	if s.Stored(name) {
		return s.read(ctx, name)
	}
	if reason := distill.Obstacle(d, name); reason != "" {
		return nil, fmt.Errorf("--listener %s: %s", name, reason)
	}
	if name == distill.Neural {
		return nil, fmt.Errorf("%s is not there; to train it, run: reproduce distill --domain %s --method %s --out %s",
			s.path(name), d.Name(), name, s.Dir)
	}
	p := distill.Defaults()
	p.Seed = s.Seed
	return distill.One(ctx, d, name, p)
}

// Stored reports whether the folder has the named ranking for this subject.
func (s Shelf) Stored(name string) bool {
	if _, err := os.Stat(s.path(name)); err != nil {
		return false
	}
	if _, isCustom := s.Subject.Domain.(*custom.Domain); !isCustom {
		return true
	}
	// All users' lexicons share one name, so the file may be another's.
	f, err := results.Load[json.RawMessage](s.Dir, "distill", s.Subject.Domain.Name())
	return err == nil && slices.Contains(f.Inputs, s.Subject.lexicon())
}

func (s Shelf) read(ctx context.Context, name string) (ranking.Ranking, error) {
	r, warnings, err := ranking.ReadFile(ctx, s.path(name), s.Subject.Domain)
	if err == nil && len(warnings) > 0 {
		err = fmt.Errorf("%s; reproduce report writes it anew", warnings[0])
	}
	return r, err
}

func (s Shelf) path(name string) string {
	return filepath.Join(s.Dir, results.RankingFile(s.Subject.Domain.Name(), name))
}

func (s *Subject) noReleased() error {
	return fmt.Errorf("--listener %s: there is no released ranking for %s here", released, s.Domain.Name())
}
