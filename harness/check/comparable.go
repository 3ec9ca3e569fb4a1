package check

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

// where returns the baseline of the metrics whose names are picked.
func (b Baseline) where(pick func(name string) bool) Baseline {
	all := b.Results
	b.Results = nil
	for _, r := range all {
		r.Metrics = slices.DeleteFunc(slices.Clone(r.Metrics), func(e Expected) bool { return !pick(e.Name) })
		if len(r.Metrics) > 0 {
			b.Results = append(b.Results, r)
		}
	}
	return b
}

// checkPrefixes refuses a check that could not fail.
func (b Baseline) checkPrefixes(only []string) error {
	holds := func(prefix string) bool {
		return slices.ContainsFunc(b.Results, func(r Result) bool {
			return slices.ContainsFunc(r.Metrics, func(e Expected) bool { return strings.HasPrefix(e.Name, prefix) })
		})
	}
	for _, prefix := range only {
		if !holds(prefix) {
			return fmt.Errorf("--only %q matches no metric of the baseline", prefix)
		}
	}
	if b.Len() == 0 {
		return errors.New("the baseline has no metrics")
	}
	return nil
}

// held returns the recipes of the run's metrics that the baseline gates. What
// else the folder holds has no say in a check.
func (b Baseline) held(current map[string]located) (recipes []recipe.Recipe) {
	for _, r := range b.Results {
		for _, e := range r.Metrics {
			if now, ok := current[e.Name]; ok && e.Gate != section.Ungated {
				recipes = append(recipes, now.of.Recipe)
			}
		}
	}
	return recipes
}

func refuseMixedBuilds(recipes []recipe.Recipe) error {
	for _, r := range recipes {
		if first := recipes[0]; r.Build != first.Build {
			return fmt.Errorf("the folder mixes builds: `%s` made results with %s (build %s), and `%s` with %s (build %s); "+
				"run them again with one build, or into a new --out", first.Command, first.Version, first.Build, r.Command, r.Version, r.Build)
		}
	}
	return nil
}

// differences says how the run's metrics were not measured as this result's were.
func (r Result) differences(run []section.Measured, current map[string]located) (found []string) {
	absent := false
	for _, e := range r.Metrics {
		switch now, ok := current[e.Name]; {
		case e.Gate == section.Ungated:
		case !ok:
			absent = true
		case r.fromMetricsFile() && e.N > 0 && now.N > 0 && e.N != now.N: // it records only these sizes
			return []string{fmt.Sprintf("%s: n is %d in the baseline, and %d in this run", e.Name, e.N, now.N)}
		default:
			found = append(found, differences(*now.of, r.Setup, "the baseline", "this run")...)
		}
	}
	for _, m := range run {
		if absent && m.Name() == r.Name { // another setup may be why
			found = append(found, differences(m, r.Setup, "the baseline", "this run")...)
		}
	}
	return found
}

// differences says how another run's setup differs from m's. What only one of the two records is no difference.
func differences(m section.Measured, other section.Setup, otherName, name string) (found []string) {
	for _, key := range slices.Sorted(maps.Keys(other)) {
		if value, ok := m.Setup[key]; ok && value != other[key] {
			found = append(found, table.Printable(fmt.Sprintf("%s, %s: %s in %s, but %s in %s", m.Name(), key, other[key], otherName, value, name)))
		}
	}
	return found
}

func distinct(lines []string) []string { return slices.Compact(slices.Sorted(slices.Values(lines))) }
