package pairing

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"pragrank/algolisp"
	"pragrank/internal/bounds"
)

// Learn returns the table of the training programs' plain tokens, with the most
// frequent pair merged again and again until there are size tokens or no pair
// occurs twice. A size of 0 asks for no merges. Ties go to the lowest ids, so
// the order of the programs does not matter.
func Learn(ctx context.Context, programs []*algolisp.Tree, size int) (*Table, error) {
	if err := bounds.AtLeast("size", size, 0); err != nil {
		return nil, err
	}
	t := newTable(plainTokens(programs))
	if size <= t.Len() {
		return t, nil
	}
	c := corpus{counts: map[pair]int{}, holders: make([][]*entry, t.Len())}
	for _, e := range distinct(t, programs) {
		c.count(e, e.copies)
		e.root.walk(func(n *node) {
			if list := c.holders[n.id]; len(list) == 0 || list[len(list)-1] != e {
				c.holders[n.id] = append(list, e)
			}
		})
	}
	for t.Len() < size && ctx.Err() == nil {
		best, count := c.mostFrequent()
		if count < 2 {
			break
		}
		c.merge(best, t.add(best))
	}
	return t, ctx.Err()
}

func plainTokens(programs []*algolisp.Tree) []algolisp.Token {
	seen := map[algolisp.Token]bool{}
	for _, program := range programs {
		for n := range program.Nodes() {
			seen[n.Token()] = true
		}
	}
	return slices.SortedFunc(maps.Keys(seen), func(a, b algolisp.Token) int {
		return cmp.Or(cmp.Compare(a.Holes, b.Holes), cmp.Compare(a.Name, b.Name))
	})
}

// An entry is a distinct program, as merged so far.
type entry struct {
	root   node
	copies int
}

func distinct(t *Table, programs []*algolisp.Tree) []*entry {
	var entries []*entry
	bySource := map[string]*entry{}
	for _, program := range programs {
		source := program.String()
		if bySource[source] == nil {
			root, _ := t.plainNodes(program) // t has every token of programs
			bySource[source] = &entry{root: root}
			entries = append(entries, bySource[source])
		}
		bySource[source].copies++
	}
	return entries
}

// A corpus keeps the counts up to date, so that a merge costs only as much as
// the programs that it changes.
type corpus struct {
	counts  map[pair]int
	holders [][]*entry // by token: the programs that have it, or once had it
}

func (c *corpus) count(e *entry, weight int) {
	e.root.walk(func(n *node) {
		for hole, child := range n.children {
			c.counts[pair{n.id, hole, child.id}] += weight
		}
	})
}

func (c *corpus) mostFrequent() (best pair, count int) {
	for p, n := range c.counts {
		if n > count || n == count && cmp.Or(p.Parent-best.Parent, p.Hole-best.Hole, p.Child-best.Child) < 0 {
			best, count = p, n
		}
	}
	return best, count
}

func (c *corpus) merge(p pair, id int) {
	candidates := c.holders[p.Parent]
	if len(c.holders[p.Child]) < len(candidates) {
		candidates = c.holders[p.Child]
	}
	var changed []*entry
	for _, e := range candidates {
		found := false
		if e.root.walk(func(n *node) { found = found || n.is(p) }); found {
			c.count(e, -e.copies)
			e.root.merge(p, id)
			c.count(e, e.copies)
			changed = append(changed, e)
		}
	}
	c.holders = append(c.holders, changed)
}
