package present

import (
	"cmp"
	"slices"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/section"
)

// A group is the logs of a domain that are replayed together, and the timings
// on them: the built-in logs, or the user's.
type group struct {
	section.Result[replay.Result]
	source  game.Source // of the logs that it was timed on
	second  bool        // the domain has another group, which comes first
	logs    []*log
	timings []replay.ListenerInfo
}

// sources is the order in which a domain's groups, and a group's logs, are shown.
var sources = []game.Source{game.Human, game.Own, game.Simulated}

// groupsOf returns a domain's groups, in an order that does not depend on which run came first.
func groupsOf(result section.Result[replay.Result], o section.Options) (groups []*group) {
	logs := slices.Clone(result.Data.Logs)
	slices.SortStableFunc(logs, func(a, b replay.LogResult) int {
		protocols := []replay.Protocol{standard, paper}
		return cmp.Or(slices.Index(protocols, a.Protocol)-slices.Index(protocols, b.Protocol),
			slices.Index(sources, a.Source)-slices.Index(sources, b.Source))
	})
	hasHuman := slices.ContainsFunc(logs, func(l replay.LogResult) bool { return l.Source == game.Human })
	for _, source := range sources {
		g := &group{Result: result, source: source, second: len(groups) > 0}
		for _, l := range logs {
			belongs := l.Source
			if l.Source == game.Simulated && hasHuman {
				belongs = game.Human
			}
			if belongs == source {
				g.logs = append(g.logs, g.newLog(l, o))
			}
		}
		g.timings = slices.DeleteFunc(slices.Clone(result.Data.Listeners), func(info replay.ListenerInfo) bool { return info.TimedOn != source })
		slices.SortStableFunc(g.timings, func(a, b replay.ListenerInfo) int { return o.Order(a.Name, b.Name) })
		if len(g.logs) > 0 {
			groups = append(groups, g)
		}
	}
	return groups
}

func (g *group) newLog(result replay.LogResult, o section.Options) *log {
	l := &log{LogResult: result, domain: g.Domain}
	l.Outcomes = slices.Clone(l.Outcomes)
	slices.SortStableFunc(l.Outcomes, func(a, b replay.Outcome) int { return o.Order(a.Listener, b.Listener) })
	for _, outcome := range l.Outcomes {
		s := &score{listener: outcome.Listener, kind: replay.Own, runs: outcome.Packed, recipe: g.Recipe(l.Part(outcome.Listener, 0))}
		s.answers = outcome.Answers
		for _, info := range g.Data.Listeners {
			if info.Name == s.listener {
				s.kind = info.Kind
			}
		}
		l.scores = append(l.scores, s)
	}
	taken := slices.ContainsFunc(g.Data.Logs, func(other replay.LogResult) bool { return other.Source != game.Own && other.Name == l.Name })
	if l.Source == game.Own && taken {
		l.Name += " (yours)"
	}
	return l
}

// title tells a domain's second group from its first.
func (g *group) title() string {
	switch {
	case !g.second:
		return g.Domain
	case g.source == game.Own:
		return g.Domain + " (your log)"
	}
	return g.Domain + " (simulated)"
}

// timing returns the named listener's, and whether there is one.
func (g *group) timing(listener string) (replay.ListenerInfo, bool) {
	if i := slices.IndexFunc(g.timings, func(info replay.ListenerInfo) bool { return info.Name == listener }); i >= 0 {
		return g.timings[i], true
	}
	return replay.ListenerInfo{}, false
}

func (g *group) timingRecipes() (recipes []recipe.Recipe) {
	for _, info := range g.timings {
		recipes = append(recipes, g.Recipe(info.Part()))
	}
	return recipes
}
