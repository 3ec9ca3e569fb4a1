package pipeline

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
)

// A Distillation says which rankings to distil.
type Distillation struct {
	distill.Settings
	// Methods are those asked for by name, which must be able to run. With none,
	// all are distilled that can be.
	Methods []string
	Repeats int
}

// Distill distils rankings afresh, and replays the subjects' logs to show how good they are.
func (r *Run) Distill(ctx context.Context, subjects []*catalog.Subject, d Distillation) error {
	if err := r.admit(subjects, catalog.Distill, catalog.Replay); err != nil {
		return err
	}
	for _, s := range subjects {
		_, err := r.distillAndReplay(ctx, s, d)
		if err = cmp.Or(err, r.Folder.Save()); err != nil {
			return err
		}
	}
	return nil
}

func (r *Run) distillAndReplay(ctx context.Context, s *catalog.Subject, d Distillation) (distill.Result, error) {
	methods := d.Methods
	if len(methods) == 0 {
		methods = catalog.ListenerNames(catalog.Listener.Distilled)
	}
	rankings, err := r.distil(ctx, s, r.params(s, d, methods))
	if err != nil {
		return distill.Result{}, err
	}
	return rankings, r.replay(ctx, s, playable(s, append(catalog.ListenerNames(nil), methods...), rankings), rankings, "")
}

func (r *Run) params(s *catalog.Subject, d Distillation, methods []string) distill.Params {
	p := distill.Params{
		Settings: d.Settings, Algorithms: catalog.Methods(methods), LeaveOut: len(d.Methods) == 0,
		Seed: r.Seed, Repeats: d.Repeats, Workers: r.Workers,
	}
	for _, given := range s.Rankings {
		p.Given = append(p.Given, distill.Given{Name: given.Name, Ranking: given.Ranking})
	}
	return p
}

// distillRecipes returns the recipes of the parts that distilling makes: the dataset's
// under "", and each ranking's, one for each seed, under its name.
func distillRecipes(c catalog.Conditions, s *catalog.Subject, p distill.Params) map[string][]recipe.Recipe {
	base := c.Recipe(catalog.Distill, s.Domain.Name(), recipe.Encode(p.Settings), s.LexiconInputs()...).With(catalog.DatasetInput(p.Length))
	recipes := map[string][]recipe.Recipe{}
	add := func(name, part string, inputs ...recipe.Input) {
		r := base.With(inputs...)
		r.Part = part
		recipes[name] = append(recipes[name], r)
	}
	add("", distill.DatasetPart)
	for _, given := range s.Rankings {
		add(given.Name, distill.Part(given.Name, 0), given.Input())
	}
	for _, a := range p.Algorithms {
		for seed := range a.Seeds(p.Repeats) {
			add(a.Name, distill.Part(a.Name, seed), catalog.DistilledInput(base, a, a.Words(p.Settings)))
		}
	}
	return recipes
}

// distil computes all that p asks for.
func (r *Run) distil(ctx context.Context, s *catalog.Subject, p distill.Params) (distill.Result, error) {
	name := s.Domain.Name()
	p.Progress = func(method string, done, total int) {
		r.Reporter.Update("distilling "+method+" for "+name, done, total)
	}
	r.Reporter.Stage("running Algorithm 1 for " + name)
	result, err := distill.Run(ctx, s.Domain, p)
	if err != nil {
		return distill.Result{}, err
	}
	for _, left := range result.LeftOut {
		r.Reporter.Warn(fmt.Sprintf("%s is left out for %s: %s", left.Method, name, left.Reason))
	}
	for _, m := range result.Methods {
		if slices.ContainsFunc(m.Runs, func(a distill.Attempt) bool { return a.Annealing != nil && !a.Annealing.Converged }) {
			r.Reporter.Warn(fmt.Sprintf("%s reached --max-draws for %s before it converged", m.Name, name))
		}
	}
	byPart := map[string]recipe.Recipe{}
	for _, recipes := range distillRecipes(r.Conditions, s, p) {
		for _, each := range recipes {
			byPart[each.Part] = each
		}
	}
	var parts []catalog.Part
	for part, data := range result.Parts {
		parts = append(parts, catalog.Part{Recipe: byPart[part], Data: data})
	}
	r.add(parts...)
	return result, nil
}

// reuseOrDistil takes from the folder what an equal recipe made, and computes the rest.
func (r *Run) reuseOrDistil(ctx context.Context, s *catalog.Subject, p distill.Params) (distill.Result, error) {
	recipes := distillRecipes(r.Conditions, s, p)
	var pieces []distill.Result
	reuse := func(name string) bool {
		var found []catalog.Part
		for _, wanted := range recipes[name] {
			part, ok := r.Folder.Find(wanted)
			if !ok || len(part.Data.(distill.Result).LeftOut) > 0 && !p.LeaveOut {
				return false
			}
			part.Inputs = wanted.Inputs // with this run's notes on them
			found = append(found, part)
		}
		for _, part := range found {
			r.Parts, pieces = append(r.Parts, part), append(pieces, part.Data.(distill.Result))
		}
		return true
	}
	p.Given = slices.DeleteFunc(p.Given, func(g distill.Given) bool { return reuse(g.Name) })
	p.Algorithms = slices.DeleteFunc(p.Algorithms, func(a distill.Algorithm) bool { return reuse(a.Name) })
	if len(p.Given)+len(p.Algorithms) > 0 || !reuse("") {
		fresh, err := r.distil(ctx, s, p)
		if err != nil {
			return distill.Result{}, err
		}
		pieces = append(pieces, fresh)
	}
	return distill.Join(pieces), nil
}
