// Package check holds a run's metrics to a baseline, to catch a loss of accuracy,
// and compares two runs.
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

	"pragrank/internal/recipe"
	"pragrank/section"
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
	Unit                section.Unit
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
	// Notes say what was dropped from the inputs of the metrics that were checked.
	Notes []string
	// OtherBuild is set if the results were not computed by this executable.
	OtherBuild bool
}

// A located is a run's metric with its result.
type located struct {
	section.Metric
	of *section.Measured
}

func index(run []section.Measured) map[string]located {
	metrics := map[string]located{}
	for i, r := range run {
		for _, m := range r.Metrics {
			metrics[m.Name] = located{m, &run[i]}
		}
	}
	return metrics
}

// Check compares a run with the baseline. An error means that they cannot be compared.
func (b Baseline) Check(run []section.Measured, o Options) (Outcome, error) {
	if err := b.checkPrefixes(o.Only); err != nil {
		return Outcome{}, err
	}
	b, current := b.only(o.Only), index(run)
	held := b.held(current)
	if err := refuseMixedBuilds(held); err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Baseline: b.Name, OtherBuild: len(held) > 0 && held[0].Build != recipe.Build()}
	outcome.Notes, _ = recipe.Notes(held)
	var unlike []string
	spreads := knownSpreads{}
	for _, r := range b.Results {
		unlike = append(unlike, r.differences(run, current)...)
		found := Findings{Result: r.Name, Absent: !slices.ContainsFunc(run, func(m section.Measured) bool { return m.Name() == r.Name })}
		for _, e := range r.Metrics {
			now, ok := current[e.Name]
			delete(current, e.Name)
			if ok && e.Gate == section.Trained {
				e.SD = spreads.of(e, now.of.Quick)
			}
			found.Findings = append(found.Findings, o.judge(e, now.Metric, ok, ok && now.of.Seed == r.Seed))
		}
		outcome.Results = append(outcome.Results, found)
	}
	if len(unlike) > 0 {
		return Outcome{}, fmt.Errorf("this run cannot be compared with %s:\n  %s", b.Name, strings.Join(distinct(unlike), "\n  "))
	}
	if _, checked := outcome.Counts(); checked == 0 {
		return Outcome{}, errors.New("only timings are chosen, and they are not gated without --slowdown")
	}
	for name, m := range current {
		if m.Gate != section.Ungated && section.Selected(name, o.Only) {
			outcome.Unchecked++
		}
	}
	return outcome, nil
}

func (o Options) judge(e Expected, now section.Metric, present, sameSeed bool) Finding {
	f := Finding{Metric: e.Name, Unit: e.Unit, Baseline: e.Value, Now: now.Value, Room: math.NaN(), Status: NotGated}
	timed := e.Unit == section.Seconds && o.Slowdown > 0
	if !present {
		f.Now = math.NaN()
	}
	switch {
	case e.Gate == section.Ungated && !timed:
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
func (f *Finding) hold(e Expected, now section.Metric) {
	stray := func(before, after float64) float64 {
		switch {
		case math.IsNaN(before + after):
			return math.Inf(1)
		case e.Gate == section.Trained || e.Gate == section.Own:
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
	case f.Unit == section.Share && f.Now < f.Baseline:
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
