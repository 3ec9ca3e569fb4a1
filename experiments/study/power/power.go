// Package power says, by simulation, how many participants a study needs.
//
// It simulates outcomes and not examples: no model of a speaker says how far apart people
// will put two robots, so the researcher names the difference that is worth finding.
// Each simulated study is then put to the test that the study's report uses.
package power

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"pragrank/experiments/study"
	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/stats"
)

const (
	// Studies is how many are simulated of each size, which gives a power of 80% to within 2 points.
	Studies = 2000
	// MaxParticipants is where the search stops.
	MaxParticipants = 5000
)

// Params describe the study that is planned.
type Params struct {
	Success    float64 // of the worse robot, in percent
	Difference float64 // by which the other is better, in points
	// Correlation is that of the normal variables behind one participant's rounds with one robot.
	// What the two robots share is left out, which errs towards more participants.
	Correlation float64
	Targets     int     // for each participant
	Level       float64 // a difference is found if p < 1 - Level
	Power       float64 // the wanted chance of finding it
}

// Defaults has the success of the paper's L0, to the nearest point, and no difference yet.
func Defaults() Params {
	return Params{Success: 66, Correlation: 0.2, Targets: study.Defaults().Targets, Level: 0.95, Power: 0.8}
}

// Check returns an error that names the flag of a value out of range.
func (p Params) Check() error {
	within := func(flag string, x, lo, hi float64) error {
		if x >= lo && x <= hi {
			return nil
		}
		return fmt.Errorf("%s must be from %g to %g, not %g", flag, lo, hi, x)
	}
	return cmp.Or(
		within("--success, in percent,", p.Success, 1, 99),
		within(fmt.Sprintf("--difference, in points above a --success of %g,", p.Success),
			p.Difference, 1, 100-p.Success),
		within("--correlation", p.Correlation, 0, 1),
		bounds.Check("--targets", p.Targets, 1, study.MaxTargets),
		within("--level", p.Level, 0.5, 0.999),
		within("--power", p.Power, 0.5, 0.99),
	)
}

// Needed returns the fewest participants who give the wanted power, and the power that they give.
func Needed(ctx context.Context, p Params, runSeed uint64) (participants int, power float64, err error) {
	if err := p.Check(); err != nil {
		return 0, 0, err
	}
	// The size doubles until it is enough, and the gap is then halved.
	for tooFew := 0; participants != tooFew+1; {
		n := (tooFew + participants) / 2
		if participants == 0 {
			n = min(max(2*tooFew, 8), MaxParticipants)
		}
		switch found, err := p.of(ctx, n, runSeed); {
		case err != nil:
			return 0, 0, err
		case found >= p.Power:
			participants, power = n, found
		case n == MaxParticipants:
			return 0, 0, fmt.Errorf("even %d participants find it only %.0f%% of the time; give more --targets",
				n, 100*found)
		default:
			tooFew = n
		}
	}
	return participants, power, nil
}

// of returns the share of simulated studies of a size that find the difference. A
// larger study has the participants of a smaller one, so power rises smoothly with size.
func (p Params) of(ctx context.Context, participants int, runSeed uint64) (float64, error) {
	found := make([]float64, Studies)
	worse := distuv.UnitNormal.Quantile(p.Success / 100)
	better := distuv.UnitNormal.Quantile(min(1, (p.Success+p.Difference)/100))
	err := parallel.For(ctx, 0, Studies, func(i int) error {
		r, totals := seed.Rand(runSeed, "power", i), make([]float64, participants)
		for j := range totals {
			totals[j] = p.wins(r, better) - p.wins(r, worse)
		}
		if floats.Sum(totals) > 0 && stats.SignFlip(totals, seed.Source(runSeed, "power test", i)) < 1-p.Level {
			found[i] = 1
		}
		return nil
	})
	return floats.Sum(found) / Studies, err
}

// wins draws one participant's rounds with one robot. A round is won if a unit normal is below the threshold.
func (p Params) wins(r *rand.Rand, threshold float64) (wins float64) {
	personal := math.Sqrt(p.Correlation) * r.NormFloat64()
	for range p.Targets {
		if personal+math.Sqrt(1-p.Correlation)*r.NormFloat64() < threshold {
			wins++
		}
	}
	return wins
}
