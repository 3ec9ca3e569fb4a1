package pipeline

import (
	"cmp"
	"context"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/study"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
)

// All runs every experiment of the ranking paper. It refuses at the start if the
// folder would not take one of its results. Before the slow training of a full run,
// it replays people against the listeners that need none, and calls interim.
func (r *Run) All(ctx context.Context, subjects []*catalog.Subject, repeats int, interim func() error) error {
	hosts := slices.DeleteFunc(slices.Clone(subjects), func(s *catalog.Subject) bool { return !s.HostsStudy })
	if err := cmp.Or(r.admit(subjects, catalog.Distill, catalog.Replay), r.admit(hosts, catalog.Study)); err != nil {
		return err
	}
	var jobs []catalog.Job
	for _, e := range catalog.Experiments {
		if e.InAll != nil {
			jobs = append(jobs, e.InAll(r.Conditions)...)
		}
	}
	if err := r.Do(ctx, jobs...); err != nil {
		return err
	}
	if !r.Quick {
		if err := r.replayUntrained(ctx, subjects); err != nil {
			return err
		}
		if err := interim(); err != nil {
			return err
		}
	}
	d := Distillation{Settings: catalog.DistillSettings(r.Quick), Repeats: repeats}
	for _, s := range subjects {
		rankings, err := r.distillAndReplay(ctx, s, d)
		if err == nil && s.HostsStudy {
			err = r.simulateStudy(ctx, s, rankings)
		}
		if err = cmp.Or(err, r.Folder.Save()); err != nil {
			return err
		}
	}
	return nil
}

// replayUntrained works in a run of its own, so that its parts are not shown beside those that will replace them.
func (r *Run) replayUntrained(ctx context.Context, subjects []*catalog.Subject) error {
	early := Run{Conditions: r.Conditions, Folder: r.Folder, Reporter: r.Reporter}
	for _, s := range subjects {
		if len(s.Logs) == 0 {
			continue
		}
		var listeners []listener
		for _, name := range playable(s, catalog.ListenerNames(nil), distill.Result{}) {
			l, err := resolve(ctx, r.Conditions, s, name, distill.Result{})
			if err != nil {
				return err
			}
			l.PeopleOnly = true
			listeners = append(listeners, l)
		}
		if err := early.replay(ctx, s, nil, distill.Result{}, "", listeners...); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) simulateStudy(ctx context.Context, s *catalog.Subject, rankings distill.Result) error {
	p := study.SimulationDefaults()
	made := r.Recipe(catalog.Study, s.Domain.Name(), recipe.Encode(p), s.LexiconInputs()...)
	made.Simulated = true
	var robots [2]study.Robot
	for i, name := range catalog.StudyRobots {
		l, err := resolve(ctx, r.Conditions, s, name, rankings)
		if err != nil {
			return err
		}
		robots[i], made = study.Robot{Name: name, Listener: l.ranker()}, made.With(l.inputs...)
	}
	r.Reporter.Stage("simulating the user study")
	result, err := study.Simulate(ctx, s.Domain, robots, p, r.Seed)
	if err == nil {
		r.add(catalog.Split(made, result)...)
	}
	return err
}
