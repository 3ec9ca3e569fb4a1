// Package distill turns a lexicon into global rankings, and measures how far
// each agrees with the exact listener L1. It never sees a log.
//
// A global ranking gives every program one score, whatever the examples. An
// Algorithm is one way of finding such scores. Run first builds the dataset of the
// paper's Algorithm 1, which is L1's own rankings after many sequences of
// examples. Some algorithms learn from it, and all are measured on it.
package distill

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"time"

	"pragrank/domains"
	"pragrank/internal/bounds"
	"pragrank/ranking"
	"pragrank/rsa"
)

// Settings are those of all the algorithms.
type Settings struct {
	Length int                    `json:"length"` // N of Algorithm 1
	Anneal ranking.AnnealSettings `json:"anneal"`
	Neural ranking.NeuralSettings `json:"neural"`
}

// Defaults returns the paper's sizes.
func Defaults() Settings {
	return Settings{Length: ranking.PaperLength, Anneal: ranking.DefaultAnnealing, Neural: ranking.PaperNeural}
}

// Quick returns the defaults with a token ensemble of networks.
func Quick() Settings {
	s := Defaults()
	s.Neural = ranking.NeuralSettings{Networks: 2, Epochs: 3}
	return s
}

// An Algorithm is a way of distilling a ranking.
type Algorithm struct {
	Name         string
	Seeded       bool // its ranking depends on Job.Seed
	NeedsDataset bool
	NeedsGrammar bool
	// Sensitive is set if rounding grows in it, so that other arithmetic changes its ranking as another seed does.
	Sensitive bool
	// Describe, if set, puts into words all the settings that it reads.
	Describe func(Settings) string
	// Distil sets the attempt's Scores, and its Annealing if it has one.
	Distil func(context.Context, Job) (Attempt, error)
}

// A Job is what an Algorithm works from.
type Job struct {
	Settings
	Lexicon  *rsa.Lexicon
	Grammar  domains.Grammar  // if it is needed
	Dataset  *ranking.Dataset // likewise
	Seed     uint64
	Workers  int                   // zero means all cores; only timings depend on it
	Progress func(done, total int) // may be nil
}

// Words returns the algorithm's settings in words, or "" if it has none.
func (a Algorithm) Words(s Settings) string {
	if a.Describe == nil {
		return ""
	}
	return a.Describe(s)
}

// Seeds returns how many rankings it makes when asked for so many repeats.
func (a Algorithm) Seeds(repeats int) int {
	if a.Seeded {
		return repeats
	}
	return 1
}

// Params says what to distil, and how.
type Params struct {
	Settings
	Algorithms []Algorithm
	// LeaveOut lists an algorithm that cannot run in the result's LeftOut. Without it, that is an error.
	LeaveOut bool
	// A seeded algorithm runs Repeats times, with seeds Seed, Seed+1 and so on.
	Seed    uint64
	Repeats int
	// Given rankings are not distilled, only compared with L1.
	Given    []Given
	Workers  int                                  // zero means all cores; only timings depend on it
	Progress func(method string, done, total int) // may be nil
}

// A Given is a ranking made elsewhere.
type Given struct {
	Name    string
	Ranking ranking.Ranking
}

// Run builds the dataset of Algorithm 1, distils the rankings and measures them.
func Run(ctx context.Context, domain domains.Domain, p Params) (Result, error) {
	if err := p.validate(domain.Lexicon()); err != nil {
		return Result{}, err
	}
	result := Result{Domain: domain.Name()}
	for w := range domain.Lexicon().Programs() {
		result.Programs = append(result.Programs, domain.ProgramName(w))
	}
	dataset, summary, err := buildDataset(ctx, domain.Lexicon(), p)
	if err != nil && !errors.Is(err, ranking.ErrTooLarge) {
		return Result{}, err
	}
	result.Dataset = summary
	for _, given := range p.Given {
		attempt := Attempt{}.measured(given.Ranking, dataset)
		result.Methods = append(result.Methods, Method{Name: given.Name, Runs: []Attempt{attempt}})
	}
	for _, a := range p.Algorithms {
		job, obstacle := p.job(domain, a, dataset)
		if obstacle != nil && p.LeaveOut {
			result.LeftOut = append(result.LeftOut, LeftOut{a.Name, obstacle.Error()})
			continue
		} else if obstacle != nil {
			return Result{}, cannotRun(a, domain, obstacle)
		}
		method, err := p.repeat(ctx, a, job, summary)
		if err != nil {
			return Result{}, err
		}
		result.Methods = append(result.Methods, method)
	}
	return result, nil
}

// One returns the ranking that Run would give for an algorithm's first seed,
// with its time but without measuring its agreement.
func One(ctx context.Context, domain domains.Domain, a Algorithm, p Params) (_ Attempt, err error) {
	var dataset *ranking.Dataset
	if a.NeedsDataset {
		if dataset, err = ranking.NewDataset(ctx, domain.Lexicon(), p.Length, p.Workers); err != nil {
			return Attempt{}, cannotRun(a, domain, err)
		}
	}
	job, obstacle := p.job(domain, a, dataset)
	if obstacle != nil {
		return Attempt{}, cannotRun(a, domain, obstacle)
	}
	return p.attempt(ctx, a, job, 0, 1)
}

func cannotRun(a Algorithm, domain domains.Domain, cause error) error {
	return fmt.Errorf("%s cannot run on %s: %w", a.Name, domain.Name(), cause)
}

func (p Params) validate(lex *rsa.Lexicon) error {
	for _, given := range p.Given {
		if err := given.Ranking.Check(lex); err != nil {
			return fmt.Errorf("%s: %w", given.Name, err)
		}
	}
	return cmp.Or(bounds.Check("repeats", p.Repeats, 1, 1000), p.Anneal.Validate(), p.Neural.Validate())
}

func buildDataset(ctx context.Context, lex *rsa.Lexicon, p Params) (*ranking.Dataset, *Dataset, error) {
	rsa.NewPragmatic(lex) // builds L1's tables, whose time is reported with L1's
	start := time.Now()
	dataset, err := ranking.NewDataset(ctx, lex, p.Length, p.Workers)
	if err != nil {
		return nil, nil, err
	}
	seconds := time.Since(start).Seconds()
	cycles, err := dataset.Cycles(ctx, p.Workers)
	records, entries := dataset.Size()
	return dataset, &Dataset{
		Length: p.Length, Records: records, Prefixes: len(dataset.Prefixes), Entries: entries, Seconds: seconds,
		Contradicted: cycles.Contradicted, Bound: cycles.Bound, Sampled: cycles.Sampled,
	}, err
}

// job returns what an algorithm works from, or why it cannot run. The dataset is nil if it is too large.
func (p Params) job(domain domains.Domain, a Algorithm, dataset *ranking.Dataset) (Job, error) {
	grammar, hasGrammar := domain.(domains.Grammar)
	switch {
	case a.NeedsGrammar && !hasGrammar:
		return Job{}, errors.New("its networks read a program's productions, and this lexicon has no grammar")
	case a.NeedsDataset && dataset == nil:
		return Job{}, ranking.ErrTooLarge
	}
	return Job{Settings: p.Settings, Lexicon: domain.Lexicon(), Grammar: grammar, Dataset: dataset, Workers: p.Workers}, nil
}

func (p Params) repeat(ctx context.Context, a Algorithm, job Job, summary *Dataset) (Method, error) {
	method, seeds := Method{Name: a.Name, Seeded: a.Seeded, Settings: a.Words(p.Settings)}, a.Seeds(p.Repeats)
	for i := range seeds {
		attempt, err := p.attempt(ctx, a, job, i, seeds)
		if err != nil {
			return Method{}, err
		}
		if a.NeedsDataset {
			attempt.Seconds += summary.Seconds
		}
		method.Runs = append(method.Runs, attempt.measured(attempt.Scores, job.Dataset))
	}
	return method, nil
}

// attempt distils and times the ranking of seed i of n.
func (p Params) attempt(ctx context.Context, a Algorithm, job Job, i, n int) (Attempt, error) {
	job.Seed = p.Seed + uint64(i)
	job.Lexicon = job.Lexicon.WithoutTables() // so that its time includes any that it needs
	if p.Progress != nil {
		job.Progress = func(done, total int) { p.Progress(a.Name, i*total+done, n*total) }
		job.Progress(0, 1)
	}
	runtime.GC() // so that earlier garbage is not timed, and does not stay beside this attempt's tables
	start := time.Now()
	attempt, err := a.Distil(ctx, job)
	attempt.Seconds = time.Since(start).Seconds()
	if err != nil {
		return Attempt{}, err
	}
	return attempt, attempt.Scores.Check(job.Lexicon)
}

// measured returns the attempt with r's agreement with L1, if there is a dataset.
func (a Attempt) measured(r ranking.Ranking, dataset *ranking.Dataset) Attempt {
	if dataset != nil {
		agreement := dataset.Agreement(r)
		a.Pairwise, a.Top1 = agreement.Pairwise, agreement.Top1
	}
	return a
}
