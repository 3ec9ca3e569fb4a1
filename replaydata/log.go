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

// Drop says which faulty examples to drop and count, where they would be an
// error. Its values combine with |. An unknown target is always an error.
type Drop uint8

const (
	// RefuseUnknown refuses an example that the domain does not know. It is the zero Drop.
	RefuseUnknown Drop = 0
	// DropUnknown drops such examples.
	DropUnknown Drop = 1
	// DropFalse drops examples that are false of their targets, however many. Without
	// it, a log is refused if they are more than one, and more than MaxFalsePercent.
	DropFalse Drop = 2
)

// MaxFalsePercent is the most examples in a hundred that are taken for slips.
// People slip in under 1% of the released regex examples.
const MaxFalsePercent = 5

// Dropped counts the examples of a file that are in no interaction.
type Dropped struct {
	False    int // of their target
	Repeated int // within their interaction
	Unknown  int // to the domain
}

// ReadLogFile is ReadLog for the file at path.
func ReadLogFile(ctx context.Context, path string, d domains.Domain, drop Drop) (
	logs []game.Log, warnings []string, err error,
) {
	f, err := userfile.Open(path, MaxLogBytes)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	return ReadLog(ctx, path, f, d, drop)
}

// ReadLog reads a user's interactions in d, as one log for each condition, in
// order of appearance. The name is for messages. The file is CSV,
//
//	participant,target,condition,example,example
//	P1,0+1+,literal,01,0011
//
// with or without the header, or JSON, a list of [program, [example, ...]].
// CSV may also have a row for each turn, in any order, and is then read as if sorted:
//
//	interaction,target,turn,example,label
//	1,0+1+,1,01,+
//	1,0+1+,2,10,-
//
// The label - marks a negative example, as by [domains.Negation].
// Interactions without a condition form the log named all. An example that
// repeats one is dropped with a warning, and so are a few that are false of their targets.
func ReadLog(ctx context.Context, name string, file io.Reader, d domains.Domain, drop Drop) (
	logs []game.Log, warnings []string, err error,
) {
	b := newLogBuilder(d, drop)
	if err := b.read(ctx, name, file); err != nil {
		return nil, nil, err
	}
	if fault := b.tooManyFalse(); fault != "" {
		if drop&DropFalse == 0 {
			return nil, nil, fmt.Errorf("%s: %s; --false drop leaves such examples out", name, fault)
		}
		b.notes = append(b.notes, fault)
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
// and text that a spreadsheet would run gets an apostrophe before it, which
// only in a [domains.FreeText] stays part of an example.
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
