package table

import (
	"bytes"
	"strings"

	"github.com/mattn/go-runewidth"
	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

// Width is the number of columns that a table fits on a terminal. Text is
// wrapped to fit; numbers and labels never are.
const Width = 100

const gap = "  " // after each column

func onTerminal() medium {
	return medium{limit: Width, gap: len(gap), narrowest: 14, width: runewidth.StringWidth}
}

func (d Document) terminal(b *bytes.Buffer) error {
	paragraphs := func(texts ...string) {
		for _, s := range texts {
			b.WriteString(Wrap(s, Width) + "\n")
		}
	}
	paragraphs(d.Notes...)
	for _, t := range onTerminal().bands(d.Tables) {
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
	for column, width := range onTerminal().fit(t) {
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
