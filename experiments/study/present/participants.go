package present

import (
	"fmt"

	"pragrank/experiments/study"
	"pragrank/internal/table"
)

func participantName(number int) string { return fmt.Sprint("P", number) }

// Participants lists who took part, for paying them. Nothing else shows recruits' ids.
func Participants(record study.Record) table.Table {
	t := table.Table{
		Name: "study-participants", Title: "Participants",
		Columns: []string{"participant", "recruit", "finished", "minutes", "rounds", "gave up", "examples"},
		Notes: []string{"Minutes run from Start to the last step, with practice and breaks. " +
			"Rounds are those that are over. The counts leave practice out."},
	}
	for i, p := range record.Participants {
		var rounds, gaveUp, examples int
		for _, in := range p.Counted() {
			examples += len(in.Turns)
			if in.Outcome.Over() {
				rounds++
			}
			if in.Outcome == study.GaveUp {
				gaveUp++
			}
		}
		finished := "no"
		if p.Finished() {
			finished = "yes"
		}
		t.Add(table.Text(participantName(i+1)), table.Label(p.Recruit), table.Text(finished),
			table.Decimal(p.LastStep.Sub(p.Arrived).Minutes(), 1),
			table.Count(rounds), table.Count(gaveUp), table.Count(examples))
	}
	return t
}
