package dataset

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"

	"pragrank/internal/parallel"
	"pragrank/internal/userfile"
)

// MaxLineBytes is the longest line that is read.
const MaxLineBytes = 16 << 20

// The splits of a dataset. The real one has no Hard.
const (
	Train = "train"
	Dev   = "dev"
	Test  = "test"
	Hard  = "hard"
)

// Splits returns the splits, Train first.
func Splits() []string { return []string{Train, Dev, Test, Hard} }

// FileName returns the name of a split's plain file, such as metaset3.dev.jsonl.
func FileName(split string) string { return "metaset3." + split + ".jsonl" }

// Find returns the path of a split in dir, plain or gzipped. If there is none,
// the error wraps fs.ErrNotExist.
func Find(dir, split string) (string, error) {
	plain := filepath.Join(dir, FileName(split))
	_, err := os.Stat(plain)
	_, zippedErr := os.Stat(plain + ".gz")
	switch {
	case err == nil:
		return plain, nil
	case zippedErr == nil:
		return plain + ".gz", nil
	}
	return "", fmt.Errorf("no %s split, plain or gzipped: %w", split, err)
}

// A Line is one record of a file.
type Line struct {
	*Record
	Number int    // from 1
	Bytes  []byte // as written, without the newline
}

// Scan calls visit for each record of the file at path, in order, holding only
// a few hundred at a time. It stops at the first error; a bad record's gives
// file, line and cause. A file without records is an error.
func Scan(ctx context.Context, path string, workers int, visit func(Line) error) error {
	return scanSome(ctx, path, workers, everyLine, visit)
}

func everyLine(int) bool { return true }

// scanSome is Scan of the lines whose numbers are wanted. The others are not parsed.
func scanSome(ctx context.Context, path string, workers int, wanted func(number int) bool, visit func(Line) error) error {
	return scan(ctx, path, workers, wanted, func(Line) struct{} { return struct{}{} },
		func(l Line, _ struct{}) error { return visit(l) })
}

// Read returns all the records of the file at path. Their tests take some
// kilobytes each, so prefer Scan for a training split.
func Read(ctx context.Context, path string, workers int) ([]*Record, error) {
	var records []*Record
	err := Scan(ctx, path, workers, func(l Line) error {
		records = append(records, l.Record)
		return nil
	})
	return records, err
}

// scan is scanSome with a step, prepare, that runs on the workers.
func scan[T any](ctx context.Context, path string, workers int, wanted func(int) bool, prepare func(Line) T, visit func(Line, T) error) error {
	return batches(ctx, path, func(lines []Line) error {
		lines = slices.DeleteFunc(lines, func(l Line) bool { return !wanted(l.Number) })
		prepared, faults := make([]T, len(lines)), make([]error, len(lines))
		err := parallel.For(ctx, workers, len(lines), func(i int) error {
			if lines[i].Record, faults[i] = ParseRecord(lines[i].Bytes); faults[i] == nil {
				prepared[i] = prepare(lines[i])
			}
			return nil
		})
		for i := 0; i < len(lines) && err == nil; i++ {
			if faults[i] != nil {
				return fmt.Errorf("%s:%d: %w", path, lines[i].Number, faults[i])
			}
			err = visit(lines[i], prepared[i])
		}
		return err
	})
}

// batches passes the file's lines that are not blank to handle, unparsed.
func batches(ctx context.Context, path string, handle func([]Line) error) error {
	const batchBytes = 512 << 10
	f, err := userfile.Open(path, math.MaxInt64)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }() // only read
	lines, err := newScanner(ctx, f)
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	var batch []Line
	number, size := 1, 0
	for ; lines.Scan() && lines.Err() == nil; number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		if size >= batchBytes {
			if err := handle(batch); err != nil {
				return err
			}
			batch, size = nil, 0
		}
		batch, size = append(batch, Line{Number: number, Bytes: bytes.Clone(line)}), size+len(line)
	}
	switch err := lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return fmt.Errorf("%s:%d: the line is longer than %d MiB", path, number, MaxLineBytes>>20)
	case errors.Is(err, io.ErrUnexpectedEOF):
		return fmt.Errorf("%s:%d: the gzipped file is cut short", path, number)
	case err != nil:
		return fmt.Errorf("%s:%d: %w", path, number, err)
	case len(batch) == 0:
		return fmt.Errorf("%s: the file has no records", path)
	}
	return handle(batch)
}

func newScanner(ctx context.Context, f io.Reader) (*bufio.Scanner, error) {
	buffered := bufio.NewReaderSize(f, 64<<10)
	var r io.Reader = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" { // a read error comes again below
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	lines := bufio.NewScanner(userfile.Text(ctx, r))
	lines.Buffer(make([]byte, 64<<10), MaxLineBytes)
	return lines, nil
}
