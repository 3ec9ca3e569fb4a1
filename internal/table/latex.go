package table

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/unicode/norm"
)

// A float cannot run over a page, so it takes at most floatLines lines of rows,
// and floatNotes bytes of notes. Longer notes follow it as text.
const (
	floatLines = 45
	floatNotes = 1000
)

// latex writes floats that need only the booktabs package, under any engine.
func (d Document) latex(b *bytes.Buffer) {
	paragraphs := func(notes []string) {
		for _, note := range notes {
			b.WriteString("\n\\noindent " + escapeLaTeX(note) + "\n")
		}
	}
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	paragraphs(d.Notes)
	for _, t := range bands(d.Tables) {
		if len(strings.Join(t.Notes, "")) <= floatNotes {
			t.floats(b, t.Notes)
		} else {
			t.floats(b, nil)
			paragraphs(t.Notes)
		}
	}
}

func (t Table) floats(b *bytes.Buffer, notes []string) {
	rows := t.shown()
	widths := t.fit(rows)
	pages, caption := paginate(rows[1:], widths), t.Heading()
	for i, page := range pages {
		fmt.Fprintf(b, "\n\\begin{table}[htbp]\n\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}\n\\caption{%s}\n", escapeLaTeX(caption))
		t.tabular(b, rows[0], page, widths)
		if i == len(pages)-1 {
			for _, note := range notes {
				fmt.Fprintf(b, "\\par\\smallskip\\parbox{\\linewidth}{%s}\n", escapeLaTeX(note))
			}
		}
		b.WriteString("\\end{table}\n")
		caption = t.Heading() + ", continued"
	}
}

func paginate(rows [][]string, widths []int) [][][]string {
	var pages [][][]string
	start, lines := 0, 0
	for i, row := range rows {
		height := 1
		for column, s := range row {
			height = max(height, 1+strings.Count(Wrap(s, widths[column]), "\n"))
		}
		if lines += height; lines > floatLines && i > start {
			pages, start, lines = append(pages, rows[start:i]), i, height
		}
	}
	return append(pages, rows[start:])
}

// tabular wraps the cells that a terminal would, to a little less of the line, as its type is wider.
func (t Table) tabular(b *bytes.Buffer, header []string, rows [][]string, widths []int) {
	align := slices.Repeat([]byte{'l'}, len(header))
	for column, numeric := range t.Numeric() {
		if numeric {
			align[column] = 'r'
		}
	}
	_, unbroken, _ := t.measure(t.shown())
	line := func(row []string) {
		cells := make([]string, len(row))
		for column, s := range row {
			cells[column] = escapeLaTeX(s)
			if runewidth.StringWidth(s) > widths[column] {
				width := 0.8 * float64(widths[column])
				if unbroken[column] <= widths[column] {
					width = max(width, float64(unbroken[column])) // or a word would run into the next column
				}
				cells[column] = fmt.Sprintf(`\parbox[t]{%.2f\linewidth}{\raggedright %s\strut}`,
					width/Width, cells[column])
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

// latexSymbols has what LaTeX would read as a command, or set as another sign.
var latexSymbols = map[rune]string{
	'\\': `\textbackslash{}`, '{': `\{`, '}': `\}`, '$': `\$`, '&': `\&`, '#': `\#`, '%': `\%`, '_': `\_`,
	'^': `\textasciicircum{}`, '~': `\textasciitilde{}`, '<': `\textless{}`, '>': `\textgreater{}`, '|': `\textbar{}`,
	'[': `{[}`, ']': `{]}`, '*': `{*}`, '`': "{`}", '"': `\texttt{"}`,
	'µ': `$\mu$`, '±': `$\pm$`, '×': `$\times$`, '≤': `$\le$`, '≥': `$\ge$`, '–': `--`, '—': `---`, '’': `'`,
	'ß': `\ss{}`, 'ø': `\o{}`, 'Ø': `\O{}`, 'æ': `\ae{}`, 'Æ': `\AE{}`, 'ł': `\l{}`, 'Ł': `\L{}`,
}

var latexAccents = map[rune]rune{
	0x300: '`', 0x301: '\'', 0x302: '^', 0x303: '~', 0x308: '"', 0x30a: 'r', 0x30c: 'v', 0x327: 'c',
}

// escapeLaTeX returns ASCII that sets s. A character that LaTeX's own fonts
// lack would stop the run, so it is set as its code point.
func escapeLaTeX(s string) string {
	var b strings.Builder
	previous := ' '
	for _, r := range norm.NFC.String(Printable(s)) {
		parts := []rune(norm.NFD.String(string(r)))
		switch {
		case latexSymbols[r] != "":
			b.WriteString(latexSymbols[r])
		case r == '-' && previous == '-':
			b.WriteString("{}-") // not a dash
		case r <= unicode.MaxASCII:
			b.WriteRune(r)
		case len(parts) == 2 && parts[0] <= unicode.MaxASCII && latexAccents[parts[1]] != 0:
			fmt.Fprintf(&b, `\%c{%c}`, latexAccents[parts[1]], parts[0])
		default:
			fmt.Fprintf(&b, "{[}%U{]}", r)
		}
		previous = r
	}
	return b.String()
}
