package userstudy

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"pragrank/experiments/study"
	"pragrank/internal/atomicfile"
	"pragrank/internal/figurefile"
	"pragrank/internal/report/section"
	"pragrank/internal/table"
	"pragrank/replaydata"
)

// Report writes a record's Figure 5, and its log for replay, into dir. It
// returns the tables, with notes that say where the files are.
func Report(ctx context.Context, path, dir string, o section.Options) (table.Document, error) {
	record, err := study.Read(path)
	if err != nil {
		return table.Document{}, err
	}
	a := analysis{record.Result(), o}
	if len(a.Trials) == 0 {
		return table.Document{}, fmt.Errorf("%s: no participant has begun yet", path)
	}
	log, figure := filepath.Join(dir, "log.csv"), filepath.Join(dir, "figure5")
	if sameFile(path, log) {
		return table.Document{}, fmt.Errorf("the log would replace the record %s; name another folder with --out", path)
	}
	if err := atomicfile.Write(log, func(w io.Writer) error { return replaydata.WriteLog(w, rows(record)) }); err != nil {
		return table.Document{}, err
	}
	if err := figurefile.Write(ctx, figure, a.figure(a.caption())); err != nil {
		return table.Document{}, err
	}
	return table.Document{Tables: a.tables(), Notes: []string{
		fmt.Sprintf("Figure 5: %s.png, .svg and .pdf", figure),
		fmt.Sprintf("To replay the log: reproduce replay --domain %s --log %s --out %s", record.Settings.Domain.Name, log, filepath.Join(dir, "replay")),
	}}, nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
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
