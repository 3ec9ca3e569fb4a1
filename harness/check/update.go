package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"

	"pragrank/internal/atomicfile"
	"pragrank/section"
)

// Update writes a run's metrics to the baseline at path. With prefixes it replaces only the metrics that start
// with one, and keeps the rest. It replaces only an empty file or a baseline, so that a slip of the hand loses
// nothing else.
func Update(ctx context.Context, path string, run []section.Measured, only []string) (written, kept int, err error) {
	fresh := NewBaseline(run, only)
	if err := errors.Join(refuseMixedBuilds(fresh.held(index(run))), fresh.checkPrefixes(only)); err != nil {
		return 0, 0, err
	}
	var old Baseline
	if info, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) && (err != nil || info.Size() > 0) {
		if old, err = Read(ctx, path, run); err != nil {
			return 0, 0, fmt.Errorf("not replacing what cannot be read as a baseline: %w", err)
		}
	}
	if isMetricsFile(path) {
		kept, err = updateMetricsFile(ctx, path, run, only, old.Len() > 0)
		return fresh.Len(), kept, err
	}
	whole := fresh
	if len(only) > 0 {
		whole = old.renewed(run, only)
	}
	return fresh.Len(), whole.Len() - fresh.Len(), atomicfile.Write(path, whole.write)
}

// renewed returns b with the run's metrics in place of those that start with one of the prefixes. What is kept
// keeps its own seed and setup, and each metric its place, so that the change can be reviewed.
func (b Baseline) renewed(run []section.Measured, only []string) Baseline {
	var names []string
	for _, r := range b.Results {
		for _, e := range r.Metrics {
			names = append(names, e.Name)
		}
	}
	whole, order := b.where(func(name string) bool { return !section.Selected(name, only) }), orderOf(names)
	whole.Format = baselineFormat
	whole.add(run, only)
	for _, r := range whole.Results {
		slices.SortStableFunc(r.Metrics, func(x, y Expected) int { return order(x.Name, y.Name) })
	}
	slices.SortStableFunc(whole.Results, func(x, y Result) int { return order(x.Metrics[0].Name, y.Metrics[0].Name) })
	return whole
}

func updateMetricsFile(ctx context.Context, path string, run []section.Measured, only []string, merge bool) (
	kept int, err error,
) {
	var metrics []section.Metric
	if merge && len(only) > 0 {
		if metrics, err = section.ReadMetrics(ctx, path); err != nil {
			return 0, err
		}
	}
	var names []string
	for _, m := range metrics {
		names = append(names, m.Name)
	}
	metrics = slices.DeleteFunc(metrics, func(m section.Metric) bool { return section.Selected(m.Name, only) })
	kept, order := len(metrics), orderOf(names)
	for _, measured := range run {
		metrics = append(metrics, forBaseline(measured, only)...)
	}
	slices.SortStableFunc(metrics, func(x, y section.Metric) int { return order(x.Name, y.Name) })
	return kept, atomicfile.Write(path, func(w io.Writer) error { return section.WriteMetrics(w, metrics) })
}

// orderOf returns a comparison that puts these names in their order, and any other after them.
func orderOf(names []string) func(a, b string) int {
	places := map[string]int{}
	for i, name := range names {
		places[name] = i - len(names)
	}
	return func(a, b string) int { return cmp.Compare(places[a], places[b]) }
}
