// Package theorem checks the paper's theorem on random lexicons (its Section 6).
//
// Given one example, listener L1 reasons about a speaker who reasons about L0, L2
// likewise about L1, and so on. The theorem says that each of them orders the
// consistent programs by one global ranking, whatever the example. [Run] counts the
// listeners that do not, for [Params] that start from [Defaults].
//
// The listeners come from normalising the matrix itself, and the rankings from
// [rsa.Chain]'s factorisation, so neither side assumes the other.
package theorem

import (
	"context"
	"slices"
	"sync"
	"time"

	"pragrank/internal/kernel"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/rsa"
	"pragrank/rsa/randomlexicon"
	"pragrank/stats"
)

const (
	keptCounterexamples = 10
	// faintest is the least probability that is checked. Below it float64 soon
	// loses digits, which takes several hundred listeners.
	faintest = 1e-280
)

// Run checks every listener of every lexicon. Apart from its Seconds, the
// result does not depend on the number of workers.
func Run(ctx context.Context, p Params) (Result, error) {
	if err := p.Validate(); err != nil {
		return Result{}, err
	}
	start, finished := time.Now(), parallel.Counter(p.Lexicons, p.Progress)
	result := Result{Lexicons: p.Lexicons, Listeners: p.Lexicons * p.Listeners}
	var recording sync.Mutex
	err := parallel.ForWith(ctx, p.Workers, p.Lexicons, func() *checker { return new(checker) }, func(c *checker, i int) error {
		lexicon, err := p.draw(i)
		if err != nil {
			return err
		}
		c.reset(lexicon)
		failed, err := c.unexplained(ctx, p.Listeners)
		if len(failed) > 0 {
			recording.Lock()
			defer recording.Unlock()
			result.record(i, lexicon, failed)
		}
		finished()
		return err
	})
	if err != nil {
		return Result{}, err
	}
	result.Bound = stats.RateBound(result.Violating, result.Lexicons, 0.95)
	result.Seconds = time.Since(start).Seconds()
	return result, nil
}

func (p Params) draw(i int) (*rsa.Lexicon, error) {
	sizes, choices := seed.Rand(p.Seed, "theorem/size", i), p.MaxSize-p.MinSize+1
	examples, programs := p.MinSize+sizes.IntN(choices), p.MinSize+sizes.IntN(choices)
	return randomlexicon.Draw(seed.Source(p.Seed, "theorem/cells", i), examples, programs, p.P)
}

// A checker holds one lexicon's listener and ranking side by side.
type checker struct {
	listener kernel.Table
	chain    rsa.Chain
	order    []int // the ranking, lowest first
}

// reset puts both sides at L0.
func (c *checker) reset(l *rsa.Lexicon) {
	c.listener.Reset(l.Examples(), l.Programs())
	for u := range l.Examples() {
		for w := range l.Example(u).Programs.All() {
			c.listener.Column(w)[u] = 1
		}
	}
	c.listener.NormalizeRows()
	c.chain.Reset(l)
	c.order = c.order[:0]
	for w := range l.Programs() {
		c.order = append(c.order, w)
	}
}

// unexplained returns those of the listeners from L1 on in which some example
// prefers a program to one that is ranked above it.
func (c *checker) unexplained(ctx context.Context, listeners int) (failed []int, err error) {
	for i := 1; i <= listeners && ctx.Err() == nil; i++ {
		c.listener.NormalizeColumns()
		c.listener.NormalizeRows()
		c.chain.Step()
		c.chain.Sort(c.order, nil)
		if !c.explained() {
			failed = append(failed, i)
		}
	}
	return failed, ctx.Err()
}

func (c *checker) explained() bool { return c.listener.Ascends(c.order, 1+rsa.ChainTie, faintest) }

// record counts the failed listeners of lexicon i, in whatever order lexicons finish.
func (r *Result) record(i int, l *rsa.Lexicon, failed []int) {
	r.Violations += len(failed)
	r.Violating++
	found := Counterexample{Lexicon: i, Listener: failed[0]}
	for u := range l.Examples() {
		row := slices.Repeat([]byte{'0'}, l.Programs())
		for w := range l.Example(u).Programs.All() {
			row[w] = '1'
		}
		found.Rows = append(found.Rows, string(row))
	}
	r.Counterexamples = append(r.Counterexamples, found)
	slices.SortFunc(r.Counterexamples, func(a, b Counterexample) int { return a.Lexicon - b.Lexicon })
	r.Counterexamples = r.Counterexamples[:min(r.Violating, keptCounterexamples)]
}
