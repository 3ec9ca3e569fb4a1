// Package present makes the tables, metrics, figures and claims of replays:
// success with its intervals, paired comparisons, and time per turn.
package present

import (
	"context"
	"fmt"
	"slices"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/parallel"
	"pragrank/internal/recipe"
	"pragrank/section"
	"pragrank/stats"
)

const notReplayed = "The human logs were not replayed: every speaker here is simulated, and says nothing of people. " +
	"To replay them, run `reproduce data fetch` with a network, or name a folder that has them with --data."

const (
	standard = replay.Standard
	paper    = replay.Paper
)

// replays is every domain's replays, with their statistics.
type replays struct {
	section.Options
	groups []*group
	logs   []*log // of all the groups
}

// Section presents each domain's result.
func Section(ctx context.Context, results []section.Result[replay.Result], o section.Options) (s section.Section, err error) {
	r := replays{Options: o}
	for _, result := range results {
		for _, g := range groupsOf(result, o) {
			r.groups, r.logs = append(r.groups, g), append(r.logs, g.logs...)
		}
	}
	if err := parallel.For(ctx, o.Workers, len(r.logs), func(i int) error { return r.logs[i].analyse(ctx, o) }); err != nil {
		return s, err
	}
	if o.Against != "" && len(r.logs) > 0 && !slices.ContainsFunc(r.logs, func(l *log) bool { return l.score(o.Against) != nil }) {
		return s, fmt.Errorf("--against: the listener %q was not replayed; `reproduce report` shows the stored results", o.Against)
	}
	if !slices.ContainsFunc(r.logs, func(l *log) bool { return l.Source != game.Simulated }) &&
		slices.ContainsFunc(r.logs, func(l *log) bool { return l.domain != custom.Name }) {
		s.Reminder = notReplayed
	}
	controls := r.controls()
	r.addYours(&s)
	r.addTables(&s, controls)
	for _, g := range r.groups {
		r.measure(g, &s)
	}
	s.Figures, s.Claims = r.figures(), r.claims()
	s.Findings = append(s.Findings, r.findings(s.Claims, controls)...)
	r.placeFigures(&s)
	return s, nil
}

func (r replays) addTables(s *section.Section, controls []control) {
	people, simulated := r.spokenBy(game.Human, game.Own), r.spokenBy(game.Simulated)
	// Where there are people's logs, the simulated ones take second place.
	peopleShown, simulatedShown := section.ByCommand, section.Nowhere
	if len(r.spokenBy(game.Own)) > 0 {
		peopleShown = section.Everywhere
	}
	if len(people) == 0 {
		simulatedShown = section.Everywhere
	}
	// The tables of all the logs go with the people's, or else with whatever logs there are.
	ofPeople, ofAll := additions, additions
	if len(r.spokenBy(game.Human)) == 0 {
		ofPeople, ofAll = section.Yours, section.Yours
	}
	if len(people) == 0 {
		ofAll = simulations
	}
	published := slices.Concat(r.spokenBy(game.Human), selected(r.logs, paper, game.Human))
	s.AddTable(section.Everywhere, r.paperTable(), recipesOf(published, hasPrintedValue)...)
	s.AddTableTo(ofPeople, peopleShown, r.successTable(people), recipesOf(people, nil)...)
	s.AddTableTo(ofPeople, section.Nowhere, r.earlyTable(people), recipesOf(people, nil)...)
	s.AddTableTo(simulations, simulatedShown, ofSimulated(r.successTable(simulated)), recipesOf(simulated, nil)...)
	s.AddTableTo(ofAll, section.Everywhere, r.listenerTable())
	control, controlled := r.controlTable(controls)
	s.AddTableTo(additions, section.Everywhere, control, controlled...)
	s.AddTableTo(ofAll, section.ByCommand, r.seedTable())
	for _, m := range comparedBy(r.Options) {
		s.AddTableTo(ofPeople, section.ByCommand, r.comparisonTable(people, m), recipesOf(people, nil)...)
		t := ofSimulated(r.comparisonTable(simulated, m))
		s.AddTableTo(simulations, simulatedShown&section.ByCommand, t, recipesOf(simulated, nil)...)
	}
	s.AddTableTo(speed, section.Nowhere, r.timeTable())
	s.AddTableTo(ofAll, section.Nowhere, r.logTable())
}

// recipesOf returns those of the logs' scores, or if pick is not nil of the scores that it picks.
func recipesOf(logs []*log, pick func(*log, *score) bool) (recipes []recipe.Recipe) {
	for _, l := range logs {
		for _, s := range l.scores {
			if pick == nil || pick(l, s) {
				recipes = append(recipes, s.recipe)
			}
		}
	}
	return recipes
}

// spokenBy returns the logs of these speakers under the standard protocol.
func (r replays) spokenBy(sources ...game.Source) []*log {
	return selected(r.logs, standard, sources...)
}

func selected(logs []*log, protocol replay.Protocol, sources ...game.Source) []*log {
	return slices.DeleteFunc(slices.Clone(logs), func(l *log) bool {
		return l.Protocol != protocol || !slices.Contains(sources, l.Source)
	})
}

// human returns a log of the published studies, or nil. A user's log may have the same name.
func (r replays) human(domain, name string, protocol replay.Protocol) *log {
	for _, l := range selected(r.logs, protocol, game.Human) {
		if l.domain == domain && l.Name == name {
			return l
		}
	}
	return nil
}

// group returns a domain's first group, which has the human logs if any has, or nil.
func (r replays) group(domain string) *group {
	if i := slices.IndexFunc(r.groups, func(g *group) bool { return g.Domain == domain }); i >= 0 {
		return r.groups[i]
	}
	return nil
}

// turnTime returns the median over rounds of a listener's mean time for a turn.
func (r replays) turnTime(info replay.ListenerInfo) stats.Estimate {
	return stats.MedianAndRange(info.Timing.Turn)
}
