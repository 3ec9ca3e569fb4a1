package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"

	"pragrank/internal/userfile"
)

// MaxPredictionsBytes is the size of the largest file of predictions.
const MaxPredictionsBytes = 4 << 30

func (l *Listener) readPredictions(ctx context.Context) error {
	f, err := userfile.Open(l.options.Predictions, MaxPredictionsBytes)
	if err != nil {
		return err
	}
	defer f.Close()
	lines, at := newScanner(userfile.Text(ctx, f)), userfile.Place{File: l.options.Predictions}
	lineOf := map[string]int{}
	for lines.Scan() {
		at.Line++
		text := lines.Bytes()
		if len(bytes.TrimSpace(text)) == 0 {
			continue
		}
		prediction, err := parseAnswer(text)
		switch {
		case errors.Is(err, errNotJSON) && isCutShort(text) && len(l.answers) > 0:
			continue // its prompt then counts as missing
		case err != nil:
			return at.Errorf("%.100q is no prediction: %w", bytes.TrimSpace(text), err)
		case len(prediction.Examples) == 0:
			return at.Errorf(`the prediction has no "examples": give each answer the fields of its prompt`)
		}
		p := prediction.first(len(prediction.Examples))
		key, top := p.key(), l.programs.set(prediction.Top)
		if earlier, twice := l.answers[key]; twice && !slices.Equal(earlier.top, top) {
			return at.Errorf("line %d has another answer to %.300s", lineOf[key], p)
		}
		l.answers[key], lineOf[key] = answer{prompt: p, top: top}, at.Line
	}
	if err := lines.Err(); err != nil {
		return fmt.Errorf("%s:%d: %w", at.File, at.Line+1, err)
	}
	return nil
}

// isCutShort reports whether a line is the last, and is as a crash or a full disk leaves it.
func isCutShort(text []byte) bool { return text[0] == '{' && text[len(text)-1] != '\n' }

// newScanner returns a scanner of lines that keeps their ends.
func newScanner(r io.Reader) *bufio.Scanner {
	lines := bufio.NewScanner(r)
	lines.Buffer(make([]byte, 64<<10), maxLine)
	searched := 0 // a long line comes in many reads, and is searched only once
	lines.Split(func(data []byte, atEOF bool) (int, []byte, error) {
		n := len(data)
		switch i := bytes.IndexByte(data[searched:], '\n'); {
		case i >= 0:
			n = searched + i + 1
		case n >= maxLine:
			return 0, nil, errLongLine
		case n == 0 || !atEOF:
			searched = n
			return 0, nil, nil
		}
		searched = 0
		return n, data[:n], nil
	})
	return lines
}

var errLongLine = fmt.Errorf("a line is longer than the limit of %d MiB", maxLine>>20)
