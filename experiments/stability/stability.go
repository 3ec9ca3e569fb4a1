// Package stability measures whether reasoning deeper than L1 changes the ranking
// of programs, over random square lexicons (the paper's Appendix B.2).
//
// For one example, each listener L1, L2, ... has a global ranking. Of the pairs of
// programs that the last listener orders, frac-stable (Equation 7) is the share that
// every listener from L1 on orders the same way. [Run] returns a [Cell] of such
// values for each size and density of lexicon, for [Params] that start from [Defaults].
package stability

import (
	"context"
	"math"
	"slices"
	"time"

	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/rsa"
	"pragrank/rsa/randomlexicon"
	"pragrank/stats"
)

// Run computes Equation 7 for every lexicon. A cell depends on the seed and its
// own p and size, but not on the other cells or the number of workers.
func Run(ctx context.Context, p Params) (Result, error) {
	if err := p.Validate(); err != nil {
		return Result{}, err
	}
	start := time.Now()
	var cells []Cell
	for _, chance := range p.P {
		for size := p.MinSize; size <= p.MaxSize; size++ {
			cells = append(cells, Cell{P: chance, Size: size, Values: make([]float64, p.Lexicons)})
		}
	}
	if err := p.measure(ctx, cells); err != nil {
		return Result{}, err
	}
	err := parallel.For(ctx, p.Workers, len(cells), func(i int) error {
		p.summarize(&cells[i])
		return nil
	})
	if err != nil {
		return Result{}, err
	}
	return Result{Cells: cells, Seconds: time.Since(start).Seconds()}, nil
}

// measure fills in the cells' Values, with NaN where it is undefined.
func (p Params) measure(ctx context.Context, cells []Cell) error {
	total := len(cells) * p.Lexicons
	finished := parallel.Counter(total, p.Progress)
	// Every cell's first lexicon comes first, so that an impossible cell fails at once.
	return parallel.ForWith(ctx, p.Workers, total, func() *tracker { return new(tracker) }, func(t *tracker, job int) error {
		cell, i := &cells[job%len(cells)], job/len(cells)
		source := seed.Source(p.Seed, "stability/cells", cell.key(), cell.Size, i)
		lexicon, err := randomlexicon.Draw(source, cell.Size, cell.Size, cell.P)
		if err != nil {
			return err
		}
		cell.Values[i], err = t.fracStable(ctx, lexicon, p.Iterations)
		finished()
		return err
	})
}

// key stands for the cell's p in the name of a random stream.
func (c *Cell) key() int { return int(math.Float64bits(c.P)) }

func (p Params) summarize(c *Cell) {
	c.Values = slices.DeleteFunc(c.Values, math.IsNaN)
	c.Undefined = p.Lexicons - len(c.Values)
	if len(c.Values) > 0 {
		source := seed.Source(p.Seed, "stability/bootstrap", c.key(), c.Size)
		// Within the values' own range, this is the paper's plain bootstrap.
		seen := stats.Range{Min: slices.Min(c.Values), Max: slices.Max(c.Values)}
		mean := stats.Bootstrap{Level: 0.95, Resamples: p.Resamples, Source: source}.Mean(c.Values, seen)
		c.Mean, c.Lo, c.Hi = mean.Value, mean.Lo, mean.Hi
	}
}

// A tracker follows the order of every pair of programs along a chain.
type tracker struct {
	chain rsa.Chain
	order []int
	// unsettled has bit w*programs+v, for w < v, once the pair has been tied or has changed places.
	unsettled rsa.Set
}

// fracStable returns the share of the pairs ordered by the last listener that
// every listener from L1 on orders the same way: NaN if there is no such pair.
func (t *tracker) fracStable(ctx context.Context, l *rsa.Lexicon, iterations int) (float64, error) {
	n := l.Programs()
	t.order, t.unsettled = t.order[:0], rsa.NewSet(n*n)
	for w := range n {
		t.order = append(t.order, w)
	}
	unsettle := func(w, v int) { t.unsettled.Add(min(w, v)*n + max(w, v)) }

	t.chain.Reset(l)
	t.chain.Step()
	t.chain.Sort(t.order, nil)
	t.chain.Sort(t.order, unsettle) // in a sorted order, only ties are unsettled
	for t.chain.Depth() < iterations && ctx.Err() == nil {
		t.chain.Step()
		t.chain.Sort(t.order, unsettle)
		// Asking costs a good part of a step, so it is not done after each.
		if depth := t.chain.Depth(); depth%4 == 0 && t.chain.Settled(t.order, iterations-depth) {
			break
		}
	}
	pairs, tied := n*(n-1)/2, 0
	t.chain.Sort(t.order, func(int, int) { tied++ })
	return float64(pairs-t.unsettled.Count()) / float64(pairs-tied), ctx.Err()
}
