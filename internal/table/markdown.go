package table

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

func (d Document) markdown(b *bytes.Buffer) {
	paragraphs := func(texts []string) {
		for _, s := range texts {
			separate(b)
			b.WriteString(escapeMarkdown(Printable(s)) + "\n")
		}
	}
	paragraphs(d.Notes)
	for _, t := range d.Tables {
		separate(b)
		fmt.Fprintf(b, "**%s**\n\n", escapeMarkdown(Printable(t.Heading())))
		t.pipes(b)
		paragraphs(t.Notes)
	}
}

func (t Table) pipes(b *bytes.Buffer) {
	for i, row := range t.shown() {
		for _, s := range row {
			b.WriteString("| " + escapeMarkdown(s) + " ")
		}
		b.WriteString("|\n")
		if i > 0 {
			continue
		}
		for _, numeric := range t.Numeric() {
			if numeric {
				b.WriteString("|--:")
			} else {
				b.WriteString("|---")
			}
		}
		b.WriteString("|\n")
	}
}

// escapeMarkdown keeps s from being read as markup. A bracket makes a link
// only before a parenthesis, so the brackets of intervals stay readable.
func escapeMarkdown(s string) string {
	var b strings.Builder
	previous := utf8.RuneError
	for _, r := range s {
		if strings.ContainsRune("\\`*_|<>&~$", r) || r == '(' && previous == ']' {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
		previous = r
	}
	return b.String()
}
