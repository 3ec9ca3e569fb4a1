package table

import (
	"fmt"
	"strings"
	"unicode"
)

// isControl reports whether r would command a terminal, or reverse the text around it.
func isControl(r rune) bool {
	return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control)
}

// Printable returns s on one line, with a space for each character that would
// command a terminal or reverse the text around it.
func Printable(s string) string {
	return strings.Map(func(r rune) rune {
		if isControl(r) {
			return ' '
		}
		return r
	}, s)
}

// Escape writes each such character as JSON does, \u001b, but keeps line feeds and tabs.
func Escape(s string) string {
	var b strings.Builder
	for _, r := range s {
		if printableASCII := ' ' <= r && r <= '~'; printableASCII || r == '\n' || r == '\t' || !isControl(r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, `\u%04x`, r)
		}
	}
	return b.String()
}
