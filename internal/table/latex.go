package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// A float cannot run over a page, so it takes at most floatLines lines of rows and notes,
// and floatNotes bytes of notes. Longer notes follow it as text.
const (
	floatLines = 50
	floatNotes = 1000
	noteLine   = 55 // bytes in a column's line of notes
)

// Widths in points. They leave room for the larger \scriptsize of an 11pt or 12pt document.
const (
	columnPoints = 205 // a column of a two-column paper has 219 or more
	pagePoints   = 338 // the narrowest page, that of a one-column article, has 345
)

func onPaper() medium { return medium{limit: pagePoints, gap: 6, narrowest: 50, width: latexWidth} }

// latex writes floats that need only the booktabs package, under any engine.
func (d Document) latex(b *bytes.Buffer) {
	paragraphs := func(notes []string) {
		for _, note := range notes {
			b.WriteString("\n{\\noindent\\raggedright " + LaTeXProse(note) + "\\par}\n")
		}
	}
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	if len(d.Tables) == 1 { // its notes belong in the float, not in the text of the paper that takes it in
		only := d.Tables[0]
		only.Notes = slices.Concat(d.Notes, only.Notes)
		d = Document{Tables: []Table{only}}
	}
	paragraphs(d.Notes)
	named := map[string]int{}
	for _, t := range onPaper().bands(d.Tables) {
		if named[t.Name]++; named[t.Name] > 1 {
			t.Name += fmt.Sprint("-", named[t.Name])
		}
		if len(strings.Join(t.Notes, "")) <= floatNotes {
			t.floats(b, t.Notes)
		} else {
			t.floats(b, nil)
			paragraphs(t.Notes)
		}
	}
}

// floats writes t across both columns of a page, unless it fits one. The first float has the label.
func (t Table) floats(b *bytes.Buffer, notes []string) {
	rows, widths := t.shown(), onPaper().fit(t)
	environment, placement := "table", "htbp"
	if onPaper().total(widths) > columnPoints {
		environment, placement = "table*", "tp"
	}
	pages := paginate(rows[1:], widths, floatLines-len(strings.Join(notes, ""))/noteLine-len(notes))
	for i, page := range pages {
		fmt.Fprintf(b, "\n\\begin{%s}[%s]\n", environment, placement)
		b.WriteString("\\centering\\scriptsize\\sloppy\\setlength{\\tabcolsep}{3pt}\n")
		if i == 0 {
			fmt.Fprintf(b, "\\caption{%s}%s\n", LaTeXProse(t.Heading()), LaTeXLabel("tab", t.Name))
		} else {
			fmt.Fprintf(b, "\\caption{%s, continued}\n", LaTeXProse(t.Heading()))
		}
		t.tabular(b, rows[0], page, widths)
		if i == len(pages)-1 {
			for _, note := range notes {
				fmt.Fprintf(b, "\\par\\smallskip\\parbox{\\linewidth}{\\raggedright %s}\n", LaTeXProse(note))
			}
		}
		fmt.Fprintf(b, "\\end{%s}\n", environment)
		if i%3 == 2 {
			b.WriteString("\\clearpage % LaTeX can hold only so many floats\n")
		}
	}
}

func paginate(rows [][]string, widths []int, most int) [][][]string {
	var pages [][][]string
	start, lines := 0, 0
	for i, row := range rows {
		height := 1
		for column, s := range row {
			if width := latexWidth(s); width > widths[column] {
				height = max(height, 1+5*width/(4*widths[column])) // ragged lines are about four fifths full
			}
		}
		if lines += height; lines > most && i > start {
			pages, start, lines = append(pages, rows[start:i]), i, height
		}
	}
	return append(pages, rows[start:])
}

// tabular wraps the cells that are wider than their columns.
func (t Table) tabular(b *bytes.Buffer, header []string, rows [][]string, widths []int) {
	align := slices.Repeat([]byte{'l'}, len(header))
	for column, numeric := range t.Numeric() {
		if numeric {
			align[column] = 'r'
		}
	}
	line := func(row []string) {
		cells := make([]string, len(row))
		for column, s := range row {
			cells[column] = escapeLaTeX(s)
			if width := widths[column]; latexWidth(s) > width {
				ragged := map[byte]string{'l': `\raggedright`, 'r': `\raggedleft`}[align[column]]
				cells[column] = fmt.Sprintf(`\parbox[t]{%dpt}{%s %s\strut}`, width, ragged, breakableLaTeX(s, width))
			}
		}
		b.WriteString(strings.Join(cells, " & ") + " \\\\\n")
	}
	fmt.Fprintf(b, "\\begin{tabular}{%s}\n\\toprule\n", align)
	line(header)
	b.WriteString("\\midrule\n")
	for _, row := range rows {
		line(row)
	}
	b.WriteString("\\bottomrule\n\\end{tabular}\n")
}
