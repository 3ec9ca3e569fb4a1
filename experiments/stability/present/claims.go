package present

import (
	"fmt"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"pragrank/experiments/stability"
	"pragrank/internal/table"
	"pragrank/section"
)

// deviations lists how a run differs from Appendix B.2. More lexicons include the paper's.
func deviations(p stability.Params) section.Deviations {
	paper := stability.Defaults()
	return slices.Concat(
		section.Deviation("--p", fmt.Sprint(slices.Sorted(slices.Values(p.P))), fmt.Sprint(paper.P)),
		section.Deviation("--min-size", p.MinSize, paper.MinSize),
		section.Deviation("--max-size", p.MaxSize, paper.MaxSize),
		section.Deviation("--lexicons", min(p.Lexicons, paper.Lexicons), paper.Lexicons),
		section.Deviation("--iterations", p.Iterations, paper.Iterations))
}

// claims judges Appendix B.2. With no cells, or with deviations, its claims were not run.
func claims(cells []stability.Cell, deviations section.Deviations) []section.Claim {
	const trendRule = "Averaged over the other factor, the mean must end above where it starts, and never fall by more than sampling " +
		"error (5%, Bonferroni over all pairs). Only a run at the paper's sizes counts."
	claim := func(id, statement, printed, rule string) section.Claim {
		return section.Claim{ID: "stability/" + id, Place: "App. B.2", Statement: statement, Printed: table.Text(printed), Rule: rule,
			Verdict: section.NotRun, Evidence: "stability"}
	}
	floor := claim("floor", "stability: lowest mean", ">0.8",
		"Exact if every cell's mean is above 0.8; within sampling error if every cell's 95% interval reaches above it. Only a run at the paper's sizes counts.")
	byP, bySize := claim("p", "stability grows with p", "grows", trendRule), claim("size", "stability grows with size", "grows", trendRule)
	cells = slices.DeleteFunc(slices.Clone(cells), func(c stability.Cell) bool { return len(c.Values) < 2 })
	if len(deviations) > 0 {
		floor.Remark, byP.Remark, bySize.Remark = deviations.Remark(), deviations.Remark(), deviations.Remark()
	} else if len(cells) > 0 {
		judgeFloor(&floor, cells)
		judgeTrend(&byP, "p", marginal(cells, func(c stability.Cell) float64 { return c.P }))
		judgeTrend(&bySize, "size", marginal(cells, func(c stability.Cell) float64 { return float64(c.Size) }))
	}
	return []section.Claim{floor, byP, bySize}
}

func judgeFloor(claim *section.Claim, cells []stability.Cell) {
	const floor = 0.8
	lowest, reaches := cells[0], true
	below, lexicons := 0, 0
	for _, c := range cells {
		if c.Mean < lowest.Mean {
			lowest = c
		}
		reaches = reaches && c.Hi > floor
		for _, value := range c.Values {
			if lexicons++; value <= floor {
				below++
			}
		}
	}
	claim.Ours, claim.Verdict = table.Decimal(lowest.Mean, 3), section.WithinError.If(reaches)
	if lowest.Mean > floor {
		claim.Verdict = section.Exact
	}
	claim.Remark = fmt.Sprintf("The lowest mean is at p = %v and size %d. Of single lexicons, %s are at or below 0.8.",
		lowest.P, lowest.Size, table.Percent(float64(below)/float64(lexicons), 1))
}

// A level is the mean of the cells that share one value of a factor, with that mean's variance.
type level struct{ at, mean, variance float64 }

func marginal(cells []stability.Cell, factor func(stability.Cell) float64) []level {
	groups := map[float64][]stability.Cell{}
	for _, c := range cells {
		groups[factor(c)] = append(groups[factor(c)], c)
	}
	var levels []level
	for _, at := range slices.Sorted(maps.Keys(groups)) {
		l, k := level{at: at}, float64(len(groups[at]))
		for _, c := range groups[at] {
			l.mean += c.Mean / k
			l.variance += stat.Variance(c.Values, nil) / float64(len(c.Values)) / (k * k)
		}
		levels = append(levels, l)
	}
	return levels
}

func judgeTrend(claim *section.Claim, factor string, levels []level) {
	pairs := max(len(levels)*(len(levels)-1)/2, 1)
	z := distuv.UnitNormal.Quantile(1 - 0.05/float64(pairs))
	var peak, trough level // of the deepest fall beyond sampling error
	for i, later := range levels {
		for _, earlier := range levels[:i] {
			if fall := earlier.mean - later.mean; fall > z*math.Sqrt(earlier.variance+later.variance) && fall > peak.mean-trough.mean {
				peak, trough = earlier, later
			}
		}
	}
	first, last := levels[0], levels[len(levels)-1]
	describe := func(l level) string { return fmt.Sprintf("%.3f at %s %v", l.mean, factor, l.at) }
	switch {
	case peak != trough:
		claim.Ours, claim.Verdict = table.Text("dips"), section.NotReproduced
		claim.Remark = fmt.Sprintf("The mean falls from %s to %s, and ends at %s.", describe(peak), describe(trough), describe(last))
		if last.mean > trough.mean {
			claim.Remark += " So it does grow past the dip, and the paper's caption says \"overall\"."
		}
	case last.mean > first.mean:
		claim.Ours, claim.Verdict = table.Text("grows"), section.Exact
		claim.Remark = fmt.Sprintf("The mean rises from %s to %s.", describe(first), describe(last))
	default:
		claim.Ours, claim.Verdict = table.Text("flat"), section.NotReproduced
	}
}
