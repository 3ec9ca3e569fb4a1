package userfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// MaxRowBytes is the length of the longest row.
const MaxRowBytes = 256 << 20

// separators are those that a file may use. The first is preferred.
const separators = ",;\t"

// A Reader yields the rows of a file that are not blank. It stands in for
// encoding/csv, which needs to be told the separator, refuses a space after a
// quote and a lone carriage return, and hides the text of a row.
type Reader struct {
	place     Place // of the last line scanned
	lines     *bufio.Scanner
	searched  int   // bytes of the coming line that are known not to end it
	ahead     []Row // read by Head, and not yet yielded by Rows
	separator byte
	start     []byte // of the file, to name its kind if it is not text
	err       error
}

// NewReader returns a reader of text, which should come from Text. The name is for messages.
func NewReader(name string, text io.Reader) *Reader {
	buffered := bufio.NewReader(text)
	r := &Reader{place: Place{File: name}, lines: bufio.NewScanner(buffered), separator: separators[0]}
	start, err := buffered.Peek(startBytes)
	if r.start = bytes.Clone(start); err != nil && !errors.Is(err, io.EOF) {
		r.err = fmt.Errorf("%s: %w", name, err)
	}
	r.lines.Buffer(nil, MaxRowBytes)
	r.lines.Split(r.splitLine)
	return r
}

// Head returns the first rows without consuming them, so that the caller can
// find its header. It settles the separator as the one that yields the most
// cells that the caller knows, since titles and names may hold the others.
// An empty file is an error.
func (r *Reader) Head(known func(cell string) bool) ([]Row, error) {
	const mostRows, mostBytes = 50, 8 << 20 // not counting the longest row
	for size, longest := 0, 0; len(r.ahead) < mostRows && size-longest < mostBytes; {
		row, ok := r.scanRow()
		if !ok {
			break
		}
		if len(r.ahead) > 0 || !isExcelHint(row.Text) {
			r.ahead = append(r.ahead, row)
			size, longest = size+len(row.Text), max(longest, len(row.Text))
		}
	}
	if r.err != nil {
		return nil, r.err
	}
	if len(r.ahead) == 0 {
		return nil, Place{r.place.File, 1}.Errorf("the file is empty")
	}
	r.separator = bestSeparator(r.ahead, known)
	for i := range r.ahead {
		r.ahead[i].Separator = r.separator
	}
	return r.ahead, nil
}

// isExcelHint reports whether a row is such as sep=; which only Excel needs.
func isExcelHint(text string) bool { return len(text) <= 5 && strings.HasPrefix(text, "sep=") }

func bestSeparator(rows []Row, known func(cell string) bool) byte {
	const sample = 4096 // bytes at the end of a row, where no name of a row hides the cells
	scoreOf := func(separator byte) []int {
		score := []int{0, 0} // known cells, then all cells
		for _, row := range rows {
			for _, cell := range (Row{Text: row.Text[max(0, len(row.Text)-sample):], Separator: separator}).Cells(nil) {
				if score[1]++; known(cell) {
					score[0]++
				}
			}
		}
		return score
	}
	best, bestScore := separators[0], []int{0, 0}
	for _, separator := range []byte(separators) {
		if score := scoreOf(separator); slices.Compare(score, bestScore) > 0 {
			best, bestScore = separator, score
		}
	}
	// numpy.savetxt and R's write.table separate by spaces. Names hold spaces too, so they are the last resort.
	if bestScore[0] == 0 && scoreOf(' ')[0] > 0 {
		return ' '
	}
	return best
}

// Skip passes over the first n rows of Head.
func (r *Reader) Skip(n int) { r.ahead = r.ahead[n:] }

// Rows yields the remaining rows. Afterwards, Err says whether they were all.
func (r *Reader) Rows(yield func(Row) bool) {
	for len(r.ahead) > 0 {
		row := r.ahead[0]
		if r.Skip(1); !yield(row) {
			return
		}
	}
	for {
		if row, ok := r.scanRow(); !ok || !yield(row) {
			return
		}
	}
}

// Lines yields every line as it is written, with its number, for a file that has no
// cells. It takes the place of Head and Rows.
func (r *Reader) Lines(yield func(number int, line string) bool) {
	for r.scanLine() {
		if !yield(r.place.Line, r.lines.Text()) {
			return
		}
	}
}

// Err returns what ended the rows before the end of the file, if anything.
func (r *Reader) Err() error { return r.err }

// scanRow returns the next row that is not blank. Quotes may hold line breaks.
func (r *Reader) scanRow() (Row, bool) {
	for r.scanLine() {
		row := Row{Place: r.place, Separator: r.separator}
		var text strings.Builder
		text.Write(r.lines.Bytes())
		for quoted := endsQuoted(r.lines.Bytes(), false); quoted; quoted = endsQuoted(r.lines.Bytes(), true) {
			if text.Len() > MaxRowBytes || !r.scanLine() {
				if r.err == nil {
					r.err = row.Errorf("a quote opens a cell and none closes it")
				}
				return Row{}, false
			}
			text.WriteByte('\n')
			text.Write(r.lines.Bytes())
		}
		if row.Text = text.String(); !row.blank() {
			return row, true
		}
	}
	return Row{}, false
}

func (r *Reader) scanLine() bool {
	r.place.Line++
	scanned := r.lines.Scan()
	switch line, err := r.lines.Bytes(), r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		r.err = r.place.Errorf("the line is longer than the limit of %d MiB", MaxRowBytes>>20)
	case err != nil:
		r.err = fmt.Errorf("%s: %w", r.place.File, err)
	case scanned && (!utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0):
		r.err = r.place.Errorf("%s", notText(r.start))
	}
	return scanned && r.err == nil
}

// splitLine is a bufio.SplitFunc for lines that end in LF, CRLF or CR.
func (r *Reader) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	for r.searched < len(data) {
		// A window keeps the search for the absent kind of line end short.
		window := data[r.searched:min(r.searched+1024, len(data))]
		before, _, _ := bytes.Cut(window, []byte{'\n'})
		before, _, _ = bytes.Cut(before, []byte{'\r'})
		if r.searched += len(before); len(before) < len(window) {
			break
		}
	}
	end, ending := r.searched, data[r.searched:]
	if len(data) == 0 || !atEOF && (len(ending) == 0 || string(ending) == "\r") {
		return 0, nil, nil
	}
	r.searched = 0
	if bytes.HasPrefix(ending, []byte("\r\n")) {
		return end + 2, data[:end], nil
	}
	return min(end+1, len(data)), data[:end], nil
}

// endsQuoted reports whether a line ends inside a quoted cell, given whether it
// starts in one. Only a quote at the start of a cell opens one.
func endsQuoted(line []byte, quoted bool) bool {
	justClosed := false
	for first := true; ; first = false {
		before, after, found := bytes.Cut(line, []byte{'"'})
		if !found {
			return quoted
		}
		lead := bytes.TrimRight(before, " ")
		opens := len(lead) > 0 && strings.IndexByte(separators, lead[len(lead)-1]) >= 0 ||
			first && len(lead) == 0 || justClosed && len(before) == 0
		line, quoted, justClosed = after, !quoted && opens, quoted
	}
}
