package pipeline

import (
	"context"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/internal/results"
	"pragrank/ranking"
)

// DistillDefaults returns the paper's sizes, or a token ensemble for a quick run.
func (r *Run) DistillDefaults() distill.Params {
	p := distill.Defaults()
	if r.Quick {
		p.Neural = ranking.NeuralSettings{Networks: 2, Epochs: 3}
	}
	return p
}

// distillParams is what a distill result's methods have in common; each has its own settings.
type distillParams struct {
	Length int `json:"length"`
}

// storedRankings is a folder's distill result for a subject, and how it relates to this run.
type storedRankings struct {
	distill.Result
	// alike says that this build made it from the same lexicon, seed and sizes.
	alike bool
	// precious says that it is not alike, but is a full result for the same lexicon.
	precious bool
}

func (r *Run) storedRankings(s *Subject) storedRankings {
	f, err := results.Load[distill.Result](r.Folder.Dir, "distill", s.Domain.Name())
	if err != nil || !slices.Contains(f.Inputs, s.lexicon()) {
		return storedRankings{} // there is none to use; MayReplace says whether it can be replaced
	}
	alike := f.Build == results.Build() && f.Seed == r.Seed && f.Quick == r.Quick
	return storedRankings{f.Data, alike, !alike && !f.Quick}
}

// Distill distils rankings and saves them, beside those of other methods that
// an earlier run like this one left in the folder.
func (r *Run) Distill(ctx context.Context, s *Subject, p distill.Params) (distill.Result, error) {
	return Compute(r, r.Header("distill", s.Domain.Name(), s.lexicon()), distillParams{p.Length}, func() (distill.Result, error) {
		fresh, err := r.distil(ctx, s, p)
		if stored := r.storedRankings(s); stored.alike && err == nil {
			fresh = fresh.With(stored.Result)
		}
		return fresh, err
	})
}

func (r *Run) distil(ctx context.Context, s *Subject, p distill.Params) (distill.Result, error) {
	name := s.Domain.Name()
	p.Seed, p.Workers, p.Given = r.Seed, r.Workers, s.Own
	if s.Released != nil {
		p.Given = append([]distill.Given{{Name: released, Ranking: s.Released}}, s.Own...)
	}
	p.Progress = func(method string, done, total int) {
		r.Reporter.Update("distilling "+method+" for "+name, done, total)
	}
	r.Reporter.Stage("running Algorithm 1 for " + name)
	result, err := distill.Run(ctx, s.Domain, p)
	for _, left := range result.LeftOut {
		r.Reporter.Warn(fmt.Sprintf("%s is left out for %s: %s", left.Method, name, left.Reason))
	}
	for _, m := range result.Methods {
		if slices.ContainsFunc(m.Runs, func(a distill.Attempt) bool { return a.Annealing != nil && !a.Annealing.Converged }) {
			r.Reporter.Warn(fmt.Sprintf("%s reached --max-draws for %s before it converged", m.Name, name))
		}
	}
	return result, err
}

// rankingsFor returns a result that has the wanted methods, with at least so
// many seeds each. It distils only what the folder lacks, and saves that unless
// it would replace the full result of another seed or build.
func (r *Run) rankingsFor(ctx context.Context, s *Subject, methods []string, repeats int) (distill.Result, error) {
	stored, p := r.storedRankings(s), r.DistillDefaults()
	p.Methods, p.Repeats = slices.Clone(methods), repeats
	if stored.alike {
		p.Methods = slices.DeleteFunc(p.Methods, func(name string) bool { return stored.Covers(name, repeats) })
		if stored.Dataset != nil {
			p.Length = stored.Dataset.Length
		}
	}
	switch {
	case len(p.Methods) == 0 && stored.alike:
		return stored.Result, nil
	case len(p.Methods) == 0:
		return distill.Result{}, nil
	case stored.precious:
		r.Reporter.Warn(fmt.Sprintf("the rankings for %s in %s come from another seed, size or build; they stay, and new ones are used for this replay only", s.Domain.Name(), r.Folder.Dir))
		return r.distil(ctx, s, p)
	}
	return r.Distill(ctx, s, p)
}
