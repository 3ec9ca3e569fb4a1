package distill

import (
	"context"
	"fmt"

	"pragrank/ranking"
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
	Name: "neural", Seeded: true, NeedsDataset: true, NeedsGrammar: true,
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
	Describe: func(Settings) string { return "α = 1, alike programs tied" },
	Distil: func(ctx context.Context, j Job) (Attempt, error) {
		scores, err := ranking.Averaged(ctx, j.Lexicon, j.Seed, j.Workers)
		return Attempt{Scores: scores}, err
	},
}
