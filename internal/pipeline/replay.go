package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/results"
	"pragrank/ranking"
)

// The built-in listeners that are not distilled.
const (
	literal   = "L0"
	pragmatic = "L1"
	released  = "released"
)

// ListenerNames returns the built-in listeners, in the order of every table.
func ListenerNames() []string {
	return append([]string{literal, pragmatic, released}, distill.Methods()...)
}

// ReplayOptions narrow a replay down.
type ReplayOptions struct {
	Listeners []string        // of ListenerNames, or none for all; the user's rankings always take part
	Protocol  replay.Protocol // or empty for both
	Repeats   int             // the seeds that a seeded listener needs at least
}

// Replay replays the subjects' logs, distilling any ranking that the folder lacks.
func (r *Run) Replay(ctx context.Context, subjects []*Subject, o ReplayOptions) error {
	if o.Protocol == replay.Paper {
		subjects = slices.DeleteFunc(slices.Clone(subjects), func(s *Subject) bool { return len(s.PaperLogs) == 0 })
		if len(subjects) == 0 {
			return errors.New("--protocol paper applies only to the human logs of animals and regex")
		}
	}
	for _, s := range subjects {
		if slices.Contains(o.Listeners, released) && s.Released == nil {
			return s.noReleased()
		}
		if err := r.Folder.MayReplace(r.replayHeader(s)); err != nil {
			return err
		}
	}
	// Single takes no time, so it never needs Algorithm 1 or the folder.
	methods := slices.DeleteFunc(distill.Methods(), func(name string) bool { return name == distill.Single || !o.wants(name) })
	for _, s := range subjects {
		rankings, err := r.rankingsFor(ctx, s, methods, o.Repeats)
		if err != nil {
			return err
		}
		if err := r.replay(ctx, s, rankings, o); err != nil {
			return err
		}
	}
	return nil
}

// DistillAndReplay distils rankings, and replays the subjects' logs to show how
// good they are. It does not replace a replay of other logs or of a user's rankings.
func (r *Run) DistillAndReplay(ctx context.Context, subjects []*Subject, p distill.Params) error {
	for _, s := range subjects {
		rankings, err := r.Distill(ctx, s, p)
		if err != nil {
			return err
		}
		if r.holdsOwnReplay(s) || r.Folder.MayReplace(r.replayHeader(s)) != nil {
			r.Reporter.Warn(fmt.Sprintf("the replay for %s in %s is of other logs or rankings, and stays; run it again to see the new rankings' accuracy", s.Domain.Name(), r.Folder.Dir))
		} else if err := r.replay(ctx, s, rankings, ReplayOptions{}); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) holdsOwnReplay(s *Subject) bool {
	f, err := results.Load[replay.Result](r.Folder.Dir, "replay", s.Domain.Name())
	return err == nil && (slices.ContainsFunc(f.Data.Logs, func(l replay.LogResult) bool { return l.Source == game.Own }) ||
		slices.ContainsFunc(f.Data.Listeners, func(l replay.ListenerInfo) bool { return l.Kind == replay.Own }))
}

func (o ReplayOptions) wants(listener string) bool {
	return len(o.Listeners) == 0 || slices.Contains(o.Listeners, listener)
}

func (r *Run) replayHeader(s *Subject) results.Header {
	h := r.Header("replay", s.Domain.Name(), append([]results.Input{s.lexicon()}, s.files...)...)
	h.Simulated = len(s.Logs) == 0
	return h
}

// replayParams is what each simulated speaker says.
type replayParams struct {
	SimulatedInteractions int `json:"simulated_interactions"`
	SimulatedTurns        int `json:"simulated_turns"`
}

// replayParams gives 1,500 interactions of five examples. An interaction costs
// in proportion to the lexicon, so one of over 20 million cells gets fewer, down to 200.
func (s *Subject) replayParams() replayParams {
	const most, fewest, cellsForMost = 1500, 200, 20_000_000
	lex := s.Domain.Lexicon()
	return replayParams{max(fewest, min(most, most*cellsForMost/max(1, lex.Programs()*lex.Examples()))), 5}
}

func (r *Run) replay(ctx context.Context, s *Subject, rankings distill.Result, o ReplayOptions) error {
	_, err := Compute(r, r.replayHeader(s), s.replayParams(), func() (replay.Result, error) {
		p := replay.Params{Listeners: s.listeners(rankings, o), Workers: r.Workers}
		if len(p.Listeners) == 0 {
			return replay.Result{}, fmt.Errorf("none of the listeners asked for can run on %s", s.Domain.Name())
		}
		if o.Protocol != replay.Standard {
			p.PaperLogs = s.PaperLogs
		}
		if o.Protocol != replay.Paper {
			simulated, err := r.simulate(ctx, s)
			if err != nil {
				return replay.Result{}, err
			}
			p.Logs = slices.Concat(s.Logs, simulated)
		}
		p.Progress = r.Reporter.Stage("replaying " + s.Domain.Name())
		return replay.Run(ctx, s.Domain, p)
	})
	return err
}

// simulate returns the simulated speakers' logs, which a user's own log replaces.
func (r *Run) simulate(ctx context.Context, s *Subject) ([]game.Log, error) {
	if len(s.Logs) > 0 && s.Logs[0].Source == game.Own {
		return nil, nil
	}
	var logs []game.Log
	p, speakers := s.replayParams(), []game.Speaker{game.S0, game.S1, game.S1Sharp}
	sim := game.Simulation{Interactions: p.SimulatedInteractions, Turns: p.SimulatedTurns, Seed: r.Seed, Workers: r.Workers}
	for i, speaker := range speakers {
		r.Reporter.Update("simulating speakers for "+s.Domain.Name(), i, len(speakers))
		log, err := speaker.Simulate(ctx, s.Domain.Lexicon(), sim)
		if err != nil {
			return nil, err
		}
		logs = append(logs, log)
	}
	return logs, nil
}

func (s *Subject) listeners(rankings distill.Result, o ReplayOptions) []replay.Listener {
	lex := s.Domain.Lexicon()
	all := []replay.Listener{replay.Literal(lex), replay.Pragmatic(lex)}
	if s.Released != nil {
		all = append(all, replay.Ranked(released, replay.Exact, lex, s.Released))
	}
	all = append(all, replay.Ranked(distill.Single, replay.Exact, lex, ranking.Single(lex)))
	for _, m := range rankings.Methods {
		if m.Seeded {
			all = append(all, replay.Ranked(m.Name, replay.Seeded, lex, m.Rankings()...))
		}
	}
	all = slices.DeleteFunc(all, func(l replay.Listener) bool { return !o.wants(l.Name) })
	for _, own := range s.Own {
		all = append(all, replay.Ranked(own.Name, replay.Own, lex, own.Ranking))
	}
	return all
}
