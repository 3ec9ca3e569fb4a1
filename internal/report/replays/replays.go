// Package replays reports the replay experiment: success with its intervals,
// paired comparisons, time per turn, and the paper's claims about them.
package replays

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/parallel"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/stats"
)

const notReplayed = "The human logs were not replayed: every speaker here is simulated, and says nothing of people. " +
	"To replay them, run `reproduce data fetch` with a network, or name a folder that has them with --data."

const (
	standard = replay.Standard
	paper    = replay.Paper
)

// A study is every domain's replays.
type study struct {
	section.Options
	domains []domain
	logs    []*log // of all the domains
}

type domain struct {
	results.File[replay.Result]
	logs []*log
}

// Build is the section.Builder of the replays.
func Build(ctx context.Context, run *section.Run, s *section.Section) error {
	st, err := analyse(ctx, run)
	if err != nil {
		return err
	}
	if st.Against != "" && len(st.logs) > 0 && !slices.ContainsFunc(st.logs, func(l *log) bool { return l.score(st.Against) != nil }) {
		return fmt.Errorf("--against: no stored replay has a listener %q; the results are saved, and `reproduce report` shows them", st.Against)
	}
	distilled, err := section.Load[distill.Result](run, "distill")
	if err != nil {
		return err
	}
	people, simulated := st.spokenBy(game.Human, game.Own), st.spokenBy(game.Simulated)
	if !slices.ContainsFunc(st.logs, func(l *log) bool { return l.Source != game.Simulated }) &&
		slices.ContainsFunc(simulated, func(l *log) bool { return l.domain != "custom" }) {
		s.Reminder = notReplayed
	}

	// Where there are people's logs, the simulated ones take second place.
	peopleShown, simulatedShown := section.Printed, section.Filed
	if len(st.spokenBy(game.Own)) > 0 {
		peopleShown = section.Digest
	}
	if len(people) == 0 {
		simulatedShown = section.Digest
	}
	s.AddTable(section.Digest, st.paperTable())
	s.AddTable(peopleShown, st.successTable(people))
	s.AddTable(simulatedShown, ofSimulated(st.successTable(simulated)))
	s.AddTable(section.Digest, st.listenerTable(distilled))
	s.AddTable(section.Printed, st.seedTable())
	s.AddTable(section.Printed, st.comparisonTable(people))
	s.AddTable(simulatedShown&section.Printed, ofSimulated(st.comparisonTable(simulated)))
	s.AddTable(section.Filed, st.timeTable())
	s.AddTable(section.Filed, st.logTable())
	for _, d := range st.domains {
		st.measure(d, s.Measure(d.Header))
	}
	s.Figures, s.Claims = st.figures(), st.claims()
	return nil
}

func analyse(ctx context.Context, run *section.Run) (study, error) {
	files, err := section.Load[replay.Result](run, "replay")
	if err != nil {
		return study{}, err
	}
	st := study{Options: run.Options}
	for _, f := range files {
		d := domain{File: f}
		for _, result := range f.Data.Logs {
			if err := validate(result); err != nil {
				return study{}, f.Damaged(fmt.Errorf("log %q: %w", result.Name, err))
			}
			d.logs = append(d.logs, &log{LogResult: result, domain: f.Domain, infos: f.Data.Listeners})
		}
		if len(d.logs) == 0 {
			return study{}, f.Damaged(errors.New("it has no log"))
		}
		st.domains, st.logs = append(st.domains, d), append(st.logs, d.logs...)
	}
	return st, parallel.For(ctx, run.Workers, len(st.logs), func(i int) error { return st.logs[i].analyse(ctx, run.Options) })
}

// validate checks what the statistics rely on.
func validate(l replay.LogResult) error {
	longest := 0
	for _, in := range l.Interactions {
		longest = max(longest, in.Turns)
	}
	if l.Turns != longest {
		return errors.New("its length is not that of its longest interaction")
	}
	impossible := func(p game.Progress) bool {
		return slices.ContainsFunc(p, func(s game.Step) bool { return s.Turn < 1 || s.Turn > longest || s.Chance < 0 || s.Chance > 1 })
	}
	for _, outcome := range l.Outcomes {
		if len(outcome.Runs) == 0 || slices.ContainsFunc(outcome.Runs, func(run []game.Progress) bool {
			return len(run) != len(l.Interactions) || slices.ContainsFunc(run, impossible)
		}) {
			return fmt.Errorf("the outcomes of %q do not fit its interactions", outcome.Listener)
		}
	}
	return nil
}

// spokenBy returns the logs of these speakers under the standard protocol.
func (st study) spokenBy(sources ...game.Source) []*log {
	return selected(st.logs, standard, sources...)
}

func selected(logs []*log, protocol replay.Protocol, sources ...game.Source) []*log {
	return slices.DeleteFunc(slices.Clone(logs), func(l *log) bool {
		return l.Protocol != protocol || !slices.Contains(sources, l.Source)
	})
}

// human returns a log of the published studies, or nil. A user's log may have the same name.
func (st study) human(domain, name string, protocol replay.Protocol) *log {
	for _, l := range selected(st.logs, protocol, game.Human) {
		if l.domain == domain && l.Name == name {
			return l
		}
	}
	return nil
}

// domain returns the named domain, or nil.
func (st study) domain(name string) *domain {
	for i, d := range st.domains {
		if d.Domain == name {
			return &st.domains[i]
		}
	}
	return nil
}

// turnTime returns the median over rounds of a listener's mean time for a turn.
func (st study) turnTime(info replay.ListenerInfo) stats.Estimate {
	return stats.Median(info.Timing.Turn, st.Level)
}
