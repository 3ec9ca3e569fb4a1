package replays

import (
	"fmt"
	"math"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
)

var gates = map[replay.Kind]results.Gate{replay.Exact: results.Exact, replay.Seeded: results.Trained, replay.Own: results.Own}

func (st study) measure(d domain, m *section.Measured) {
	m.Setup["speakers"] = "people"
	if d.Simulated {
		m.Setup["speakers"] = "simulated only"
	}
	for _, l := range d.logs {
		// A simulated log follows from the seed and the speaker's code, which are under test.
		size := fmt.Sprintf("%d interactions", len(l.Interactions))
		if l.Source != game.Simulated {
			size += fmt.Sprintf(", checksum %.12s", l.Checksum)
		}
		m.Setup[fmt.Sprintf("log %s (%s protocol)", l.Name, l.Protocol)] = size
		for _, s := range l.scores {
			m.Add(l.metrics(s)...)
		}
	}
	for _, info := range d.Data.Listeners {
		prefix := "replay/" + d.Domain + "/" + info.Name
		m.Add(results.Metric{Name: prefix + "/turn-seconds", Estimate: st.turnTime(info), Unit: results.Seconds, Gate: results.Ungated},
			results.Timed(prefix+"/setup-seconds", info.Timing.Setup))
	}
}

func (l *log) metrics(s *score) []results.Metric {
	prefix := l.id() + "/" + s.listener
	success := results.Metric{Name: prefix + "/success", Estimate: s.success, Unit: results.Share, Gate: gates[s.kind], ByTurn: s.curve}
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
	metrics := []results.Metric{success, {Name: prefix + "/mean-turns", Estimate: s.turns, Unit: results.Number, Gate: results.Ungated}}
	if spread := s.spread(); spread.N > 1 {
		sd := results.Plain(prefix+"/seed-sd", spread.SD, results.Number, results.Ungated)
		sd.N = spread.N
		metrics = append(metrics, sd)
	}
	return metrics
}
