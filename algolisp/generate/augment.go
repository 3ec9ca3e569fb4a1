package generate

import (
	"context"
	"math/rand/v2"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/internal/seed"
)

// An Augmentation is generated records to train on beside real ones. Most imitate the
// real AlgoLisp, and the rest are short tasks in everyday words. They have no tests.
type Augmentation struct {
	Seed    uint64
	Records int
	Without []*algolisp.Tree // programs that none may have
	Workers int              // 0 for all cores; the records do not depend on it
}

const everydayPercent = 40

// everydayOperations is like datasetOperations, for the tasks that people type.
var everydayOperations = []int{3, 200, 337, 280, 130, 40, 10}

// Each calls visit with each record, in order.
func (a Augmentation) Each(ctx context.Context, visit func(*dataset.Record)) error {
	barred := map[string]bool{}
	for _, program := range a.Without {
		barred[program.String()] = true
	}
	record := func(i int) *dataset.Record {
		r, draw := seed.Rand(a.Seed, "algolisp augmentation", i), loadImitation().imitate
		if chance(r, everydayPercent) {
			draw = loadGrammar().everyday
		}
		for {
			if drawn := draw(r); drawn != nil && len(drawn.Text) <= maxWords && drawn.Program.Size() <= maxTokens && !barred[drawn.Program.String()] {
				return drawn
			}
		}
	}
	return inOrder(ctx, a.Workers, a.Records, record, func(r *dataset.Record) error {
		visit(r)
		return nil
	})
}

// everyday returns a short task, or nil if the one drawn makes no sense.
func (g *grammar) everyday(r *rand.Rand) *dataset.Record {
	t := g.sampleTask(r, everydayOperations)
	if !t.makesSense() {
		return nil
	}
	return t.untested(g.describe(t, r))
}
