package external

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strings"
	"unicode"
)

// lastWords keeps the end of a command's standard error.
type lastWords struct {
	say   func(string) // may be nil
	lines []string
}

func (w *lastWords) readFrom(r io.Reader) {
	const kept = 10
	// ReadLine hands over a long line in pieces, so no output can fill the memory or block the command.
	for lines := bufio.NewReader(r); ; {
		text, _, err := lines.ReadLine()
		if err != nil {
			return
		}
		// Of a progress bar, only the last state counts.
		line := printable(text[bytes.LastIndexByte(text, '\r')+1:])
		if line == "" {
			continue
		}
		w.lines = append(w.lines[max(0, len(w.lines)+1-kept):], line)
		if w.say != nil {
			w.say(line)
		}
	}
}

// String returns the lines for the end of an error message.
func (w *lastWords) String() string {
	if len(w.lines) == 0 {
		return ""
	}
	text := "\n  its last words:"
	for _, line := range w.lines {
		text += fmt.Sprintf("\n    %.300s", line)
	}
	return text
}

// printable returns text without control characters, which would act on a terminal.
func printable(text []byte) string {
	return strings.TrimRight(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, string(text)), " ")
}
