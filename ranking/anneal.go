package ranking

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"pragrank/internal/bounds"
	"pragrank/internal/seed"
)

// AnnealSettings are the parameters of Algorithm 2.
type AnnealSettings struct {
	Window    int // V: the draws over which swaps are counted
	Patience  int // t: the windows compared, at least 2
	Threshold int // T: it stops when their counts differ by less than this
	MaxDraws  int // it stops at the end of the window that reaches this, converged or not
}

// Validate returns an error, which starts with the setting's name, if one is out of range.
func (s AnnealSettings) Validate() error {
	return cmp.Or(
		bounds.Check("window", s.Window, 1, 1e9),
		bounds.Check("patience", s.Patience, 2, 10_000),
		bounds.Check("threshold", s.Threshold, 1, 1e9),
		bounds.AtLeast("max-draws", s.MaxDraws, 1),
	)
}

// DefaultAnnealing has windows so long that chance moves a count by about 350,
// far less than the threshold. So the rule waits for the trend to level out,
// where the authors' (V = 10,000, t = 5, T = 10) waits for five counts that
// happen to be alike.
var DefaultAnnealing = AnnealSettings{Window: 1_000_000, Patience: 10, Threshold: 1500, MaxDraws: 500_000_000}

// Annealed is a ranking from Algorithm 2, with its swap counts.
type Annealed struct {
	Ranking   Ranking
	Swaps     []int // in each window
	Converged bool  // false if MaxDraws stopped it
}

// Anneal runs Algorithm 2. From a random order, it draws a record and two of
// its programs, and swaps them if the record orders them the other way. Records
// with no preference are never drawn; a tied pair is a draw without a swap.
func Anneal(ctx context.Context, d *Dataset, s AnnealSettings, runSeed uint64) (Annealed, error) {
	if err := s.Validate(); err != nil {
		return Annealed{}, err
	}
	source := seed.Source(runSeed, "anneal")
	places := make([]int32, d.Programs)
	for w, place := range rand.New(source).Perm(d.Programs) {
		places[w] = int32(place)
	}
	records := d.informativeRecords(func(int32) bool { return true })
	a := Annealed{Converged: len(records) == 0}
	for !a.Converged && len(a.Swaps)*s.Window < s.MaxDraws {
		swaps := 0
		for left := s.Window; left > 0; left -= drawsAtOnce {
			if err := ctx.Err(); err != nil {
				return Annealed{}, err
			}
			swaps += swapSome(places, records, min(left, drawsAtOnce), source)
		}
		if a.Swaps = append(a.Swaps, swaps); len(a.Swaps) >= s.Patience {
			last := a.Swaps[len(a.Swaps)-s.Patience:]
			a.Converged = slices.Max(last)-slices.Min(last) < s.Threshold
		}
	}
	a.Ranking = make(Ranking, d.Programs)
	for w, place := range places {
		a.Ranking[w] = float64(d.Programs - int(place))
	}
	return a, nil
}

// drawsAtOnce is how many pairs are drawn before any is looked at. The draws do
// not depend on the order, so the processor can fetch many from memory at once.
// BenchmarkAnneal/animals takes 0.34 s, and 0.59 s with one at a time (AMD EPYC).
const drawsAtOnce = 256

// swapSome draws pairs, swaps those that are out of order, and counts the swaps.
func swapSome(places []int32, records [][]Entry, draws int, source *rand.PCG) (swaps int) {
	var rankings [drawsAtOnce][]Entry
	var pairs [drawsAtOnce][2]Entry
	for i := range draws {
		record, _ := bits.Mul64(source.Uint64(), uint64(len(records)))
		rankings[i] = records[record]
	}
	for i, ranking := range rankings[:draws] {
		pairs[i][0], pairs[i][1] = drawPair(ranking, source)
	}
	for _, pair := range pairs[:draws] {
		better, worse := pair[0], pair[1]
		p, q := places[better.Program], places[worse.Program]
		if better.Place < worse.Place && p > q {
			places[better.Program], places[worse.Program] = q, p
			swaps++
		}
	}
	return swaps
}

// drawPair draws two different entries of a ranking, the earlier one first.
func drawPair(ranking []Entry, source *rand.PCG) (Entry, Entry) {
	// Each half of one random word is scaled to an index.
	random, n := source.Uint64(), uint64(len(ranking))
	i := (random >> 32) * n >> 32
	j := (random & math.MaxUint32) * (n - 1) >> 32
	if j >= i {
		j++
	}
	return ranking[min(i, j)], ranking[max(i, j)]
}

// informativeRecords returns the ranking of each record that has a preference
// and whose target is wanted.
func (d *Dataset) informativeRecords(wanted func(target int32) bool) [][]Entry {
	var rankings [][]Entry
	for _, p := range d.Prefixes {
		for _, w := range p.Targets {
			if p.hasPreference() && wanted(w) {
				rankings = append(rankings, p.Ranking)
			}
		}
	}
	return rankings
}
