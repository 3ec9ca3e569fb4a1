// Package check holds a run's metrics to a baseline, to catch a loss of accuracy.
//
// An exact metric may not move either way. A trained one may fall by what its
// measured spread over seeds explains, and a user's listener may only rise. A
// curve is held at every turn. Timings are compared, but fail only on request.
// Two runs that were not measured on the same inputs are not compared at all.
package check

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/internal/report/section"
	"pragrank/internal/results"
)

// Options says what to check. The zero value checks every metric's accuracy.
type Options struct {
	Only []string // prefixes of the metrics' names
	// Tolerance, if set, is how far a trained or a user's listener may fall.
	Tolerance *float64
	// Slowdown, if not zero, is the factor by which a timing may grow.
	Slowdown float64
}

// A Status is what became of one metric.
type Status string

// The statuses.
const (
	Passed   Status = "passed"
	NotGated Status = "not gated"
	Worse    Status = "worse"
	Changed  Status = "changed" // an exact metric that did not get worse, but moved
	Slower   Status = "slower"
	Missing  Status = "missing"
	NaN      Status = "not a number"
)

// Failed reports whether the status fails the check.
func (s Status) Failed() bool { return s != Passed && s != NotGated }

// A Finding is one metric against its baseline, at the turn where it fares worst.
type Finding struct {
	Metric              string
	Turn                int // from 1; 0 for the metric's own value
	Unit                results.Unit
	Baseline, Now, Room float64 // Room is the tolerance, and NaN for none
	Status              Status
}

// Findings are those of one of the baseline's results.
type Findings struct {
	Result   string
	Absent   bool // the run has no such result
	Findings []Finding
}

// An Outcome is a whole check.
type Outcome struct {
	Baseline string
	Results  []Findings
	// Unchecked counts the run's gated metrics that the baseline lacks.
	Unchecked int
	// OtherBuild is set if the results were not computed by this executable.
	OtherBuild bool
}

// A located is a run's metric with its result.
type located struct {
	results.Metric
	of *section.Measured
}

func index(run []*section.Measured) map[string]located {
	metrics := map[string]located{}
	for _, r := range run {
		for _, m := range r.Metrics {
			metrics[m.Name] = located{m, r}
		}
	}
	return metrics
}

// Check compares a run with the baseline. An error means that they cannot be compared.
func (b Baseline) Check(run []*section.Measured, o Options) (Outcome, error) {
	if err := errors.Join(refuseMixedBuilds(run), b.checkPrefixes(o.Only)); err != nil {
		return Outcome{}, err
	}
	outcome, current, spreads := Outcome{Baseline: b.Name}, index(run), knownSpreads{}
	var differences []string
	for _, r := range b.Results {
		r.Metrics = slices.DeleteFunc(slices.Clone(r.Metrics), func(e Expected) bool { return !results.Selected(e.Name, o.Only) })
		if len(r.Metrics) == 0 {
			continue
		}
		i := slices.IndexFunc(run, func(m *section.Measured) bool { return m.Name() == r.Name })
		found := Findings{Result: r.Name, Absent: i < 0}
		if i >= 0 {
			differences = append(differences, r.differences(run[i], current)...)
			outcome.OtherBuild = run[i].Build != results.Build()
		}
		for _, e := range r.Metrics {
			now, ok := current[e.Name]
			delete(current, e.Name)
			if ok && e.Gate == results.Trained {
				e.SD = spreads.of(e, now.of.Quick)
			}
			found.Findings = append(found.Findings, o.judge(e, now.Metric, ok, ok && now.of.Seed == r.Seed))
		}
		outcome.Results = append(outcome.Results, found)
	}
	if len(differences) > 0 {
		return Outcome{}, fmt.Errorf("this run cannot be compared with %s:\n  %s", b.Name, strings.Join(differences, "\n  "))
	}
	if _, checked := outcome.Counts(); checked == 0 {
		return Outcome{}, errors.New("only timings are chosen, and they are not gated without --slowdown")
	}
	for name, m := range current {
		if m.Gate != results.Ungated && results.Selected(name, o.Only) {
			outcome.Unchecked++
		}
	}
	return outcome, nil
}

func refuseMixedBuilds(run []*section.Measured) error {
	for _, r := range run {
		if first := run[0]; r.Build != first.Build {
			return fmt.Errorf("the folder mixes builds: %s is from %s (build %s), and %s from %s (build %s); run them again with one build, or into a new --out",
				first.Name(), first.Version, first.Build, r.Name(), r.Version, r.Build)
		}
	}
	return nil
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

// differences says how a run's result was not measured as the baseline's was.
func (r Result) differences(now *section.Measured, current map[string]located) []string {
	if r.Setup != nil {
		return now.Differences(r.Setup, "the baseline", "this run")
	}
	for _, e := range r.Metrics { // of a metrics file, which records only the sizes of samples
		if m := current[e.Name]; e.Gate != results.Ungated && e.N > 0 && m.N > 0 && e.N != m.N {
			return []string{fmt.Sprintf("%s: n is %d in the baseline, and %d in this run", e.Name, e.N, m.N)}
		}
	}
	return nil
}

func (o Options) judge(e Expected, now results.Metric, present, sameSeed bool) Finding {
	f := Finding{Metric: e.Name, Unit: e.Unit, Baseline: e.Value, Now: now.Value, Room: math.NaN(), Status: NotGated}
	timed := e.Unit == results.Seconds && o.Slowdown > 0
	if !present {
		f.Now = math.NaN()
	}
	switch {
	case e.Gate == results.Ungated && !timed:
	case !present:
		f.Status = Missing
	case math.IsNaN(e.Value + now.Value):
		f.Status = NaN
	case timed:
		if f.Room, f.Status = e.Value*(o.Slowdown-1), Passed; f.Now > f.Baseline+f.Room {
			f.Status = Slower
		}
	default:
		f.Room = o.tolerance(e, now, sameSeed)
		f.hold(e, now)
	}
	return f
}

// hold judges the value, and if that passes, the turn at which the curve strays most.
func (f *Finding) hold(e Expected, now results.Metric) {
	stray := func(before, after float64) float64 {
		switch {
		case math.IsNaN(before + after):
			return math.Inf(1)
		case e.Gate == results.Trained || e.Gate == results.Own:
			return before - after
		}
		return math.Abs(before - after)
	}
	worst, curve := stray(f.Baseline, f.Now), now.Values()
	if worst <= f.Room {
		for i, before := range e.ByTurn {
			after := curve[min(i, len(curve)-1)] // a curve stays at its end
			if s := stray(before, after); s > max(worst, f.Room) {
				worst, f.Turn, f.Baseline, f.Now = s, i+1, before, after
			}
		}
	}
	switch {
	case worst <= f.Room:
		f.Status = Passed
	case math.IsNaN(f.Baseline + f.Now):
		f.Status = NaN
	case f.Unit == results.Share && f.Now < f.Baseline:
		f.Status = Worse
	default:
		f.Status = Changed
	}
}

// count returns the number of findings whose status is picked.
func (r Findings) count(pick func(Status) bool) int {
	n := 0
	for _, f := range r.Findings {
		if pick(f.Status) {
			n++
		}
	}
	return n
}

func gated(s Status) bool { return s != NotGated }

// Counts returns the number of metrics that failed, and of those that could have.
func (o Outcome) Counts() (failed, checked int) {
	for _, r := range o.Results {
		failed, checked = failed+r.count(Status.Failed), checked+r.count(gated)
	}
	return failed, checked
}
