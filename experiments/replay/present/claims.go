package present

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

const (
	exactRule = "Deterministic: exact if ours is within 0.01 points under the standard protocol; only under the paper protocol " +
		"if it is so under that alone; otherwise not reproduced, as the same logs leave no sampling error."
	drawRule = "The authors' L0 draws among tied programs at each turn, unseeded; ours is the expectation. Within sampling " +
		"error if the printed count lies in the central 95% of such draws under the paper protocol."
	trainedRule = "The authors' networks were not released, so we train our own. Within sampling error if the printed value lies in our 95% " +
		"bootstrap interval under the paper protocol, or within the range of our seeds. Only the paper's training counts."
	retainedRule = "The paper gives no formula. We infer the released ranking's success over L1's on one log, take the log that comes " +
		"nearest, and ask that it round to the printed percentage, under the standard protocol or else the paper's."
	unreleasedRule = "The data behind it were not released."
)

func (r replays) claims() []section.Claim {
	var claims []section.Claim
	for _, p := range printedValues {
		claims = append(claims, r.valueClaim(p))
	}
	claims = append(claims, r.retainedClaim("animals", 55), r.retainedClaim("regex", 92))
	return slices.Concat(claims, userStudyClaims(), r.sizeClaims(), r.speedClaims())
}

// valueClaim judges one of the values of Figures 6 and 7.
func (r replays) valueClaim(p printed) section.Claim {
	c := section.Claim{
		ID: fmt.Sprintf("figure%d/%s/%s", figureNumbers[p.domain], p.log, p.listener), Place: fmt.Sprint("Figure ", figureNumbers[p.domain]),
		Statement: fmt.Sprintf("%s %s: %s", p.domain, p.log, p.listener), Printed: table.Percent(p.value, 2), Verdict: section.NotRun,
		Evidence: "paper",
	}
	asPaper, asStandard := r.scoresOf(p)
	if asPaper != nil {
		c.Ours = table.Percent(asPaper.success.Value, 2)
	}
	if asStandard != nil {
		c.Standard = table.Percent(asStandard.success.Value, 2)
	}
	switch {
	case p.listener == neural:
		c.Rule = trainedRule
		if asPaper != nil {
			c.Verdict, c.Remark = judgeTrained(p, r.human(p.domain, p.log, paper), asPaper)
		}
	case p.listener == literal && p.domain == "regex":
		c.Rule = drawRule
		if asPaper != nil {
			c.Verdict, c.Remark = judgeDrawn(p, asPaper)
		}
	default:
		c.Rule = exactRule
		c.Verdict, c.Remark = judgeDeterministic(p, asPaper, asStandard)
	}
	if deviations := r.deviations(cmp.Or(asPaper, asStandard)); len(deviations) > 0 {
		c.Verdict, c.Remark = section.NotRun, deviations.Remark()
	}
	return c
}

// deviations lists how a score's listener is not the paper's. The score may be nil.
func (r replays) deviations(s *score) section.Deviations {
	if s == nil {
		return nil
	}
	l, _ := r.Listener(s.listener)
	ranking, _ := s.recipe.Input(recipe.Ranking(s.listener))
	return section.Deviation(s.listener, "["+ranking.Settings+"]", "["+l.PaperSettings+"]")
}

func judgeDeterministic(p printed, asPaper, asStandard *score) (section.Verdict, string) {
	meets := func(s *score) bool { return s != nil && math.Abs(s.success.Value-p.value) <= 0.0001 }
	switch {
	case meets(asStandard):
		return section.Exact, ""
	case asPaper == nil:
		return section.NotRun, ""
	case !meets(asPaper):
		n := float64(asPaper.success.N)
		remark := fmt.Sprintf("Ours is %.0f of %.0f interactions, and the printed value %.0f.", asPaper.success.Value*n, n, p.value*n)
		if p.domain == "regex" && p.log == "H1" && p.listener == pragmatic {
			remark += " The authors' released script gives 45 on their released log."
		}
		return section.NotReproduced, remark
	case asStandard == nil:
		return section.PaperProtocol, "The standard protocol was not run."
	case p.domain == "regex" && p.log == "H0":
		return section.PaperProtocol, "Met by pooling each participant's two interactions for a target. That the paper did so is our inference."
	}
	return section.PaperProtocol, "Met when ties fall as in the authors' code."
}

func judgeDrawn(p printed, s *score) (section.Verdict, string) {
	// counts[k] is the chance that k of the interactions succeed.
	final := s.final()
	counts := make([]float64, len(final)+1)
	counts[0] = 1
	for _, chance := range final {
		for k := len(counts) - 1; k > 0; k-- {
			counts[k] += chance * (counts[k-1] - counts[k])
		}
		counts[0] *= 1 - chance
	}
	k := int(math.Round(p.value * float64(len(final))))
	twoSided := min(1, 2*floats.Sum(counts[:k+1]), 2*floats.Sum(counts[k:]))
	return section.WithinError.If(twoSided >= 0.05), fmt.Sprintf("The printed %d of %d has a two-sided p of %.2f among such draws.", k, len(final), twoSided)
}

func judgeTrained(p printed, l *log, s *score) (section.Verdict, string) {
	// The rule is at 95% whatever the options say.
	interval, spread := l.bootstrap(section.Defaults()).Mean(s.final(), stats.Share), s.spread()
	remark := fmt.Sprintf("The authors' networks were not released. Ours have %s by the paper's bootstrap", table.PercentInterval(interval, 1))
	seeds := "; the spread over seeds was not measured."
	if spread.N > 1 {
		seeds = fmt.Sprintf(", and from %s to %s over %d seeds.", table.Percent(spread.Min, 1), table.Percent(spread.Max, 1), spread.N)
	}
	return section.WithinError.If(interval.Contains(p.value) || spread.Min <= p.value && p.value <= spread.Max), remark + seeds
}

// retainedClaim judges the introduction's share of RSA's accuracy that a ranking keeps.
func (r replays) retainedClaim(domain string, percent float64) section.Claim {
	c := section.Claim{
		ID: "introduction/retained/" + domain, Place: "Sec. 1", Statement: domain + ": share of L1's accuracy retained",
		Printed: table.Percent(percent/100, 0), Rule: retainedRule, Verdict: section.NotRun, Evidence: "paper",
	}
	ratio := func(l *log) float64 {
		if ranked, exact := l.score(released), l.score(pragmatic); ranked != nil && exact != nil {
			return ranked.success.Value / exact.success.Value
		}
		return math.NaN()
	}
	miss := func(share float64) float64 { return math.Abs(100*share - percent) }
	h0, h1 := ratio(r.human(domain, "H0", paper)), ratio(r.human(domain, "H1", paper))
	if math.IsNaN(h0 + h1) {
		return c
	}
	asPaper, asStandard := h0, ratio(r.human(domain, "H0", standard))
	if miss(h1) < miss(h0) {
		asPaper, asStandard = h1, ratio(r.human(domain, "H1", standard))
	}
	c.Ours, c.Standard = table.Percent(asPaper, 1), table.Percent(asStandard, 1)
	c.Verdict = section.PaperProtocol.If(miss(asPaper) <= 0.5)
	if miss(asStandard) <= 0.5 {
		c.Verdict = section.Exact
	}
	c.Remark = fmt.Sprintf("The ratio is %s on H0 and %s on H1; the nearer is %.2f points from the printed figure.",
		table.Percent(h0, 1), table.Percent(h1, 1), miss(asPaper))
	return c
}

// userStudyClaims lists what rests on the logs of Figure 5.
func userStudyClaims() []section.Claim {
	const ranked, unranked = 0.9375, 0.6563
	claim := func(id, place, statement string, printed table.Cell, remark string) section.Claim {
		return section.Claim{ID: id, Place: place, Statement: statement, Printed: printed, Rule: unreleasedRule,
			Verdict: section.NotTestable, Remark: remark, Chapter: section.Study}
	}
	counts := "The printed values are 30 and 21 of 32, which fits 8 participants with 4 regexes each; the caption says 24 regexes."
	gains := fmt.Sprintf("Figure 5's printed values differ by %.1f points, or %.1f%% relative.", 100*(ranked-unranked), 100*(ranked/unranked-1))
	return []section.Claim{
		claim("figure5/anneal", "Figure 5", "user study: ranking", table.Percent(ranked, 2), counts),
		claim("figure5/"+literal, "Figure 5", "user study: L0", table.Percent(unranked, 2), counts),
		claim("introduction/gain", "Sec. 1", "user study: gain over L0", table.Percent(0.27, 0), gains),
		claim("introduction/relative-gain", "Sec. 1", "user study: relative gain", table.Percent(0.41, 0), gains),
	}
}
