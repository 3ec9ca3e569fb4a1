package pipeline

import (
	"context"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/scale"
	"pragrank/experiments/stability"
	"pragrank/experiments/study"
	"pragrank/experiments/theorem"
	"pragrank/internal/results"
	"pragrank/ranking"
	"pragrank/rsa"
)

// All runs every experiment of the ranking paper, and a short scale. It refuses
// at the start if any of its results may not replace one in the folder.
func (r *Run) All(ctx context.Context, subjects []*Subject, repeats int) error {
	last := subjects[len(subjects)-1] // the largest regex domain, as in the paper's study
	headers := []results.Header{r.Header("theorem", ""), r.Header("stability", ""), r.studyHeader(last)}
	for _, s := range subjects {
		headers = append(headers, r.replayHeader(s), r.Header("distill", s.Domain.Name()))
	}
	if err := r.Folder.MayReplace(headers...); err != nil {
		return err
	}
	if err := r.Theorem(ctx, theorem.Defaults()); err != nil {
		return err
	}
	if err := r.Stability(ctx, stability.Defaults()); err != nil {
		return err
	}
	p := r.DistillDefaults()
	p.Repeats = repeats
	for _, s := range subjects {
		rankings, err := r.Distill(ctx, s, p)
		if err == nil {
			err = r.replay(ctx, s, rankings, ReplayOptions{})
		}
		if err == nil && s == last {
			err = r.simulateStudy(ctx, s, rankings)
		}
		if err != nil {
			return err
		}
	}
	return r.shortScale(ctx)
}

func (r *Run) studyHeader(s *Subject) results.Header {
	h := r.Header("study", s.Domain.Name(), s.lexicon())
	h.Simulated = true
	return h
}

func (r *Run) simulateStudy(ctx context.Context, s *Subject, rankings distill.Result) error {
	annealed, _ := rankings.Method(distill.Anneal)
	lex, p := s.Domain.Lexicon(), study.SimulationDefaults()
	_, err := Compute(r, r.studyHeader(s), p, func() (study.Result, error) {
		r.Reporter.Stage("simulating the user study")
		return study.Simulate(ctx, s.Domain, [2]study.Robot{
			{Name: literal, Listener: rsa.NewLiteral(lex)},
			{Name: annealed.Name, Listener: ranking.NewListener(lex, annealed.Runs[0].Scores)},
		}, p, r.Seed)
	})
	return err
}

// shortScale measures the sizes up to the paper's largest, unless the folder has a longer run.
func (r *Run) shortScale(ctx context.Context) error {
	p := scale.Defaults()
	if p.MaxPrograms = 20_000; r.Quick {
		p.MaxPrograms = 2_000
	}
	families := slices.DeleteFunc(scale.Families(), func(family scale.Family) bool {
		f, err := results.Load[scale.Result](r.Folder.Dir, "scale", family.Name)
		longer := err == nil && !r.Folder.Force && slices.ContainsFunc(f.Data.Sizes, func(s scale.Point) bool { return s.Programs > p.MaxPrograms })
		if longer {
			r.Reporter.Warn(fmt.Sprintf("%s goes to larger sizes than this run would, and stays", f.Path))
		}
		return longer
	})
	return r.Scale(ctx, families, p)
}

// Scale measures families of lexicons at growing sizes.
func (r *Run) Scale(ctx context.Context, families []scale.Family, p scale.Params) error {
	p.Seed, p.Workers = r.Seed, r.Workers
	for _, family := range families {
		_, err := Compute(r, r.Header("scale", family.Name), p, func() (scale.Result, error) {
			p.Progress = r.Reporter.Stage("growing " + family.Name)
			return scale.Run(ctx, family, p)
		})
		if err != nil {
			return err
		}
	}
	return nil
}
