// Package generate makes a dataset in AlgoLisp's format, for work without
// the real one. It is not the real AlgoLisp, and every record says so.
//
// A task is a random tree of concepts, such as sum(filter(a, odd)). The grammar
// gives each concept a program and many wordings; a wording is used only where
// it cannot be misread, so a description determines its program's behaviour.
// Tests are chosen to fail near misses of the program.
//
// [Records] yields the records and [Write] saves them. Besides train, dev and test
// there is a hard split, of combinations of concepts that training never has.
// An [Augmentation] is more to train on, mostly in the real data's manner.
package generate

import (
	"context"
	"fmt"
	"slices"

	"pragrank/algolisp/dataset"
	"pragrank/internal/parallel"
	"pragrank/internal/seed"
)

// Params says which dataset to make.
type Params struct {
	Seed    uint64
	Records int // in train, dev and test together, from MinRecords to MaxRecords
	Workers int // 0 for all cores; the records do not depend on it
}

// The default and the bounds of Params.Records.
const (
	DefaultRecords = 100_000
	MinRecords     = 50
	MaxRecords     = 10_000_000
)

// The longest text and program of a record: those of the cleaned real dataset.
const (
	maxWords  = 164
	maxTokens = 217
)

// Size returns the number of records in a split: 90% of Records in train, 5%
// each in dev and test, and a further 2% in hard.
func (p Params) Size(split string) int {
	switch split {
	case dataset.Train:
		return p.Records - 2*p.Size(dataset.Dev)
	case dataset.Hard:
		return p.Records / 50
	}
	return p.Records / 20
}

// Records calls visit with each record of each split, in order. No program of
// another split occurs in train, even with its arguments renamed.
func Records(ctx context.Context, p Params, visit func(split string, r *dataset.Record) error) error {
	g, err := newGenerator(p)
	for _, split := range dataset.Splits() {
		if err == nil {
			err = g.each(ctx, split, func(r *dataset.Record) error { return visit(split, r) })
		}
	}
	return err
}

type generator struct {
	Params
	*grammar
	trained map[shape]bool
}

func newGenerator(p Params) (*generator, error) {
	if p.Records < MinRecords || p.Records > MaxRecords {
		return nil, fmt.Errorf("the number of records must be from %d to %d, not %d", MinRecords, MaxRecords, p.Records)
	}
	return &generator{Params: p, grammar: loadGrammar(), trained: map[shape]bool{}}, nil
}

// each visits the records of one split. Train must come first.
func (g *generator) each(ctx context.Context, split string, visit func(*dataset.Record) error) error {
	return inOrder(ctx, g.Workers, g.Size(split), func(i int) *dataset.Record { return g.record(split, i) }, func(r *dataset.Record) error {
		if split == dataset.Train {
			g.trained[shapeOf(r.Program)] = true
		}
		return visit(r)
	})
}

// inOrder makes n records on the workers, a batch at a time, and visits them in order.
func inOrder(ctx context.Context, workers, n int, record func(i int) *dataset.Record, visit func(*dataset.Record) error) error {
	const batch = 1000
	for start := 0; start < n; start += batch {
		records := make([]*dataset.Record, min(batch, n-start))
		err := parallel.For(ctx, workers, len(records), func(i int) error {
			records[i] = record(start + i)
			return nil
		})
		for i := 0; i < len(records) && err == nil; i++ {
			err = visit(records[i])
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// record draws tasks, from a stream of the record's own, until one suits the split.
func (g *generator) record(split string, index int) *dataset.Record {
	r := seed.Rand(g.Seed, "algolisp "+split, index)
	for {
		t := g.sampleTask(r, datasetOperations)
		if !t.makesSense() || t.isHard() != (split == dataset.Hard) {
			continue
		}
		program := builder{}.program(t.root)
		s := shapeOf(program)
		if program.Size() > maxTokens || split != dataset.Hard && t.split(s, g.Seed) != split || split != dataset.Train && g.trained[s] {
			continue
		}
		tests := chooseTests(t, program, r)
		if tests == nil {
			continue
		}
		if text := g.describe(t, r); len(text) <= maxWords {
			record := t.untested(text)
			record.Tests = tests
			return record
		}
	}
}

func (t task) conceptNames() []string {
	var names []string
	for _, e := range slices.Backward(t.nodes) {
		names = append(names, e.concept.name)
	}
	return names
}
