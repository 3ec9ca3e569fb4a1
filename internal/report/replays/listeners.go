package replays

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pragrank/experiments/distill"
	"pragrank/game"
	"pragrank/internal/results"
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
func (st study) listenerTable(distilled []results.File[distill.Result]) table.Table {
	logs := slices.Concat(st.spokenBy(game.Human, game.Own), st.spokenBy(game.Simulated))
	var columns []string
	for _, l := range logs {
		if !slices.Contains(columns, l.column()) {
			columns = append(columns, l.column())
		}
	}
	t := table.Table{
		Name: "listeners", Title: "Success under the standard protocol, time to distil, and time per turn",
		Columns: slices.Concat([]string{"domain", "listener"}, columns, []string{"to distil", "per turn"}),
		Notes:   slices.Concat(speakerNotes(logs), cautions(logs)),
	}
	if len(st.spokenBy(game.Human, game.Own)) == 0 {
		t.Caveat = simulatedCaveat
	}
	for _, d := range st.domains {
		own := selected(d.logs, standard, game.Human, game.Own, game.Simulated)
		if len(own) == 0 {
			continue
		}
		for _, info := range d.Data.Listeners {
			row := []table.Cell{table.Text(d.Domain), table.Text(info.Name)}
			for _, column := range columns {
				row = append(row, table.Percent(pooledSuccess(own, column, info.Name), 1))
			}
			t.Add(append(row, table.Seconds(distilSeconds(distilled, d.Header, info.Name)), table.Seconds(st.turnTime(info).Value))...)
		}
	}
	return t
}

// pooledSuccess returns a listener's success over the logs of a column, or NaN.
func pooledSuccess(logs []*log, column, listener string) float64 {
	var final []float64
	for _, l := range logs {
		if s := l.score(listener); s != nil && l.column() == column {
			final = append(final, s.final...)
		}
	}
	return stat.Mean(final, nil)
}

// distilSeconds returns the mean time to distil a ranking that was replayed, or NaN.
func distilSeconds(distilled []results.File[distill.Result], replayed results.Header, listener string) float64 {
	for _, f := range distilled {
		if f.Domain != replayed.Domain || f.Quick != replayed.Quick || f.Lexicon() != replayed.Lexicon() {
			continue
		}
		for _, method := range f.Data.Methods {
			var seconds []float64
			for _, run := range method.Runs {
				if run.Scores != nil {
					seconds = append(seconds, run.Seconds)
				}
			}
			if method.Name == listener {
				return stat.Mean(seconds, nil)
			}
		}
	}
	return math.NaN()
}
