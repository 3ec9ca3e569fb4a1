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

// latexRows is the most rows of one float, which cannot run over a page.
const latexRows = 40

// latex writes floats that need only the booktabs package, under any engine.
func (d Document) latex(b *bytes.Buffer) {
	b.WriteString("% Needs \\usepackage{booktabs}.\n")
	for _, note := range d.Notes {
		b.WriteString("\n\\noindent " + escapeLaTeX(note) + "\n")
	}
	for _, t := range d.Tables {
		rows := t.shown()
		widths, body := t.fit(rows), rows[1:]
		for caption := t.Heading(); ; caption = t.Heading() + ", continued" {
			page := body[:min(len(body), latexRows)]
			body = body[len(page):]
			fmt.Fprintf(b, "\n\\begin{table}[htbp]\n\\centering\\scriptsize\\setlength{\\tabcolsep}{3pt}\n\\caption{%s}\n", escapeLaTeX(caption))
			t.tabular(b, rows[0], page, widths)
			if len(body) == 0 {
				break
			}
			b.WriteString("\\end{table}\n")
		}
		for _, note := range t.Notes {
			fmt.Fprintf(b, "\\par\\smallskip\\parbox{\\linewidth}{%s}\n", escapeLaTeX(note))
		}
		b.WriteString("\\end{table}\n")
	}
}

// tabular wraps the cells that a terminal would, to the same share of the line.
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
			if runewidth.StringWidth(s) > widths[column] {
				cells[column] = fmt.Sprintf(`\parbox[t]{%.2f\linewidth}{\raggedright %s\strut}`, float64(widths[column])/Width, cells[column])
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
