package pipeline

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/harness/catalog"
	"pragrank/internal/distinct"
	"pragrank/internal/recipe"
)

// ReplayOptions narrow a replay down.
type ReplayOptions struct {
	Listeners []string   // or none for all that can run; the user's rankings always take part
	Externals []External // which always take part too
	Repeats   int        // the seeds of a seeded listener
	Prompting
}

// Replay replays the subjects' logs. It distils the seeded rankings that the folder lacks.
func (r *Run) Replay(ctx context.Context, subjects []*catalog.Subject, o ReplayOptions) error {
	if o.Protocol == replay.Paper {
		subjects = slices.DeleteFunc(slices.Clone(subjects), func(s *catalog.Subject) bool { return len(s.PaperLogs) == 0 })
		if len(subjects) == 0 {
			return errors.New("--protocol paper applies only to the human logs of animals and regex")
		}
	}
	for _, s := range subjects {
		for _, name := range o.Listeners {
			isExternal := slices.ContainsFunc(o.Externals, func(e External) bool { return e.Name == name })
			if err := available(s, name); err != nil && !isExternal {
				return err
			}
		}
	}
	seeded := slices.DeleteFunc(slices.Clone(orAll(o.Listeners)), func(name string) bool {
		row, _ := catalog.ListenerNamed(name)
		return !row.Seeded()
	})
	err := r.admit(subjects, catalog.Replay)
	if len(seeded) > 0 {
		err = cmp.Or(err, r.admit(subjects, catalog.Distill))
	}
	for i := 0; i < len(subjects) && err == nil; i++ {
		err = cmp.Or(r.replaySubject(ctx, subjects[i], seeded, o), r.Folder.Save())
	}
	return err
}

// orAll returns the names, or for none those of all the built-in listeners.
func orAll(names []string) []string {
	if len(names) == 0 {
		return catalog.ListenerNames(nil)
	}
	return names
}

func (r *Run) replaySubject(ctx context.Context, s *catalog.Subject, seeded []string, o ReplayOptions) error {
	asked, err := r.ask(ctx, s, o)
	if err != nil {
		return err
	}
	var rankings distill.Result
	if len(seeded) > 0 {
		d := Distillation{Settings: catalog.DistillSettings(r.Quick), Methods: o.Listeners, Repeats: o.Repeats}
		if rankings, err = r.reuseOrDistil(ctx, s, r.params(s, d, seeded)); err != nil {
			return err
		}
	}
	return r.replay(ctx, s, playable(s, orAll(o.Listeners), rankings), rankings, o.Protocol, asked...)
}

// playable returns those of the wanted built-in listeners that the subject has, of
// the seeded ones only those that were distilled, and then the user's own.
func playable(s *catalog.Subject, wanted []string, distilled distill.Result) (names []string) {
	for _, name := range wanted {
		row, builtIn := catalog.ListenerNamed(name)
		_, ready := distilled.Method(name)
		if builtIn && available(s, name) == nil && (ready || !row.Seeded()) {
			names = distinct.Append(names, name)
		}
	}
	for _, given := range s.Rankings {
		if given.Kind == replay.Own {
			names = append(names, given.Name)
		}
	}
	return names
}

// replay plays the named listeners, and then those that are ready.
func (r *Run) replay(
	ctx context.Context, s *catalog.Subject, names []string, rankings distill.Result, protocol replay.Protocol,
	ready ...listener,
) error {
	p, inputs := replay.Params{Timed: s.Logs, Workers: r.Workers}, map[string][]recipe.Input{}
	for _, name := range names {
		l, err := resolve(ctx, r.Conditions, s, name, rankings)
		if err != nil {
			return err
		}
		p.Listeners, inputs[name] = append(p.Listeners, l.Listener), l.inputs
	}
	for _, l := range ready {
		p.Listeners, inputs[l.Name] = append(p.Listeners, l.Listener), l.inputs
	}
	if protocol != replay.Standard {
		p.PaperLogs = s.PaperLogs
	}
	speakers := speakersFor(s)
	if protocol != replay.Paper {
		p.Logs = s.Logs
	}
	hearsSimulated := func(l replay.Listener) bool { return !l.PeopleOnly }
	if protocol != replay.Paper && slices.ContainsFunc(p.Listeners, hearsSimulated) {
		simulated, err := r.simulate(ctx, s, speakers)
		if err != nil {
			return err
		}
		p.Logs = slices.Concat(s.Logs, simulated)
	}
	p.Progress = r.Reporter.Stage("replaying " + s.Domain.Name())
	result, err := replay.RunPacked(ctx, s.Domain, p)
	if err == nil {
		made := r.Recipe(catalog.Replay, s.Domain.Name(), recipe.Encode(speakers), s.LexiconInputs()...).With(s.Files...)
		r.add(catalog.ReplayParts(made, result, s.LogNotes, inputs)...)
	}
	return err
}

// speakers is how much each simulated speaker says.
type speakers struct {
	Interactions int `json:"simulated_interactions"`
	Turns        int `json:"simulated_turns"`
}

// speakersFor gives 1,500 interactions of five examples. An interaction costs in
// proportion to the lexicon, so one of over 20 million cells gets fewer, down to 200.
func speakersFor(s *catalog.Subject) speakers {
	const most, fewest, cellsForMost = 1500, 200, 20_000_000
	lex := s.Domain.Lexicon()
	return speakers{max(fewest, min(most, most*cellsForMost/max(1, lex.Programs()*lex.Examples()))), 5}
}

// simulate returns the simulated speakers' logs, or none for a run with a user's own.
func (r *Run) simulate(ctx context.Context, s *catalog.Subject, size speakers) (logs []game.Log, err error) {
	if len(s.Logs) > 0 && s.Logs[0].Source == game.Own {
		return nil, nil
	}
	all := []game.Speaker{game.S0, game.S1, game.S1Sharp}
	sim := game.Simulation{Interactions: size.Interactions, Turns: size.Turns, Seed: r.Seed, Workers: r.Workers}
	for i, speaker := range all {
		r.Reporter.Update("simulating speakers for "+s.Domain.Name(), i, len(all))
		log, err := speaker.Simulate(ctx, s.Domain.Lexicon(), sim)
		if err != nil {
			return nil, err
		}
		logs = append(logs, log)
	}
	return logs, nil
}
