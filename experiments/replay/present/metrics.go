package present

import (
	"fmt"
	"math"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/section"
)

var gates = map[replay.Kind]section.Gate{replay.Exact: section.Fixed, replay.Seeded: section.Trained, replay.Own: section.Own}

func (r replays) measure(g *group, into *section.Section) {
	speakers := section.People
	if g.source == game.Simulated {
		speakers = section.SimulatedOnly
	}
	for _, l := range g.logs {
		// A simulated log follows from the seed and the speaker's code, which are under test.
		size := fmt.Sprintf("%d interactions", len(l.Interactions))
		if l.Source != game.Simulated {
			size += fmt.Sprintf(", checksum %.12s", l.Checksum)
		}
		setup := section.Setup{section.Speakers: speakers, fmt.Sprintf("log %s (%s protocol)", l.Name, l.Protocol): size}
		for _, s := range l.scores {
			into.Measure(s.recipe, setup, l.metrics(s)...)
		}
	}
	prefix := "replay/" + g.Domain + "/"
	if g.second {
		prefix += string(g.source) + "/"
	}
	for _, info := range g.timings {
		into.Measure(g.Recipe(info.Part()), section.Setup{section.Speakers: speakers},
			section.Metric{Name: prefix + info.Name + "/turn-seconds", Estimate: r.turnTime(info), Unit: section.Seconds, Gate: section.Ungated},
			section.Timed(prefix+info.Name+"/setup-seconds", info.Timing.Setup))
	}
}

func (l *log) metrics(s *score) []section.Metric {
	prefix := l.id() + "/" + s.listener
	success := section.Metric{Name: prefix + "/success", Estimate: s.success, Unit: section.Share, Gate: gates[s.kind], ByTurn: s.curve}
	if s.kind == replay.Seeded {
		success.Seeds = s.seeds
	}
	if l.Source == game.Simulated {
		// No share with mean p varies more than a coin that lands with chance p.
		n := float64(len(l.Interactions))
		for _, p := range s.curve {
			success.Noise = max(success.Noise, math.Sqrt((p*(1-p)+1/n)/n))
		}
	}
	// Mean turns depends on the report's horizon, so the gate takes it from the curve.
	turns := section.Metric{Name: prefix + "/" + section.MeanTurns, Estimate: s.turns, Unit: section.Number}
	turns.Gate = section.Ungated
	metrics := []section.Metric{success, turns}
	if s.answers != nil {
		outside := section.Plain(prefix+"/outside", float64(s.answers.Outside), section.Number, section.Ungated)
		outside.N = s.answers.Count
		metrics = append(metrics, outside)
	}
	if spread := s.spread(); spread.N > 1 {
		sd := section.Plain(prefix+"/seed-sd", spread.SD, section.Number, section.Ungated)
		sd.N = spread.N
		metrics = append(metrics, sd)
	}
	return metrics
}
