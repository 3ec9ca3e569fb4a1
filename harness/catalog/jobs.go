package catalog

import (
	"context"
	"encoding/json"

	"pragrank/experiments/distill"
	"pragrank/experiments/explain"
	"pragrank/experiments/scale"
	"pragrank/experiments/stability"
	"pragrank/experiments/tags"
	"pragrank/experiments/theorem"
	"pragrank/internal/recipe"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/rsa"
)

// Conditions are what all the experiments of one command share.
type Conditions struct {
	Command string
	Seed    uint64
	Quick   bool
	Workers int // zero means all cores; no result depends on it
}

// Recipe returns the recipe of a result that is made under these conditions.
func (c Conditions) Recipe(experiment, domain string, params json.RawMessage, inputs ...recipe.Input) recipe.Recipe {
	return recipe.Recipe{
		Experiment: experiment, Domain: domain, Seed: c.Seed, Quick: c.Quick, Command: c.Command, Params: params, Inputs: inputs,
	}.Here()
}

// A Job is a run of an experiment that needs no other's result.
type Job struct {
	Recipe recipe.Recipe
	Stage  string // what to tell the user meanwhile
	Run    func(ctx context.Context, progress func(done, total int)) (Data, error)
}

// TheoremJob checks the theorem on random lexicons.
func TheoremJob(c Conditions, p theorem.Params) Job {
	p.Seed, p.Workers = c.Seed, c.Workers
	return Job{c.Recipe(Theorem, "", recipe.Encode(p)), "checking the theorem",
		func(ctx context.Context, progress func(done, total int)) (Data, error) {
			p.Progress = progress
			return theorem.Run(ctx, p)
		}}
}

// StabilityJob measures the share of orders that are stable from L1 on.
func StabilityJob(c Conditions, p stability.Params) Job {
	p.Seed, p.Workers = c.Seed, c.Workers
	return Job{c.Recipe(Stability, "", recipe.Encode(p)), "simulating stability",
		func(ctx context.Context, progress func(done, total int)) (Data, error) {
			p.Progress = progress
			return stability.Run(ctx, p)
		}}
}

// TagsJob cross-validates the prediction of Codeforces problems' tags.
func TagsJob(c Conditions, store replaydata.Store, p tags.Params) Job {
	p.Seed, p.Workers = c.Seed, c.Workers
	r := c.Recipe(Tags, "", recipe.Encode(p), pinnedInputs(tags.Files())...).With(FoldsInput(p.Folds, c.Seed))
	return Job{r, "cross-validating", func(ctx context.Context, progress func(done, total int)) (Data, error) {
		problems, err := tags.Load(ctx, store)
		if err != nil {
			return nil, err
		}
		p.Progress = progress
		return tags.Run(ctx, problems, p)
	}}
}

// IllustrationsJob works out the matrices of the paper's Figures 2 and 3.
func IllustrationsJob(c Conditions) Job {
	return Job{c.Recipe(Illustrations, "", nil), "explaining a small lexicon", func(context.Context, func(int, int)) (Data, error) {
		lex := explain.Small().Lexicon()
		ranked := ranking.NewListener(lex, ranking.Single(lex))
		return explain.Run(explain.Small(), distill.Single.Name, ranked, []rsa.Utterance{{Text: "001"}})
	}}
}

// ScaleJobs measure families of lexicons at growing sizes.
func ScaleJobs(c Conditions, families []scale.Family, p scale.Params) (jobs []Job) {
	p.Seed, p.Workers = c.Seed, c.Workers
	inputs := []recipe.Input{ScaleInput(p)}
	for _, l := range Listeners {
		if l.InScale {
			p.Candidates = append(p.Candidates, l.candidate(c))
		}
		if l.InScale && l.Seeded() {
			inputs = append(inputs, ScaleMethodInput(l.Name, l.Method.Words(distill.Defaults())))
		}
	}
	for _, family := range families {
		jobs = append(jobs, Job{c.Recipe(Scale, family.Name, recipe.Encode(p), inputs...), "growing " + family.Name,
			func(ctx context.Context, progress func(done, total int)) (Data, error) {
				p.Progress = progress
				return scale.Run(ctx, family, p)
			}})
	}
	return jobs
}

// smallScaleJobs stop at the paper's largest size.
func smallScaleJobs(c Conditions) []Job {
	p := scale.Defaults()
	p.MaxPrograms = 20_000
	if c.Quick {
		p.MaxPrograms = 2_000
	}
	return ScaleJobs(c, scale.Families(), p)
}

// candidate is for a listener that needs nothing but the lexicon.
func (l Listener) candidate(c Conditions) scale.Candidate {
	prepare := func(ctx context.Context, lex *rsa.Lexicon) (func() rsa.Listener, error) {
		if !l.Distilled() {
			return func() rsa.Listener { return l.New(lex) }, nil
		}
		attempt, err := l.Method.Distil(ctx, distill.Job{Settings: distill.Defaults(), Lexicon: lex, Seed: c.Seed, Workers: c.Workers})
		if err != nil {
			return nil, err
		}
		first := ranking.NewListener(lex, attempt.Scores)
		return func() rsa.Listener { return first.Clone() }, nil
	}
	return scale.Candidate{Name: l.Name, NoSetup: l.NoSetup, Prepare: prepare}
}
