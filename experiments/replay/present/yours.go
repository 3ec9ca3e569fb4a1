package present

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// maxOwnFindings is the most that open the page. The table has them all.
const maxOwnFindings = 6

// yours returns the listeners that a user asks about: their own, or else L1 if the log or lexicon is theirs.
func (l *log) yours() []*score {
	own := slices.DeleteFunc(slices.Clone(l.scores), func(s *score) bool { return s.kind != replay.Own })
	if len(own) > 0 || l.Source != game.Own && l.domain != custom.Name {
		return own
	}
	if s := l.score(pragmatic); s != nil {
		return []*score{s}
	}
	return l.scores[:min(1, len(l.scores))]
}

// yourLogs returns the logs with such a listener. Simulated ones count only where there are no people.
func (r replays) yourLogs() (logs []*log) {
	for _, g := range r.groups {
		logs = append(logs, selected(g.logs, standard, g.source)...)
	}
	return slices.DeleteFunc(logs, func(l *log) bool { return len(l.yours()) == 0 || len(l.Interactions) == 0 })
}

// against returns the tested pairs that have the listener, each turned so that it is first.
func (l *log) against(s *score, m measure) (pairs []pair) {
	for _, p := range l.pairs[m.name] {
		if d := p.difference; p.second == s {
			p.first, p.second = s, p.first
			p.difference = stats.Estimate{Value: 0 - d.Value, Lo: -d.Hi, Hi: -d.Lo, N: d.N}
		}
		if p.first == s {
			pairs = append(pairs, p)
		}
	}
	return pairs
}

func (r replays) addYours(s *section.Section) {
	logs, alpha := r.yourLogs(), 1-r.Level
	t := table.Table{
		Name: "yours", Title: "Against each other listener on the same interactions, standard protocol",
		Columns: []string{"domain", "log", "listener", "against", "success", "finding", "extra turns"},
		Notes: []string{"success is the difference in points, and extra turns that in mean turns. " + r.intervalNote() +
			" The finding allows for the number of tests, as in the table of all pairs; the intervals do not."},
	}
	for _, l := range logs {
		if l.Source == game.Simulated {
			t.Caveat = simulatedCaveat
		}
		for _, own := range l.yours() {
			turns := l.against(own, meanTurns(r.Horizon))
			for i, p := range l.against(own, finalSuccess()) {
				finding := strings.Replace(p.finding(finalSuccess(), alpha), undetected, "cannot tell", 1)
				t.Add(table.Text(l.domain), table.Text(l.Name), table.Text(own.listener), table.Text(p.second.listener),
					table.PointsInterval(p.difference), table.Text(finding), table.DecimalInterval(turns[i].difference, 2))
			}
			if len(s.Findings) < maxOwnFindings {
				s.Findings = append(s.Findings, r.ownFinding(l, own))
			}
		}
	}
	s.AddTableTo(section.Yours, section.Nowhere, t, recipesOf(logs, nil)...)
}

// ownFinding says in words how a listener did against the others.
func (r replays) ownFinding(l *log, own *score) section.Finding {
	where, speakers := l.domain+" "+l.Name, ""
	if l.domain == custom.Name {
		where = "the log " + l.Name
	}
	if l.Source == game.Simulated {
		speakers = "simulated "
	}
	f := section.Finding{Chapter: section.Yours, Evidence: "yours", Headline: fmt.Sprintf("On %s, %s succeeds in %s of %s %sinteractions.",
		where, own.listener, table.PercentInterval(own.success, 1), table.Count(len(l.Interactions)), speakers)}
	if pairs := l.against(own, finalSuccess()); len(pairs) > 0 {
		p := slices.MaxFunc(pairs, func(a, b pair) int { return cmp.Compare(a.second.success.Value, b.second.success.Value) })
		f.Text = fmt.Sprintf("Against the best other, %s, the difference is %s points, with its %s interval. ",
			p.second.listener, table.PointsInterval(p.difference), r.Percent())
	}
	byFinding := func(m measure) map[string][]string {
		others := map[string][]string{}
		for _, p := range l.against(own, m) {
			finding := p.finding(m, 1-r.Level)
			others[finding] = append(others[finding], p.second.listener)
		}
		return others
	}
	success, turns := byFinding(finalSuccess()), byFinding(meanTurns(r.Horizon))
	f.Text += sentence("It is better than %s.", success[better]) + sentence("It is worse than %s.", success[worse]) +
		sentence("The data cannot tell its success from that of %s.", success[undetected]) +
		sentence("It needs fewer turns than %s.", turns[better]) + sentence("It needs more turns than %s.", turns[worse])
	if !r.canDetect(l, finalSuccess()) {
		f.Text += fmt.Sprintf("With %d independent units no difference could be detected among so many pairs; --against LISTENER tests fewer.",
			l.clusters.Len())
	}
	return f
}
