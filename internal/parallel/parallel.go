// Package parallel spreads numbered jobs over workers.
package parallel

import (
	"context"
	"runtime"
	"sync/atomic"

	"golang.org/x/sync/errgroup"
)

// Workers returns n, or the number of cores when n is zero or less.
func Workers(n int) int {
	if n <= 0 {
		return runtime.GOMAXPROCS(0)
	}
	return n
}

// For calls job(i) for each i below n, on Workers(workers) goroutines. It
// stops at the first error, or when ctx is done.
func For(ctx context.Context, workers, n int, job func(i int) error) error {
	return ForWith(ctx, workers, n, func() struct{} { return struct{}{} },
		func(_ struct{}, i int) error { return job(i) })
}

// ForWith is For with scratch space: each goroutine makes its own once and
// passes it to all its jobs. Results must not depend on which scratch a job gets.
func ForWith[S any](ctx context.Context, workers, n int, scratch func() S, job func(s S, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	var next atomic.Int64
	for range min(Workers(workers), n) {
		group.Go(func() error {
			s := scratch()
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				if err := ctx.Err(); err != nil {
					return err
				}
				if err := job(s, i); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}
