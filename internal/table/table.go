// Package table has one model of a table, and writes it for a terminal and as
// Markdown, CSV, JSON and LaTeX. Text stays text in each: a user's name for a
// listener can break no row, run no formula and command no terminal.
//
// A cell is text or a number. People are shown a number rounded and with its
// unit; CSV and JSON get it in full, a share as a fraction and a time in seconds.
package table

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
)

// A Table is rows of cells under named columns.
type Table struct {
	Name    string   // for its files and for scripts, such as "success"
	Title   string   // for people
	Caveat  string   // what no copy may lose, such as "quick run"; CSV repeats it in each row
	Columns []string // all different, and none called "table" or "caveat"
	Rows    [][]Cell
	Notes   []string // paragraphs that follow it
}

// Add appends a row, with a cell for each column.
func (t *Table) Add(cells ...Cell) {
	if len(cells) != len(t.Columns) {
		panic(fmt.Sprintf("table: %s has %d columns, not %d", t.Name, len(t.Columns), len(cells)))
	}
	t.Rows = append(t.Rows, cells)
}

// Heading returns the title with the caveat.
func (t Table) Heading() string {
	if t.Caveat == "" {
		return t.Title
	}
	return t.Title + " (" + t.Caveat + ")"
}

// Numeric reports of each column whether it holds numbers, and so is set flush right.
func (t Table) Numeric() []bool {
	numeric := make([]bool, len(t.Columns))
	for column := range numeric {
		numeric[column] = t.widestKind(column) != text
	}
	return numeric
}

func (t Table) widestKind(column int) kind {
	widest := text
	for _, row := range t.Rows {
		widest = max(widest, row[column].kind)
	}
	return widest
}

// shown returns the text of the header and the rows, each cell on one line.
func (t Table) shown() [][]string {
	grid := [][]string{slices.Clone(t.Columns)}
	for _, row := range t.Rows {
		texts := make([]string, len(row))
		for i, cell := range row {
			texts[i] = cell.text
		}
		grid = append(grid, texts)
	}
	for _, row := range grid {
		for i := range row {
			row[i] = Printable(row[i])
		}
	}
	return grid
}

// A Document is what a command prints.
type Document struct {
	// Notes hold for all the tables, and come before them. CSV has no place for
	// notes, so a caller that prints it should send these to standard error.
	Notes  []string
	Tables []Table
}

// A Format is a way of writing a Document.
type Format string

// The formats, by their names in --format.
const (
	Terminal Format = "table"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	JSON     Format = "json"
	LaTeX    Format = "latex"
)

// Formats returns every format.
func Formats() []Format { return []Format{Terminal, Markdown, CSV, JSON, LaTeX} }

// ParseFormat returns the named format.
func ParseFormat(name string) (Format, error) {
	if f := Format(strings.ToLower(name)); slices.Contains(Formats(), f) {
		return f, nil
	}
	return "", fmt.Errorf("%q is not table, markdown, csv, json or latex", name)
}

// ForPrograms reports whether the format is read by programs, so that length does no harm.
func (f Format) ForPrograms() bool { return f == CSV || f == JSON }

// Extension returns the ending of a file in this format, with its dot.
func (f Format) Extension() string {
	switch f {
	case Terminal:
		return ".txt"
	case Markdown:
		return ".md"
	case LaTeX:
		return ".tex"
	default:
		return "." + string(f)
	}
}

// Write writes tables with no notes but their own.
func Write(w io.Writer, f Format, tables ...Table) error {
	return Document{Tables: tables}.Write(w, f)
}

// Write writes the document. As CSV or JSON it is one parseable whole, however
// many tables it has.
func (d Document) Write(w io.Writer, f Format) error {
	var b bytes.Buffer
	var err error
	switch f {
	case Terminal:
		err = d.terminal(&b)
	case Markdown:
		d.markdown(&b)
	case CSV:
		err = d.csv(&b)
	case JSON:
		err = d.json(&b)
	case LaTeX:
		d.latex(&b)
	default:
		panic("table: unknown format " + string(f))
	}
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, Escape(b.String()))
	return err
}

// separate leaves a blank line after whatever b already holds.
func separate(b *bytes.Buffer) {
	if b.Len() > 0 {
		b.WriteByte('\n')
	}
}
