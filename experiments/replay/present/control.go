package present

import (
	"strings"

	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
)

// narrowest is the ranking that only counts. Where it does as well as L1, a log is no evidence for RSA.
const narrowest = "narrowest"

// A control is L1 against counting, on one log of people.
type control struct {
	*log
	pair
}

// controls returns one for each published log that both listeners heard.
func (r replays) controls() (controls []control) {
	for _, l := range r.spokenBy(game.Human) {
		if reasons, counts := l.score(pragmatic), l.score(narrowest); reasons != nil && counts != nil && counts.kind != replay.Own {
			controls = append(controls, control{l, r.testAlone(l, reasons, counts)})
		}
	}
	return controls
}

func (r replays) controlTable(controls []control) (t table.Table, from []recipe.Recipe) {
	t = table.Table{
		Name: "control", Title: "Does L1 do more than count? Success on the human logs, standard protocol",
		Columns: []string{"domain", "log", narrowest, pragmatic, "difference", "p"},
		Notes: []string{r.controlFinding(controls), "narrowest prefers the programs that are true of the fewest examples. " +
			r.intervalNote() + " p is from a sign-flip test of that log alone."},
	}
	for _, c := range controls {
		t.Add(table.Text(c.domain), table.Text(c.Name), table.Percent(c.second.success.Value, 1), table.Percent(c.first.success.Value, 1),
			table.PointsInterval(c.difference), table.PValue(c.p))
		from = append(from, c.first.recipe, c.second.recipe)
	}
	return t, from
}

// controlFinding says which logs can tell RSA from counting.
func (r replays) controlFinding(controls []control) string {
	logs := map[string][]string{}
	for _, c := range controls {
		finding := c.finding(finalSuccess(), 1-r.Level)
		logs[finding] = append(logs[finding], c.domain+" "+c.Name)
	}
	return strings.TrimSpace(sentence("L1 does better than narrowest, which only counts, on %s.", logs[better]) +
		sentence("L1 does worse than narrowest on %s.", logs[worse]) +
		sentence("On %s no difference can be detected, so final success there cannot tell RSA from counting.", logs[undetected]))
}
