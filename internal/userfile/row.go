package userfile

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Row is a line of a file, or several where quotes hold line breaks.
type Row struct {
	Place
	Text      string // as written, without the line end
	Separator byte
	Missing   string // without quotes, this text is an empty cell, as NA is to R
}

// mostCells is where Cells gives up, to bound memory. It is past every caller's limit.
const mostCells = 5_000_000

// Cells returns the cells up to the last that is not empty, unquoted and as by
// Clean. It reuses the space of dst. The cells keep the row's text in memory.
func (r Row) Cells(dst []string) []string {
	dst = dst[:0]
	filled := 0
	for rest := norm.NFC.String(r.Text); rest != ""; {
		cell, after := cut(rest, r.Separator)
		if cell == r.Missing && !opensQuote(rest) {
			cell = ""
		}
		rest = after[min(1, len(after)):]
		if len(dst) == mostCells {
			return dst
		}
		if dst = append(dst, cell); cell != "" {
			filled = len(dst)
		}
	}
	return dst[:filled]
}

// Exact returns all the cells, unquoted but otherwise as they are written.
func (r Row) Exact() (cells []string) {
	for rest := r.Text; rest != "" && len(cells) < mostCells; {
		_, after := cut(rest, r.Separator)
		cell := rest[:len(rest)-len(after)]
		if opensQuote(cell) {
			if text, tail, ok := unquote(strings.TrimLeft(cell, " ")); ok && strings.TrimLeft(tail, " ") == "" {
				cell = text
			}
		}
		cells, rest = append(cells, cell), after[min(1, len(after)):]
	}
	return cells
}

// First returns the first cell, and the text from the separator after it.
func (r Row) First() (cell, rest string) {
	cell, rest = cut(r.Text, r.Separator)
	return norm.NFC.String(cell), rest
}

// Quoted reports whether cell i is in quotes.
func (r Row) Quoted(i int) bool {
	rest := r.Text
	for range i {
		_, rest = cut(rest, r.Separator)
		rest = rest[min(1, len(rest)):]
	}
	return opensQuote(rest)
}

func opensQuote(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, " "), `"`) }

// blank reports whether the row has nothing but spaces, separators and empty quotes.
func (r Row) blank() bool {
	for rest := r.Text; ; rest = rest[2:] {
		rest = strings.TrimLeftFunc(rest, func(c rune) bool { return isSpace(c) || strings.ContainsRune(separators, c) })
		if !strings.HasPrefix(rest, `""`) {
			return rest == ""
		}
	}
}

// cut returns the first cell of text, and the rest from the next separator.
func cut(text string, separator byte) (cell, rest string) {
	end := 0
	for end < len(text) && text[end] == ' ' {
		end++
	}
	text = text[end:]
	if strings.HasPrefix(text, `"`) {
		// Text after the closing quote makes the quotes part of a name, as in "a"+x.
		cell, rest, ok := unquote(text)
		if separator != ' ' {
			rest = strings.TrimLeft(rest, " ")
		}
		if ok && (rest == "" || rest[0] == separator) {
			return trim(cell), rest
		}
	}
	for end = 0; end < len(text) && text[end] != separator; {
		end++
	}
	return trim(text[:end]), text[end:]
}

// unquote reads the quoted text that opens text.
func unquote(text string) (cell, rest string, ok bool) {
	for rest = text[1:]; ; rest = rest[1:] {
		if _, rest, ok = strings.Cut(rest, `"`); !ok {
			return "", "", false
		}
		if !strings.HasPrefix(rest, `"`) {
			return strings.ReplaceAll(text[1:len(text)-len(rest)-1], `""`, `"`), rest, true
		}
	}
}

// Clean returns text as it would come from a cell: without space around it,
// and with accents composed.
func Clean(text string) string { return norm.NFC.String(trim(text)) }

func trim(text string) string {
	if visible := func(c byte) bool { return ' ' < c && c <= '~' }; text == "" || visible(text[0]) && visible(text[len(text)-1]) {
		return text
	}
	return strings.TrimFunc(text, isSpace)
}

// isSpace includes the invisible characters that pasting and joining files leave.
func isSpace(c rune) bool { return unicode.IsSpace(c) || c == '\u200b' || c == '\ufeff' }
