package present

import (
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/experiments/replay"
	"pragrank/internal/recipe"
	"pragrank/section"
	"pragrank/stats"
)

// A log is one log's replay under one protocol, with its statistics.
type log struct {
	replay.LogResult
	domain string

	clusters stats.Clusters // as --ci says
	scores   []*score
	pairs    map[string][]pair // by the name of the measure; under the standard protocol only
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

// values returns a measure of each interaction, on average over the seeds.
func (l *log) values(outcome replay.Outcome, m measure) []float64 {
	values := make([]float64, len(l.Interactions))
	for _, run := range outcome.Runs {
		for i, progress := range run {
			values[i] += m.of(progress)
		}
	}
	for i := range values {
		values[i] /= float64(len(outcome.Runs))
	}
	return values
}

// fill computes a score's statistics.
func (l *log) fill(s *score, outcome replay.Outcome, o section.Options) {
	n, share := len(l.Interactions), 1/float64(len(outcome.Runs))
	s.final, s.curve = l.values(outcome, finalSuccess()), make([]float64, l.Turns)
	for _, run := range outcome.Runs {
		curve := make([]float64, l.Turns)
		for i, progress := range run {
			before := 0.0
			for _, step := range progress {
				rise := step.Chance - before
				before = step.Chance
				curve[step.Turn-1] += rise / float64(n)
				s.rises = append(s.rises, stats.Rise{Unit: i, Step: step.Turn - 1, By: share * rise})
			}
		}
		s.seeds = append(s.seeds, floats.CumSum(curve, curve))
		floats.AddScaled(s.curve, share, curve)
	}
	s.success = l.mean(s.final, stats.Share, o)
	turns := meanTurns(o.Horizon)
	s.turns = l.mean(l.values(outcome, turns), turns.Range, o)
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
