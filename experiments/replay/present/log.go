package present

import (
	"context"
	"iter"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/experiments/replay"
	"pragrank/game"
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
	tests    map[string]int    // likewise, how many of those pairs Holm's method counts
}

// A score is how one listener did on a log, on average over its seeds.
type score struct {
	listener string
	kind     replay.Kind
	recipe   recipe.Recipe
	answers  *replay.Answers                // of an external listener
	runs     []replay.Column[game.Progress] // one for each seed
	curve    []float64                      // success by each turn
	seeds    [][]float64                    // each seed's own curve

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

// bootstrap has the same draws under both protocols, so that equal outcomes get one interval wherever they show.
func (l *log) bootstrap(o section.Options) stats.Bootstrap {
	return o.Bootstrap("replay/" + l.domain + "/" + l.Name)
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
	for _, s := range l.scores {
		if err := ctx.Err(); err != nil {
			return err
		}
		l.fill(s, o)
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
		return l.bootstrap(o).Mean(x, r)
	}
	return l.clusters.Mean(x, r, o.Level)
}

// values returns a measure of each interaction, on average over the seeds. Callers
// do not keep them, as there may be a million for each of many listeners.
func (s *score) values(m measure) []float64 {
	values := make([]float64, len(s.runs[0].Index))
	for _, run := range s.runs {
		distinct := make([]float64, len(run.Values))
		for i, progress := range run.Values {
			distinct[i] = m.of(progress)
		}
		for i, place := range run.Index {
			values[i] += distinct[place]
		}
	}
	for i := range values {
		values[i] /= float64(len(s.runs))
	}
	return values
}

// final returns each interaction's chance of success by its last turn.
func (s *score) final() []float64 { return s.values(finalSuccess()) }

// risesOf yields each rise in an interaction's chance of success. A step is a turn, from 0.
func risesOf(run replay.Column[game.Progress]) iter.Seq[stats.Rise] {
	return func(yield func(stats.Rise) bool) {
		for i := range run.Index {
			before := 0.0
			for _, step := range run.At(i) {
				if !yield(stats.Rise{Unit: i, Step: step.Turn - 1, By: step.Chance - before}) {
					return
				}
				before = step.Chance
			}
		}
	}
}

// fill computes a score's statistics.
func (l *log) fill(s *score, o section.Options) {
	s.curve = make([]float64, l.Turns)
	for _, run := range s.runs {
		curve := make([]float64, l.Turns)
		for rise := range risesOf(run) {
			curve[rise.Step] += rise.By / float64(len(l.Interactions))
		}
		s.seeds = append(s.seeds, floats.CumSum(curve, curve))
		floats.AddScaled(s.curve, 1/float64(len(s.runs)), curve)
	}
	final, turns := s.final(), meanTurns(o.Horizon)
	s.success = l.mean(final, stats.Share, o)
	s.turns = l.mean(s.values(turns), turns.Range, o)
	s.bootstrap = l.bootstrap(o).Mean(final, stats.Share)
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
