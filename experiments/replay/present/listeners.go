package present

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/game"
	"pragrank/internal/distinct"
	"pragrank/internal/table"
)

// ownLogs heads the one column that all of a user's conditions share.
const ownLogs = "your log"

func (l *log) column() string {
	if l.Source == game.Own {
		return ownLogs
	}
	return l.Name
}

// listenerTable sets each listener's accuracy beside what it costs.
func (r replays) listenerTable() table.Table {
	logs := slices.Concat(r.spokenBy(game.Human, game.Own), r.spokenBy(game.Simulated))
	var columns []string
	for _, l := range logs {
		columns = distinct.Append(columns, l.column())
	}
	t := table.Table{
		Name: "listeners", Title: "Success under the standard protocol, time to distil, and time per turn",
		Columns: slices.Concat([]string{"domain", "listener"}, columns, []string{"to distil", "per turn"}),
		Notes:   slices.Concat(speakerNotes(logs), r.cautions(logs)),
	}
	if note := r.commandsNote(); note != "" {
		t.Notes = append(t.Notes, note)
	}
	if len(r.spokenBy(game.Human, game.Own)) == 0 {
		t.Caveat = simulatedCaveat
	}
	for _, g := range r.groups {
		logs := selected(g.logs, standard, sources...)
		for _, listener := range r.listenersOf(logs) {
			row := []table.Cell{table.Text(g.Domain), table.Text(listener)}
			for _, column := range columns {
				row = append(row, table.Percent(pooledSuccess(logs, column, listener), 1))
			}
			var distilling table.Cell
			info, _ := g.timing(listener)
			if info.Distilling > 0 {
				distilling = table.Seconds(info.Distilling)
			}
			t.Add(append(row, distilling, table.Seconds(r.turnTime(info).Value))...)
		}
	}
	return t
}

// listenersOf returns the listeners that heard any of the logs, in the order of tables.
func (r replays) listenersOf(logs []*log) (names []string) {
	for _, l := range logs {
		for _, s := range l.scores {
			names = distinct.Append(names, s.listener)
		}
	}
	slices.SortStableFunc(names, r.Order)
	return names
}

// pooledSuccess returns a listener's success over the logs of a column, or NaN.
func pooledSuccess(logs []*log, column, listener string) float64 {
	successes, n := 0.0, 0.0
	for _, l := range logs {
		if s := l.score(listener); s != nil && l.column() == column {
			successes, n = successes+floats.Sum(s.final()), n+float64(len(l.Interactions))
		}
	}
	return successes / n
}
