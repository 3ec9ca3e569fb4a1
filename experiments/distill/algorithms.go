package distill

import (
	"context"
	"fmt"
	"strings"

	"pragrank/ranking"
	"pragrank/rsa"
)

// Single is the theorem's ranking, which is exactly L1 at the first turn.
var Single = Algorithm{
	Name: "single",
	Distil: func(_ context.Context, j Job) (Attempt, error) {
		return Attempt{Scores: ranking.Single(j.Lexicon)}, nil
	},
}

// Anneal is the paper's Algorithm 2.
var Anneal = Algorithm{
	Name: "anneal", Seeded: true, NeedsDataset: true,
	Describe: func(s Settings) string {
		a := s.Anneal
		return fmt.Sprintf("N = %d, V = %d, t = %d, T = %d, at most %d draws", s.Length, a.Window, a.Patience, a.Threshold, a.MaxDraws)
	},
	Distil: func(ctx context.Context, j Job) (Attempt, error) {
		a, err := ranking.Anneal(ctx, j.Dataset, j.Anneal, j.Seed)
		return Attempt{Scores: a.Ranking, Annealing: &Annealing{j.Anneal.Window, a.Swaps, a.Converged}}, err
	},
}

// Neural is the ensemble of the paper's Appendix E.
var Neural = Algorithm{
	Name: "neural", Seeded: true, NeedsDataset: true, NeedsGrammar: true, Sensitive: true,
	Describe: func(s Settings) string {
		return fmt.Sprintf("N = %d, %d networks, %d epochs", s.Length, s.Neural.Networks, s.Neural.Epochs)
	},
	Distil: func(ctx context.Context, j Job) (Attempt, error) {
		run := ranking.NeuralRun{NeuralSettings: j.Neural, Seed: j.Seed, Workers: j.Workers, Progress: j.Progress}
		scores, err := ranking.Neural(ctx, j.Dataset, j.Grammar, run)
		return Attempt{Scores: scores}, err
	},
}

// Averaged is the ranking that is L1 on average.
var Averaged = Algorithm{
	Name: "averaged", Seeded: true,
	Describe: func(Settings) string { return "alike programs tied" },
	Distil: func(ctx context.Context, j Job) (Attempt, error) {
		scores, err := ranking.Averaged(ctx, j.Lexicon, j.Seed, j.Workers)
		return Attempt{Scores: scores}, err
	},
}

// Narrowest is the control, which counts and does not reason.
var Narrowest = Algorithm{
	Name: "narrowest",
	Distil: func(_ context.Context, j Job) (Attempt, error) {
		return Attempt{Scores: ranking.Narrowest(j.Lexicon)}, nil
	},
}

// Variant returns the algorithm under another name, with changed settings, and imitating the L1 that assumes a
// speaker of that sharpness. If it needs a dataset it builds its own, so it can be measured beside the others.
func (a Algorithm) Variant(name string, sharpness rsa.Sharpness, changed func(Settings) Settings) Algorithm {
	variant := a
	variant.Name, variant.NeedsDataset = name, false
	variant.Describe = func(s Settings) string {
		return strings.TrimSuffix(fmt.Sprintf("alpha = %v, %s", sharpness, a.Words(changed(s))), ", ")
	}
	variant.Distil = func(ctx context.Context, j Job) (_ Attempt, err error) {
		j.Settings, j.Lexicon = changed(j.Settings), j.Lexicon.ForSpeaker(sharpness)
		if a.NeedsDataset {
			if j.Dataset, err = ranking.NewDataset(ctx, j.Lexicon, j.Length, j.Workers); err != nil {
				return Attempt{}, fmt.Errorf("%s: %w", name, err)
			}
		}
		return a.Distil(ctx, j)
	}
	return variant
}
