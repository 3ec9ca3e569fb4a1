package external

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/domains/custom"
	"pragrank/game"
	"pragrank/internal/atomicfile"
	"pragrank/internal/owned"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// The files of an export.
const (
	LexiconFile = "lexicon.csv"
	ArrayFile   = "lexicon.npy"
	LogFile     = "log.csv"
	PromptsFile = "prompts.jsonl"
)

// An Export is a domain's data, for other programs.
type Export struct {
	Domain  domains.Domain
	Logs    []game.Log // without any, only the lexicon is written
	Prompts []Prompt
}

// Write writes the files into dir, and returns their names. It replaces and removes
// only what an earlier export wrote, and none of the inputs, which are paths.
func (e Export) Write(ctx context.Context, dir string, inputs ...string) (names []string, err error) {
	writers := map[string]func(io.Writer) error{
		LexiconFile: func(w io.Writer) error { return e.writeLexicon(ctx, w) },
		ArrayFile:   func(w io.Writer) error { return e.writeArray(ctx, w) },
		LogFile:     e.writeLog,
		PromptsFile: func(w io.Writer) error { return WritePrompts(w, e.Prompts) },
	}
	names = []string{LexiconFile, ArrayFile}
	if len(e.Logs) > 0 {
		names = append(names, LogFile, PromptsFile)
	}
	var files []owned.File
	for _, name := range names {
		files = append(files, owned.File{Path: name})
	}
	list := owned.Open(dir, ".written", inputs...)
	if err := list.Check(files...); err != nil {
		return nil, err
	}
	// The old files go first, so that an interrupted export leaves no log beside another's lexicon.
	if err := list.RemoveOthers(nil); err != nil {
		return nil, err
	}
	for _, name := range names {
		write := func(path string) error { return atomicfile.Write(path, writers[name]) }
		if err := list.Stream(name, write); err != nil {
			return nil, err
		}
	}
	return names, nil
}

// cell returns text as a cell of CSV, quoted only if it must be.
func cell(text string) string {
	if text == "" || text != userfile.Clean(text) || strings.ContainsAny(text, "\",;\t\r\n") {
		return userfile.Quote(text)
	}
	return text
}

// writeLexicon writes the lexicon's rows, and then one for each other example of the logs. Those
// are marked as no alternatives, or people's words would leak into the speaker that L1 assumes.
func (e Export) writeLexicon(ctx context.Context, w io.Writer) error {
	lex := e.Domain.Lexicon()
	others, err := e.otherExamples()
	if err != nil {
		return err
	}
	var examples []rsa.Example
	marked := len(others) > 0
	for u := range lex.Examples() {
		name := e.Domain.ExampleName(u) // whose spaces are read back only from a file with the marks
		examples, marked = append(examples, lex.Example(u)), marked || name != userfile.Clean(name)
	}
	row, zeros := []byte("example"), strings.Repeat(",0", lex.Programs())
	for program := range lex.Programs() {
		row = append(append(row, ','), cell(e.Domain.ProgramName(program))...)
	}
	if marked {
		row, zeros = append(row, ","+custom.AlternativeColumn...), zeros+",0"
	}
	_, err = w.Write(append(row, '\n'))
	for _, u := range append(examples, others...) {
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
		name := cell(domains.UtteranceOf(e.Domain, u).Text)
		row = append(append(row[:0], name...), zeros...)
		for program := range u.Programs.All() {
			row[len(name)+2*program+1] = '1'
		}
		if marked && u.Number != rsa.Outside {
			row[len(row)-1] = '1'
		}
		row = append(row, '\n')
		_, err = w.Write(row)
	}
	return err
}

// otherExamples returns, once each and as positive ones, the examples of the logs that the lexicon lacks.
func (e Export) otherExamples() (others []rsa.Example, err error) {
	byText := map[string]rsa.Example{}
	for _, log := range e.Logs {
		for _, in := range log.Interactions {
			for _, u := range in.Examples {
				if said := domains.UtteranceOf(e.Domain, u); !said.Negative || byText[said.Text].Programs == nil {
					byText[said.Text] = u
				}
			}
		}
	}
	for _, text := range slices.Sorted(maps.Keys(byText)) {
		u := byText[text]
		if domains.UtteranceOf(e.Domain, u).Negative { // only then must the text be matched again
			if u, err = e.Domain.Example(text); err != nil {
				return nil, err
			}
		}
		if u.Number == rsa.Outside {
			others = append(others, u)
		}
	}
	return others, nil
}

// writeLog writes a row for each turn. Names of programs and examples are exactly as in the prompts.
func (e Export) writeLog(w io.Writer) error {
	optional := func(text string) string {
		if text == "" {
			return ""
		}
		return cell(userfile.Guard(text))
	}
	rows, number := []byte("interaction,participant,target,condition,turn,example,label\n"), 0
	for _, log := range e.Logs {
		for _, in := range log.Interactions {
			number++
			start := fmt.Sprintf("%d,%s,%s,%s",
				number, optional(in.Participant), cell(e.Domain.ProgramName(in.Target)), optional(log.Name))
			if len(in.Examples) == 0 {
				rows = fmt.Appendf(rows, "%s,1,,\n", start)
			}
			for turn, u := range in.Examples {
				said, label := domains.UtteranceOf(e.Domain, u), "+"
				if said.Negative {
					label = "-"
				}
				rows = fmt.Appendf(rows, "%s,%d,%s,%s\n", start, turn+1, cell(said.Text), label)
			}
		}
	}
	_, err := w.Write(rows)
	return err
}

// writeArray writes the speaker's alternatives as booleans, in version 1 of NumPy's format. An
// array cannot mark a row as no alternative, so it lacks the rows that only filter.
func (e Export) writeArray(ctx context.Context, w io.Writer) error {
	const magic, alignment = "\x93NUMPY\x01\x00", 64
	lex := e.Domain.Lexicon()
	header := fmt.Sprintf("{'descr': '|b1', 'fortran_order': False, 'shape': (%d, %d), }",
		lex.Examples(), lex.Programs())
	header += strings.Repeat(" ", alignment-1-(len(magic)+2+len(header))%alignment) + "\n"
	_, err := w.Write(append(binary.LittleEndian.AppendUint16([]byte(magic), uint16(len(header))), header...))
	row := make([]byte, lex.Programs())
	for u := 0; u < lex.Examples() && err == nil; u++ {
		clear(row)
		for program := range lex.Example(u).Programs.All() {
			row[program] = 1
		}
		if err = ctx.Err(); err == nil {
			_, err = w.Write(row)
		}
	}
	return err
}
