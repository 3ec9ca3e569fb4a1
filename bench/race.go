package main

import (
	"context"
	"fmt"
	"io"
	"runtime"
	"slices"
)

// A race runs the two sides in turn, so that both meet the same machine.
type race struct {
	python   python
	data     string
	rounds   int
	cores    int
	progress io.Writer
}

// An outcome is a job's best times, by number of cores.
type outcome struct {
	job
	numpy, ours map[int]timing
}

func (r race) run(ctx context.Context, g group) ([]outcome, error) {
	outcomes := make([]outcome, len(g.jobs))
	for i, j := range g.jobs {
		outcomes[i] = outcome{j, map[int]timing{}, map[int]timing{}}
	}
	counts := []int{1}
	if slices.ContainsFunc(g.jobs, func(j job) bool { return j.parallel }) {
		counts = slices.Compact([]int{1, min(2, r.cores), r.cores})
	}
	for round := range r.rounds {
		fmt.Fprintf(r.progress, "%s: round %d of %d\n", g.prefix, round+1, r.rounds)
		for _, cores := range counts {
			if cores == 1 || cores == r.cores {
				if err := r.timeNumPy(ctx, g.prefix, cores, outcomes); err != nil {
					return nil, err
				}
			}
			if err := timeOurs(ctx, cores, outcomes); err != nil {
				return nil, err
			}
		}
	}
	return outcomes, nil
}

func (r race) timeNumPy(ctx context.Context, prefix string, cores int, outcomes []outcome) error {
	times, err := r.python.time(ctx, cores, r.data, prefix)
	if err != nil {
		return err
	}
	for _, o := range outcomes {
		seconds, ok := times[o.name]
		if !ok {
			return fmt.Errorf("the baseline did not time %s", o.name)
		}
		keepBest(o.numpy, cores, timing{seconds: seconds})
	}
	return nil
}

// timeOurs confines the garbage collector to the same cores as the workers.
func timeOurs(ctx context.Context, cores int, outcomes []outcome) error {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(cores))
	for _, o := range outcomes {
		runtime.GC()
		t, err := o.run(ctx, cores)
		if err != nil {
			return fmt.Errorf("%s: %w", o.name, err)
		}
		keepBest(o.ours, cores, t)
	}
	return nil
}

func keepBest(best map[int]timing, cores int, t timing) {
	if before, ok := best[cores]; !ok || t.seconds < before.seconds {
		best[cores] = t
	}
}
