package dataset

import (
	"context"
	"errors"
)

// Fault returns why cleaning drops r, or nil if it keeps r: a clean record has
// tests, and its golden program passes them all.
func (r *Record) Fault() error {
	if len(r.Tests) == 0 {
		return errors.New("the record has no tests")
	}
	return r.Judge(r.Program)
}

// ScanJudged is Scan, and also gives visit each record's Fault.
func ScanJudged(ctx context.Context, path string, workers int, visit func(l Line, fault error) error) error {
	return scan(ctx, path, workers, everyLine, func(l Line) error { return l.Fault() }, visit)
}
