// Package check holds a run's metrics to a baseline, to catch a loss of accuracy,
// and compares two runs.
//
// An exact metric may not move either way. A user's listener may only get better,
// by final success and by mean turns. So may a trained one at the baseline's seed;
// at another it may fall by what its measured spread over seeds explains.
// Timings are compared, but fail only on request.
// Two runs that were not measured on the same inputs are not compared at all.
package check

import (
	"cmp"
	"errors"
	"fmt"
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
	// EveryTurn holds at every turn the curves that are otherwise held by their end and their mean turns.
	EveryTurn bool
	// Horizon, if not zero, is the turn at which mean turns counts a failure, in place of the tables' default.
	Horizon int
}

// A Status is what became of one metric.
type Status string

// The statuses.
const (
	Passed   Status = "passed"
	Improved Status = "improved" // by more than the tolerance
	NotGated Status = "not gated"
	Worse    Status = "worse"
	Changed  Status = "changed" // an exact metric that did not get worse, but moved
	Slower   Status = "slower"
	Missing  Status = "missing"
	NaN      Status = "not a number"
)

// Failed reports whether the status fails the check.
func (s Status) Failed() bool { return s != Passed && s != Improved && s != NotGated }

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
	// Wide counts the trained metrics that got the tolerance of another seed.
	Wide int
	// Embedded is set if the baseline is the embedded reference.
	Embedded bool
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
	o.Tolerance = cmp.Or(o.Tolerance, b.tolerance)
	b, current := b.where(func(name string) bool { return section.Selected(name, o.Only) }), index(run)
	held := b.held(current)
	if err := refuseMixedBuilds(held); err != nil {
		return Outcome{}, err
	}
	outcome := Outcome{Baseline: b.Name, OtherBuild: len(held) > 0 && held[0].Build != recipe.Build()}
	outcome.Embedded = b.embedded
	outcome.Notes, _ = recipe.Notes(held)
	var unlike []string
	spreads := knownSpreads{}
	for _, r := range b.Results {
		unlike = append(unlike, r.differences(run, current)...)
		found := Findings{Result: r.Name, Absent: !slices.ContainsFunc(run, func(m section.Measured) bool { return m.Name() == r.Name })}
		for _, e := range r.Metrics {
			now, ok := current[e.Name]
			delete(current, e.Name)
			if ok && r.ofEarlierMethod(now) {
				outcome.Notes = distinct(append(outcome.Notes, earlyNote))
				continue
			}
			t := trial{Expected: e, now: now.Metric, sameSeed: ok && now.of.Seed == r.Seed}
			if ok && e.Gate == section.Trained {
				if t = t.withSameDraws(r, now.of.Machine); !t.sameDraws && o.Tolerance == nil {
					t.SD = spreads.of(e, now.of.Quick)
					outcome.Wide++
				}
			}
			found.Findings = append(found.Findings, o.judge(t, ok)...)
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
