package present

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/experiments/replay"
	"pragrank/internal/recipe"
	"pragrank/internal/seed"
	"pragrank/section"
	"pragrank/stats"
)

// A log is one log's replay under one protocol, with its statistics.
type log struct {
	replay.LogResult
	domain string

	clusters stats.Clusters // as --ci says
	scores   []*score
	pairs    []pair // under the standard protocol only
}

// A score is how one listener did on a log, on average over its seeds.
type score struct {
	listener string
	kind     replay.Kind
	recipe   recipe.Recipe
	rises    []stats.Rise // of each interaction's chance of success; a step is a turn, from 0
	final    []float64    // each interaction's chance of success by its last turn
	curve    []float64    // success by each turn
	seeds    [][]float64  // each seed's own curve

	success, turns stats.Estimate // with the interval of --ci
	bootstrap      stats.Estimate // success, with the paper's interval
}

// A pair compares two listeners on the same interactions.
type pair struct {
	first, second *score
	difference    stats.Estimate // first less second
	p, holm       float64
}

// id returns the start of the names of the log's metrics.
func (l *log) id() string {
	if l.Protocol == paper {
		return "paper/" + l.domain + "/" + l.Name
	}
	return "replay/" + l.domain + "/" + l.Name
}

// score returns the named listener's score. It is nil if there is none, or no log.
func (l *log) score(listener string) *score {
	if l == nil {
		return nil
	}
	if i := slices.IndexFunc(l.scores, func(s *score) bool { return s.listener == listener }); i >= 0 {
		return l.scores[i]
	}
	return nil
}

func (l *log) analyse(ctx context.Context, o section.Options) error {
	l.clusters = l.clustersBy(o.CI)
	for i, outcome := range l.Outcomes {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.fill(l.scores[i], outcome, o)
	}
	if l.Protocol == standard && len(l.Interactions) > 0 {
		return l.compare(ctx, o)
	}
	return nil
}

func (l *log) clustersBy(ci section.CI) stats.Clusters {
	if ci == section.ByParticipant && l.participants() == 0 {
		ci = section.ByTarget
	}
	keys := make([]replay.Interaction, len(l.Interactions))
	for i, in := range l.Interactions {
		switch ci {
		case section.ByTarget:
			keys[i].Target = in.Target
		case section.ByParticipant:
			keys[i].Participant = in.Participant
		case section.ByBootstrap:
			keys[i].Target = i
		}
	}
	return stats.ClusterBy(keys)
}

func (l *log) targets() int { return l.clustersBy(section.ByTarget).Len() }

func (l *log) participants() int {
	names := map[string]bool{}
	for _, in := range l.Interactions {
		names[in.Participant] = true
	}
	delete(names, "")
	return len(names)
}

// mean returns the mean of a value for each interaction, with the interval of --ci.
func (l *log) mean(x []float64, r stats.Range, o section.Options) stats.Estimate {
	if o.CI == section.ByBootstrap {
		return o.Bootstrap(l.id()).Mean(x, r)
	}
	return l.clusters.Mean(x, r, o.Level)
}

// fill computes a score's statistics.
func (l *log) fill(s *score, outcome replay.Outcome, o section.Options) {
	n, share := len(l.Interactions), 1/float64(len(outcome.Packed))
	s.final, s.curve = make([]float64, n), make([]float64, l.Turns)
	turns := slices.Repeat([]float64{float64(o.Horizon)}, n)
	for _, run := range outcome.Packed {
		curve := make([]float64, l.Turns)
		for i := range run.Index {
			progress := run.At(i)
			before := 0.0
			for _, step := range progress {
				rise := step.Chance - before
				before = step.Chance
				curve[step.Turn-1] += rise / float64(n)
				s.rises = append(s.rises, stats.Rise{Unit: i, Step: step.Turn - 1, By: share * rise})
				turns[i] -= share * rise * float64(max(o.Horizon-step.Turn, 0))
			}
			s.final[i] = min(s.final[i]+share*before, 1)
		}
		s.seeds = append(s.seeds, floats.CumSum(curve, curve))
		floats.AddScaled(s.curve, share, curve)
	}
	s.success = l.mean(s.final, stats.Share, o)
	s.turns = l.mean(turns, stats.Range{Min: 1, Max: float64(o.Horizon)}, o)
	s.bootstrap = o.Bootstrap(l.id()).Mean(s.final, stats.Share)
}

// spread returns that of the final success over the seeds.
func (s *score) spread() stats.Spread {
	ends := make([]float64, len(s.seeds))
	for i, curve := range s.seeds {
		if len(curve) > 0 {
			ends[i] = curve[len(curve)-1]
		}
	}
	return stats.SpreadOf(ends)
}

// compare tests the chosen pairs of listeners, which are one family for Holm's method.
func (l *log) compare(ctx context.Context, o section.Options) error {
	var ps []float64
	differences := make([]float64, len(l.Interactions))
	for i, first := range l.scores {
		for j, second := range l.scores {
			if o.Against == "" && j >= i || o.Against != "" && (second.listener != o.Against || i == j) {
				continue
			}
			if err := ctx.Err(); err != nil {
				return err
			}
			floats.SubTo(differences, first.final, second.final)
			p := stats.SignFlip(l.clusters.Sums(differences), seed.Source(0, "sign flip "+l.id()))
			l.pairs = append(l.pairs, pair{first: first, second: second, difference: l.mean(differences, stats.Difference, o), p: p})
			ps = append(ps, p)
		}
	}
	for i, adjusted := range stats.Holm(ps) {
		l.pairs[i].holm = adjusted
	}
	return nil
}
