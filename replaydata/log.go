package replaydata

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"

	"pragrank/domains"
	"pragrank/game"
	"pragrank/internal/userfile"
)

// The limits of a log file.
const (
	MaxLogBytes     = 256 << 20
	MaxInteractions = 1_000_000
	MaxTurns        = 10_000     // of one interaction
	MaxTotalTurns   = 20_000_000 // 640 MB in memory
	MaxConditions   = 100
)

// Unknown says what to do with an example that the domain does not know. An
// unknown target is always an error.
type Unknown int

const (
	// RefuseUnknown makes it an error.
	RefuseUnknown Unknown = iota
	// DropUnknown drops and counts it.
	DropUnknown
)

// Dropped counts the examples of a file that are in no interaction.
type Dropped struct {
	False    int // of their target
	Repeated int // within their interaction
	Unknown  int // to the domain
}

// ReadLogFile is ReadLog for the file at path.
func ReadLogFile(ctx context.Context, path string, d domains.Domain, unknown Unknown) (logs []game.Log, warnings []string, err error) {
	f, err := userfile.Open(path, MaxLogBytes)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	return ReadLog(ctx, path, f, d, unknown)
}

// ReadLog reads a user's interactions in d, as one log for each condition, in
// order of appearance. The name is for messages. The file is CSV,
//
//	participant,target,condition,example,example
//	P1,0+1+,literal,01,0011
//
// with or without the header, or JSON, a list of [program, [example, ...]].
// Interactions without a condition form the log named all. An example that is
// false of its target, or that repeats one, is dropped with a warning.
func ReadLog(ctx context.Context, name string, file io.Reader, d domains.Domain, unknown Unknown) (logs []game.Log, warnings []string, err error) {
	b := newLogBuilder(d, unknown)
	if err := b.read(ctx, name, file); err != nil {
		return nil, nil, err
	}
	for _, condition := range b.conditions {
		logs = append(logs, game.Log{Name: condition, Source: game.Own, Interactions: interactions(b.entries, condition)})
	}
	return logs, b.warnings(name), nil
}

// A Row is an interaction by the names in it, as a log file has it.
type Row struct {
	Participant, Target, Condition string
	Examples                       []string
}

// WriteLog writes CSV that ReadLog reads back. Rows are padded to one length,
// and text that a spreadsheet would run gets an apostrophe before it.
func WriteLog(w io.Writer, rows []Row) error {
	turns := 1
	for _, row := range rows {
		turns = max(turns, len(row.Examples))
	}
	cells := []string{"participant", "target", "condition"}
	for turn := range turns {
		cells = append(cells, fmt.Sprint("example", turn+1))
	}
	out := csv.NewWriter(w)
	_ = out.Write(cells) // out.Error reports any failure
	for _, row := range rows {
		clear(cells)
		for i, text := range append([]string{row.Participant, row.Target, row.Condition}, row.Examples...) {
			cells[i] = userfile.Guard(text)
		}
		_ = out.Write(cells)
	}
	out.Flush()
	return out.Error()
}
