// Package userfile reads delimited text as people save it: in UTF-8 or UTF-16,
// with any line ends, with commas, semicolons, tabs or spaces between cells, and
// with blank rows. It leaves to its callers what the cells mean.
package userfile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Open opens a file, unless it is a folder or has more than limit bytes.
func Open(path string, limit int64) (*os.File, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return os.Open(path) // for the error that users know
	case info.IsDir():
		return nil, fmt.Errorf("%s: this is a folder, not a file", path)
	case info.Size() > limit:
		return nil, fmt.Errorf("%s: the file has %d bytes, and the limit is %d", path, info.Size(), limit)
	}
	return os.Open(path)
}

// Bytes returns a buffered r that fails once ctx is done.
func Bytes(ctx context.Context, r io.Reader) *bufio.Reader {
	return bufio.NewReaderSize(interruptible{ctx, r}, 64<<10)
}

// Text is Bytes for text: a byte-order mark is obeyed and removed.
func Text(ctx context.Context, r io.Reader) *bufio.Reader {
	return bufio.NewReader(transform.NewReader(Bytes(ctx, r), unicode.BOMOverride(transform.Nop)))
}

type interruptible struct {
	ctx context.Context
	r   io.Reader
}

func (i interruptible) Read(p []byte) (int, error) {
	if err := i.ctx.Err(); err != nil {
		return 0, err
	}
	return i.r.Read(p)
}

// A Place is a line of a file.
type Place struct {
	File string
	Line int // from 1
}

// Errorf returns an error that begins with file:line.
func (p Place) Errorf(format string, args ...any) error {
	return fmt.Errorf("%s:%d: %w", p.File, p.Line, fmt.Errorf(format, args...))
}

// A Tally counts the cases of one fault, for a single warning about them all.
type Tally struct {
	Count int
	first string
}

// Add counts a case, and has it described if it is the first.
func (t *Tally) Add(describe func() string) {
	if t.Count++; t.Count == 1 {
		t.first = describe()
	}
}

// Warn appends a warning to warnings if there was any case.
func (t Tally) Warn(warnings []string, file, fault string) []string {
	if t.Count == 0 {
		return warnings
	}
	return append(warnings, file+": "+t.Describe(fault))
}

// Describe returns the fault with its count and its first case.
func (t Tally) Describe(fault string) string {
	if t.Count == 1 {
		return fmt.Sprintf("%s: 1 (%s)", fault, t.first)
	}
	return fmt.Sprintf("%s: %d (first %s)", fault, t.Count, t.first)
}
