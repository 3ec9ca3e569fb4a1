package present

import (
	"context"
	"fmt"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"pragrank/game"
	"pragrank/internal/seed"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// A pair compares two listeners on the same interactions, by one measure.
type pair struct {
	first, second *score
	difference    stats.Estimate // first less second
	p, holm       float64
}

// compare tests the chosen pairs of listeners by each measure. It holds the sums
// of one measure at a time, as a log may have a million clusters.
func (l *log) compare(ctx context.Context, o section.Options) (err error) {
	l.pairs, l.tests = map[string][]pair{}, map[string]int{}
	sums := make([][]float64, len(l.Outcomes))
	for _, m := range comparedBy(o) {
		for i, s := range l.scores {
			sums[i] = l.clusters.Sums(s.values(m))
		}
		if l.pairs[m.name], err = l.testPairs(ctx, sums, m, o); err != nil {
			return err
		}
	}
	return nil
}

// testPairs takes each listener's sum within each cluster. The pairs are one family for Holm's
// method. Listeners with equal sums are one to every test, so they do not make the family larger.
func (l *log) testPairs(ctx context.Context, sums [][]float64, m measure, o section.Options) (pairs []pair, err error) {
	twins := make([]int, len(sums))
	for i := range sums {
		twins[i] = slices.IndexFunc(sums, func(other []float64) bool { return slices.Equal(other, sums[i]) })
	}
	var ps []float64
	tests, testOf := map[[2]int]int{}, map[int]int{} // places in ps, by twins and by pair
	differences := make([]float64, l.clusters.Len())
	for i, first := range l.scores {
		for j, second := range l.scores {
			if o.Against == "" && j >= i || o.Against != "" && (second.listener != o.Against || i == j) {
				continue
			}
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			p := l.test(first, second, floats.SubTo(differences, sums[i], sums[j]), m, o)
			if key := [2]int{min(twins[i], twins[j]), max(twins[i], twins[j])}; key[0] != key[1] {
				if _, known := tests[key]; !known {
					tests[key], ps = len(ps), append(ps, p.p)
				}
				testOf[len(pairs)] = tests[key]
			}
			pairs = append(pairs, p)
		}
	}
	adjusted := stats.Holm(ps)
	for i, test := range testOf {
		pairs[i].holm = adjusted[test]
	}
	l.tests[m.name] = len(ps)
	return pairs, nil
}

// test compares two listeners by their difference within each cluster, as if that were the only test.
func (l *log) test(first, second *score, differences []float64, m measure, o section.Options) pair {
	p := stats.SignFlip(differences, seed.Source(0, "sign flip "+l.id()))
	return pair{first, second, l.clusters.MeanOfSums(differences, stats.Range{Min: m.Min - m.Max, Max: m.Max - m.Min}, o.Level), p, p}
}

// testAlone compares two listeners' final success, outside any family of tests.
func (r replays) testAlone(l *log, first, second *score) pair {
	differences := first.final()
	floats.Sub(differences, second.final())
	return l.test(first, second, l.clusters.Sums(differences), finalSuccess(), r.Options)
}

// canDetect reports whether the least p, that of units which all agree, would survive Holm's correction.
func (r replays) canDetect(l *log, m measure) bool {
	return float64(l.tests[m.name])*math.Pow(2, float64(1-l.clusters.Len())) <= 1-r.Level
}

// What a test can find of the first listener.
const better, worse, undetected = "better", "worse", "~"

func (p pair) finding(m measure, alpha float64) string {
	switch {
	case p.holm > alpha:
		return undetected
	case (p.difference.Value < 0) == m.lowerIsBetter:
		return better
	}
	return worse
}

// pairedIntervalNote says what the intervals of differences are, which no bootstrap makes.
func (r replays) pairedIntervalNote() string {
	if r.CI == section.ByBootstrap {
		return "Intervals are " + r.Percent() + ", over interactions."
	}
	return r.intervalNote()
}

func (r replays) comparisonTable(logs []*log, m measure) table.Table {
	t := table.Table{
		Name: m.name, Title: m.title + ", standard protocol",
		Columns: []string{"domain", "log", "listener", "against", m.heading, "p", "Holm p", "finding"},
		Notes: []string{m.note + " " + r.pairedIntervalNote() +
			" p is from a sign-flip test of the same units, exact up to 20. " +
			"Holm's correction is within each log, and decides the finding; the intervals are not corrected. " +
			"~ marks no detectable difference, which is not equality."},
	}
	if len(r.Only) > 0 {
		t.Notes = append(t.Notes, "Holm's correction also counts the pairs of any listeners that are not shown.")
	}
	alpha := 1 - r.Level
	var powerless []string
	for _, l := range logs {
		pairs, units := l.pairs[m.name], l.clusters.Len()
		for _, p := range pairs {
			t.Add(table.Text(l.domain), table.Text(l.Name), table.Text(p.first.listener), table.Text(p.second.listener),
				m.cell(p.difference), table.PValue(p.p), table.PValue(p.holm), table.Text(p.finding(m, alpha)))
		}
		if !r.canDetect(l, m) {
			powerless = append(powerless, fmt.Sprintf("%s %s (%d units, %d pairs)", l.domain, l.Name, units, l.tests[m.name]))
		}
	}
	if len(powerless) > 0 {
		t.Notes = append(t.Notes, "However large, no difference could be detected in "+strings.Join(powerless, ", ")+
			". --against LISTENER tests fewer pairs.")
	}
	if slices.ContainsFunc(logs, func(l *log) bool { return l.Source != game.Simulated }) {
		t.Notes = append(t.Notes, "Replay favours the listener who was there: "+
			"a log ends when that listener guessed right or the person gave up.")
	}
	t.Notes = append(t.Notes, r.cautions(logs)...)
	return t
}
