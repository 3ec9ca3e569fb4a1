package ranking

import (
	"context"

	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// maxCycleWork bounds the pairs that Cycles looks at. Their number grows with
// the square of the lexicon, so past this it looks at a sample of the programs.
const maxCycleWork = 2e9

// Cycles is how far a dataset contradicts itself, with records weighted as in Agreement.
type Cycles struct {
	// Contradicted is the share of preferences whose opposite occurs too.
	Contradicted float64
	// Bound is the pairwise agreement of taking, for each pair, the heavier side.
	// No ranking has more; longer cycles may keep the best one below it.
	Bound float64
	// Sampled says that both were estimated from the pairs of a sample of the programs.
	Sampled bool
}

// occurrence is where a program stands in the ranking of a prefix.
type occurrence struct{ prefix, index int32 }

// tally is the weight of the preferences in the pairs of one program.
type tally struct{ all, contradicted, heavier float64 }

// Cycles measures the dataset's cycles of length two.
func (d *Dataset) Cycles(ctx context.Context, workers int) (Cycles, error) {
	weights, work := make([]float64, len(d.Prefixes)), 0.0
	for i, p := range d.Prefixes {
		if p.hasPreference() {
			weights[i] = float64(len(p.Targets)) / p.preferences()
			work += float64(len(p.Ranking)) * float64(len(p.Ranking))
		}
	}
	if work == 0 {
		return Cycles{Bound: 1}, nil
	}
	sample := seed.Rand(0, "cycles").Perm(d.Programs)
	sample = sample[:min(d.Programs, 100+int(float64(d.Programs)*min(1, maxCycleWork/work)))]
	occurrences := d.occurrences(sample)
	tallies := make([]tally, len(sample))
	err := parallel.ForWith(ctx, workers, len(sample),
		func() *pairWeights { return &pairWeights{sides: make([][2]float64, d.Programs)} },
		func(p *pairWeights, i int) error {
			for _, o := range occurrences[sample[i]] {
				p.add(d.Prefixes[o.prefix].Ranking, o.index, weights[o.prefix])
			}
			tallies[i] = p.flush()
			return nil
		})
	var sum tally
	for _, t := range tallies {
		sum = tally{sum.all + t.all, sum.contradicted + t.contradicted, sum.heavier + t.heavier}
	}
	if sum.all == 0 {
		sum = tally{all: 1, heavier: 1}
	}
	return Cycles{sum.contradicted / sum.all, sum.heavier / sum.all, len(sample) < d.Programs}, err
}

// occurrences lists, by program, where the given ones stand in rankings that have a preference.
func (d *Dataset) occurrences(programs []int) [][]occurrence {
	lists := make([][]occurrence, d.Programs)
	for _, w := range programs {
		lists[w] = []occurrence{}
	}
	for i, p := range d.Prefixes {
		for j, e := range p.Ranking {
			if lists[e.Program] != nil && p.hasPreference() {
				lists[e.Program] = append(lists[e.Program], occurrence{int32(i), int32(j)})
			}
		}
	}
	return lists
}

// pairWeights collects, for one program, the weight with which each other program
// stands above it and below it.
type pairWeights struct {
	sides  [][2]float64 // for each program, its weight above and its weight below
	others []int32      // the programs with any weight
}

func (p *pairWeights) add(ranking []Entry, index int32, weight float64) {
	place, end := ranking[index].Place, int(index)
	for end < len(ranking) && ranking[end].Place == place {
		end++
	}
	for side, entries := range [2][]Entry{ranking[:place], ranking[end:]} {
		for _, e := range entries {
			s := &p.sides[e.Program]
			if s[0]+s[1] == 0 {
				p.others = append(p.others, e.Program)
			}
			s[side] += weight
		}
	}
}

// flush returns the tally of the weights, and clears them.
func (p *pairWeights) flush() (t tally) {
	for _, w := range p.others {
		above, below := p.sides[w][0], p.sides[w][1]
		t.all += above + below
		t.heavier += max(above, below)
		if above > 0 && below > 0 {
			t.contradicted += above + below
		}
		p.sides[w] = [2]float64{}
	}
	p.others = p.others[:0]
	return t
}
