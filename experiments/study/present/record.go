package present

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"slices"

	"pragrank/experiments/study"
	"pragrank/figures"
	"pragrank/internal/table"
	"pragrank/replaydata"
	"pragrank/section"
)

// Record returns the tables and Figure 5 of a study with people.
func Record(record study.Record, o section.Options) ([]table.Table, figures.Figure, error) {
	a := analysis{record.Result(), o}
	if len(a.Trials) == 0 {
		return nil, figures.Figure{}, errors.New("no participant has begun yet")
	}
	return a.tables(), a.figure(a.caption()), nil
}

// Log returns the record as a log that replay reads.
func Log(record study.Record) []byte {
	var log bytes.Buffer
	_ = replaydata.WriteLog(&log, rows(record)) // a buffer's Write never fails
	return log.Bytes()
}

// IsEarlierLog reports whether a file is the log of this record at an earlier
// time, so that the present log has all that it says.
func IsEarlierLog(file []byte, record study.Record) bool {
	earlier, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	now, _ := csv.NewReader(bytes.NewReader(Log(record))).ReadAll()
	for _, row := range earlier {
		row = slices.DeleteFunc(row, func(cell string) bool { return cell == "" })
		continues := func(later []string) bool { return slices.Equal(row, later[:min(len(row), len(later))]) }
		if !slices.ContainsFunc(now, continues) {
			return false
		}
	}
	return err == nil
}

// rows has a row for each interaction begun. Its condition is the listener that was there.
func rows(record study.Record) (rows []replaydata.Row) {
	for participant, in := range record.Begun {
		row := replaydata.Row{Participant: fmt.Sprint("P", participant), Target: in.Target, Condition: in.Listener}
		for _, turn := range in.Turns {
			row.Examples = append(row.Examples, turn.Example)
		}
		rows = append(rows, row)
	}
	return rows
}
