package present

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"pragrank/experiments/study"
	"pragrank/internal/userfile"
	"pragrank/replaydata"
)

// Log returns the examples that stand as a log that replay reads. It has a row for each
// interaction begun or, if those rows cannot hold some example, for each turn.
func Log(record study.Record) []byte {
	for _, in := range record.Begun {
		if slices.ContainsFunc(in.Turns.Standing(), needsOwnRow) {
			return byTurn(record)
		}
	}
	return byInteraction(record, study.Turns.Standing)
}

// needsOwnRow reports whether a row for each interaction would lose an example's label, or change its text.
func needsOwnRow(t study.Turn) bool {
	return t.Negative || t.Example == "" || userfile.Guard(strings.TrimSpace(t.Example)) != t.Example
}

// byInteraction writes the chosen turns. An interaction's condition is the listener that was there.
func byInteraction(record study.Record, chosen func(study.Turns) study.Turns) []byte {
	var rows []replaydata.Row
	for participant, in := range record.Begun {
		row := replaydata.Row{Participant: participantName(participant), Target: in.Target, Condition: in.Listener}
		for _, turn := range chosen(in.Turns) {
			row.Examples = append(row.Examples, turn.Example)
		}
		rows = append(rows, row)
	}
	var log bytes.Buffer
	_ = replaydata.WriteLog(&log, rows) // a buffer's Write never fails
	return log.Bytes()
}

// byTurn writes a row for each turn.
func byTurn(record study.Record) []byte {
	quoted := func(text string) string { return userfile.Quote(userfile.Guard(text)) }
	var log []byte
	heading, number := "example", 0
	for participant, in := range record.Begun {
		number++
		start := fmt.Sprintf("%d,%s,%s,%s", number, participantName(participant),
			quoted(in.Target), quoted(in.Listener))
		if in.Turns.Latest() == 0 {
			log = fmt.Appendf(log, "%s,1,,\n", start)
		}
		for i, turn := range in.Turns.Standing() {
			label := "positive"
			if turn.Negative {
				label = "negative"
			}
			log = fmt.Appendf(log, "%s,%d,%s,%s\n", start, i+1, quoted(turn.Example), label)
			if userfile.Guard(turn.Example) != turn.Example { // strangers typed it
				heading = replaydata.GuardedExample
			}
		}
	}
	return append([]byte("interaction,participant,target,condition,turn,"+heading+",label\n"), log...)
}

// IsEarlierLog reports whether a file is the log that the first release wrote of
// this record at an earlier time, so that the record has all that it says.
func IsEarlierLog(file []byte, record study.Record) bool {
	earlier, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	now, _ := csv.NewReader(bytes.NewReader(byInteraction(record, slices.Clone))).ReadAll()
	for _, row := range earlier {
		row = slices.DeleteFunc(row, func(cell string) bool { return cell == "" })
		continues := func(later []string) bool { return slices.Equal(row, later[:min(len(row), len(later))]) }
		if !slices.ContainsFunc(now, continues) {
			return false
		}
	}
	return err == nil
}
