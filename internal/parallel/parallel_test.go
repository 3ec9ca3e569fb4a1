package parallel

import (
	"context"
	"errors"
	"testing"
)

func TestForRunsEachJobOnce(t *testing.T) {
	for _, workers := range []int{0, 1, 3, 200} {
		runs := make([]int, 100)
		if err := For(t.Context(), workers, len(runs), func(i int) error { runs[i]++; return nil }); err != nil {
			t.Fatal(err)
		}
		for i, n := range runs {
			if n != 1 {
				t.Errorf("%d workers: job %d ran %d times", workers, i, n)
			}
		}
	}
}

func TestForStopsAtAnErrorAndAtCancellation(t *testing.T) {
	failure, runs := errors.New("failed"), 0
	err := For(t.Context(), 1, 100, func(int) error { runs++; return failure })
	if !errors.Is(err, failure) || runs != 1 {
		t.Errorf("got %v after %d jobs, want the failure after 1", err, runs)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := For(ctx, 1, 100, func(int) error { cancel(); return nil }); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want cancellation", err)
	}
}
