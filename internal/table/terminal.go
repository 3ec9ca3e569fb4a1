package table

import (
	"bytes"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Width is the number of columns that a table fits on a terminal. Text is
// wrapped to fit; numbers and labels never are.
const Width = 100

const (
	gap       = "  " // after each column
	narrowest = 8    // that a column of text is squeezed to
)

func (d Document) terminal(b *bytes.Buffer) error {
	paragraphs := func(texts ...string) {
		for _, s := range texts {
			b.WriteString(Wrap(s, Width) + "\n")
		}
	}
	paragraphs(d.Notes...)
	for _, t := range bands(d.Tables) {
		separate(b)
		paragraphs(t.Heading())
		if err := t.grid(b); err != nil {
			return err
		}
		paragraphs(t.Notes...)
	}
	return nil
}

func (t Table) grid(b *bytes.Buffer) error {
	rows := t.shown()
	align, numeric := make([]tw.Align, len(t.Columns)), t.Numeric()
	for column, width := range t.fit(rows) {
		align[column] = tw.AlignLeft
		if numeric[column] {
			align[column] = tw.AlignRight
		}
		for _, row := range rows {
			row[column] = Wrap(row[column], width)
		}
	}
	cells := tw.CellConfig{
		Formatting: tw.CellFormatting{AutoWrap: tw.WrapNone, AutoFormat: tw.Off},
		Alignment:  tw.CellAlignment{PerColumn: align},
		Padding:    tw.CellPadding{Global: tw.Padding{Right: gap, Overwrite: true}},
	}
	var drawn strings.Builder
	writer := tablewriter.NewTable(&drawn, tablewriter.WithHeaderConfig(cells), tablewriter.WithRowConfig(cells),
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.Border{Left: tw.Off, Right: tw.Off, Top: tw.On, Bottom: tw.On},
			Symbols:  tw.NewSymbols(tw.StyleASCII),
			Settings: tw.Settings{Separators: tw.Separators{BetweenColumns: tw.Off}},
		})))
	writer.Header(rows[0])
	if err := writer.Bulk(rows[1:]); err != nil {
		return err
	}
	if err := writer.Render(); err != nil {
		return err
	}
	for line := range strings.Lines(drawn.String()) {
		b.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return nil
}

// measure returns for each column the width of its widest cell, word, and cell that is never wrapped.
func (t Table) measure(rows [][]string) (widths, unbroken, kept []int) {
	widths, unbroken, kept = make([]int, len(t.Columns)), make([]int, len(t.Columns)), make([]int, len(t.Columns))
	for i, row := range rows {
		for column, s := range row {
			width := min(runewidth.StringWidth(s), Width)
			widths[column] = max(widths[column], width)
			if i > 0 && (t.Rows[i-1][column].kind != text || t.Rows[i-1][column].whole) {
				kept[column] = max(kept[column], width)
			}
			for word := range strings.FieldsSeq(s) {
				unbroken[column] = max(unbroken[column], runewidth.StringWidth(word))
			}
		}
	}
	return widths, unbroken, kept
}

// fit returns the columns' widths. It narrows whichever has most to spare
// until the table fits, and breaks words only if wrapping is not enough.
func (t Table) fit(rows [][]string) []int {
	widths, unbroken, kept := t.measure(rows)
	excess := totalWidth(widths) - Width
	for _, floors := range [][]int{unbroken, slices.Repeat([]int{narrowest}, len(widths))} {
		spare := make([]int, len(widths))
		for column := range spare {
			spare[column] = widths[column] - max(floors[column], kept[column])
		}
		for ; excess > 0 && slices.Max(spare) > 0; excess-- {
			column := slices.Index(spare, slices.Max(spare))
			spare[column]--
			widths[column]--
		}
	}
	return widths
}

// Wrap breaks s into lines of at most width columns, between words where it can.
func Wrap(s string, width int) string {
	s = Printable(s)
	if runewidth.StringWidth(s) <= width {
		return s
	}
	var lines []string
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && runewidth.StringWidth(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, strings.Split(runewidth.Wrap(word, width), "\n")...)
		}
	}
	return strings.Join(lines, "\n")
}
