package check

import (
	"cmp"
	"math"
	"path"

	"pragrank/section"
)

// A trial is one metric of the baseline beside the run's.
type trial struct {
	Expected
	now      section.Metric
	sameSeed bool
	// sameDraws is set for a trained metric that should come out as it did; see withSameDraws.
	sameDraws bool
}

// judge returns the finding on a metric and, for a curve that may rise, that on its mean turns.
func (o Options) judge(t trial, present bool) []Finding {
	f := Finding{Metric: t.Name, Unit: t.Unit, Baseline: t.Value, Now: t.now.Value, Room: math.NaN(), Status: NotGated}
	timed := t.Unit == section.Seconds && o.Slowdown > 0
	if !present {
		f.Now = math.NaN()
	}
	switch {
	case t.Gate == section.Ungated && !timed:
	case !present:
		f.Status = Missing
	case math.IsNaN(f.Baseline + f.Now):
		f.Status = NaN
	case timed:
		if f.Room, f.Status = t.Value*(o.Slowdown-1), Passed; f.Now > f.Baseline+f.Room {
			f.Status = Slower
		}
	default:
		f.Room = o.tolerance(t)
		return o.hold(t, f)
	}
	return []Finding{f}
}

func (o Options) hold(t trial, f Finding) []Finding {
	f.Status = t.status(f.Baseline, f.Now, f.Room)
	// A tolerance for chance is wide enough for any turn. Without one, a better listener often loses at some turn.
	byEnds := t.Gate == section.Own || t.sameDraws
	findings := []Finding{f}
	if (!byEnds || o.EveryTurn) && !f.Status.Failed() {
		findings[0] = t.worstTurn(f)
	}
	if byEnds && len(t.ByTurn) > 0 && len(t.now.ByTurn) > 0 {
		findings = append(findings, t.meanTurns(f.Room, cmp.Or(o.Horizon, section.Defaults().Horizon)))
	}
	return findings
}

func (t trial) mayRise() bool { return t.Gate == section.Trained || t.Gate == section.Own }

func (t trial) status(before, after, room float64) Status {
	switch {
	case math.IsNaN(before + after):
		return NaN
	case math.Abs(after-before) <= room:
		return Passed
	case after > before && t.mayRise():
		return Improved
	case after < before && t.Unit == section.Share:
		return Worse
	}
	return Changed
}

// worstTurn returns the finding at the turn that fails by most, or f if none fails.
func (t trial) worstTurn(f Finding) Finding {
	worst := 0.0
	for i, before := range t.ByTurn {
		after := byTurn(t.now.Values(), i+1)
		status, by := t.status(before, after, f.Room), math.Abs(after-before)
		if status.Failed() && (by > worst || status == NaN) {
			worst, f.Turn, f.Baseline, f.Now, f.Status = by, i+1, before, after, status
		}
	}
	return f
}

// byTurn returns a curve's value by a turn, counted from 1. A curve stays at its end.
func byTurn(curve []float64, turn int) float64 { return curve[min(turn, len(curve))-1] }

// meanTurns takes both sides from their curves, so that they have one horizon whatever they were reported
// with. Its tolerance is what a curve adds by lying lower by room at every turn.
func (t trial) meanTurns(room float64, horizon int) Finding {
	mean := func(curve []float64) float64 {
		turns := 1.0
		for turn := 1; turn < horizon; turn++ {
			turns += 1 - byTurn(curve, turn)
		}
		return turns
	}
	f := Finding{
		Metric: path.Dir(t.Name) + "/" + section.MeanTurns, Unit: section.Number,
		Baseline: mean(t.ByTurn), Now: mean(t.now.ByTurn), Room: room * float64(horizon-1),
	}
	f.Status = t.status(-f.Baseline, -f.Now, f.Room) // fewer is better
	return f
}
