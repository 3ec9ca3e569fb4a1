// Package distill turns a lexicon into global rankings, by each method, and
// measures how far each agrees with exact L1. It never sees a log.
package distill

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"pragrank/domains"
	"pragrank/ranking"
	"pragrank/rsa"
)

// The methods' names.
const (
	Single   = "single"
	Anneal   = "anneal"
	Neural   = "neural"
	Averaged = "averaged"
)

// Methods returns the names of all the methods.
func Methods() []string { return []string{Single, Anneal, Neural, Averaged} }

// Params says what to distil, and how.
type Params struct {
	Methods []string
	Length  int // N of Algorithm 1
	Anneal  ranking.AnnealSettings
	Neural  ranking.NeuralSettings
	// A seeded method runs Repeats times, with seeds Seed, Seed+1 and so on.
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

// Defaults returns every method once, at the paper's sizes.
func Defaults() Params {
	return Params{Methods: Methods(), Length: ranking.PaperLength, Anneal: ranking.DefaultAnnealing, Neural: ranking.PaperNeural, Seed: 1, Repeats: 1}
}

// Run builds the dataset of Algorithm 1 and distils the rankings. A method that
// the domain does not allow is left out, with the reason.
func Run(ctx context.Context, domain domains.Domain, p Params) (Result, error) {
	s := still{Params: p, domain: domain, result: Result{Domain: domain.Name()}}
	for w := range domain.Lexicon().Programs() {
		s.result.Programs = append(s.result.Programs, domain.ProgramName(w))
	}
	if err := s.buildDataset(ctx); err != nil {
		return Result{}, err
	}
	for _, given := range p.Given {
		s.result.Methods = append(s.result.Methods, Method{Name: given.Name, Runs: []Attempt{s.compared(given.Ranking)}})
	}
	for _, name := range p.Methods {
		reason := Obstacle(domain, name)
		if reason == "" && usesDataset(name) && s.dataset == nil {
			reason = ranking.ErrTooLarge.Error()
		}
		if reason != "" {
			s.result.LeftOut = append(s.result.LeftOut, LeftOut{name, reason})
		} else if err := s.repeat(ctx, name); err != nil {
			return Result{}, err
		}
	}
	return s.result, nil
}

// One returns the ranking that Run would give for a method's first seed, without measuring it.
func One(ctx context.Context, domain domains.Domain, method string, p Params) (r ranking.Ranking, err error) {
	if reason := Obstacle(domain, method); reason != "" {
		return nil, fmt.Errorf("%s: %s", method, reason)
	}
	s := still{Params: p, domain: domain}
	if usesDataset(method) {
		if s.dataset, err = ranking.NewDataset(ctx, domain.Lexicon(), p.Length, p.Workers); err != nil {
			return nil, err
		}
	}
	r, _, err = s.distil(ctx, method, p.Seed, nil)
	return r, err
}

// A still holds what the methods of one run share.
type still struct {
	Params
	domain  domains.Domain
	dataset *ranking.Dataset // nil if too large
	result  Result
}

func (s *still) buildDataset(ctx context.Context) error {
	lex := s.domain.Lexicon()
	lex.FirstCosts() // builds L1's tables, whose time is reported with L1's
	start := time.Now()
	dataset, err := ranking.NewDataset(ctx, lex, s.Length, s.Workers)
	if errors.Is(err, ranking.ErrTooLarge) {
		return nil
	} else if err != nil {
		return err
	}
	seconds := time.Since(start).Seconds()
	cycles, err := dataset.Cycles(ctx, s.Workers)
	records, entries := dataset.Size()
	s.dataset, s.result.Dataset = dataset, &Dataset{
		Length: s.Length, Records: records, Prefixes: len(dataset.Prefixes), Entries: entries, Seconds: seconds,
		Contradicted: cycles.Contradicted, Bound: cycles.Bound, Sampled: cycles.Sampled,
	}
	return err
}

// Obstacle returns why a method cannot run on a domain, or "".
func Obstacle(domain domains.Domain, method string) string {
	if _, ok := domain.(domains.Grammar); method == Neural && !ok {
		return "its networks read a program's productions, and this lexicon has no grammar"
	}
	if !slices.Contains(Methods(), method) {
		return "there is no such method"
	}
	return ""
}

func usesDataset(method string) bool { return method == Anneal || method == Neural }

func (s *still) compared(r ranking.Ranking) Attempt {
	if s.dataset == nil {
		return Attempt{}
	}
	a := s.dataset.Agreement(r)
	return Attempt{Pairwise: a.Pairwise, Top1: a.Top1}
}

// repeat runs a method for each seed.
func (s *still) repeat(ctx context.Context, name string) error {
	method, repeats := Method{Name: name, Seeded: name != Single, Settings: s.settings(name)}, 1
	if method.Seeded {
		repeats = s.Repeats
	}
	for i := range repeats {
		progress := func(done, total int) {
			if s.Progress != nil {
				s.Progress(name, i*total+done, repeats*total)
			}
		}
		progress(0, 1)
		start := time.Now()
		scores, annealing, err := s.distil(ctx, name, s.Seed+uint64(i), progress)
		if err != nil {
			return err
		}
		seconds := time.Since(start).Seconds()
		if usesDataset(name) {
			seconds += s.result.Dataset.Seconds
		}
		run := s.compared(scores)
		run.Scores, run.Seconds, run.Annealing = scores, seconds, annealing
		method.Runs = append(method.Runs, run)
	}
	s.result.Methods = append(s.result.Methods, method)
	return nil
}

func (s *still) distil(ctx context.Context, method string, seed uint64, progress func(done, total int)) (ranking.Ranking, *Annealing, error) {
	switch method {
	case Anneal:
		a, err := ranking.Anneal(ctx, s.dataset, s.Anneal, seed)
		return a.Ranking, &Annealing{s.Anneal.Window, a.Swaps, a.Converged}, err
	case Neural:
		run := ranking.NeuralRun{NeuralSettings: s.Neural, Seed: seed, Workers: s.Workers, Progress: progress}
		r, err := ranking.Neural(ctx, s.dataset, s.domain.(domains.Grammar), run)
		return r, nil, err
	case Averaged:
		r, err := ranking.Averaged(ctx, s.domain.Lexicon(), seed, s.Workers)
		return r, nil, err
	}
	// On fresh tables, so that its time includes working them out.
	return ranking.Single(s.domain.Lexicon().ForSpeaker(rsa.S1)), nil, nil
}

func (p Params) settings(method string) string {
	switch method {
	case Anneal:
		return fmt.Sprintf("N = %d, V = %d, t = %d, T = %d, at most %d draws", p.Length, p.Anneal.Window, p.Anneal.Patience, p.Anneal.Threshold, p.Anneal.MaxDraws)
	case Neural:
		return fmt.Sprintf("N = %d, %d networks, %d epochs", p.Length, p.Neural.Networks, p.Neural.Epochs)
	}
	return ""
}
