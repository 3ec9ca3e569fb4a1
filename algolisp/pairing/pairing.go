// Package pairing is token pairing: byte-pair encoding over program trees. A
// token that often fills one hole of another is merged with it, so that
// (reduce _ _ _), 0 and + may become the one token (reduce _ 0 +), although
// they are not neighbours in the sequence.
//
// Shorter sequences give a network fewer steps at which to err. [Learn] makes a
// [Table] of tokens from training programs, which then encodes and decodes any.
package pairing

import (
	"fmt"
	"slices"

	"pragrank/algolisp"
)

// A Table numbers the tokens from 0: first the plain ones, then one for each
// merge in the order learned. It never changes, so goroutines may share it.
type Table struct {
	templates []*algolisp.Tree
	plain     map[algolisp.Token]int
	merges    []pair
}

// A pair is a token with another in one of its holes.
type pair struct {
	Parent int `json:"parent"`
	Hole   int `json:"hole"`
	Child  int `json:"child"`
}

func newTable(tokens []algolisp.Token) *Table {
	t := &Table{plain: map[algolisp.Token]int{}}
	for id, token := range tokens {
		t.plain[token] = id
		t.templates = append(t.templates, token.Template())
	}
	return t
}

// add makes a token of p and returns its id.
func (t *Table) add(p pair) int {
	parent := t.templates[p.Parent]
	parts := slices.Repeat([]*algolisp.Tree{algolisp.New(algolisp.Hole)}, parent.Holes())
	parts[p.Hole] = t.templates[p.Child]
	t.templates, t.merges = append(t.templates, parent.Fill(parts...)), append(t.merges, p)
	return len(t.templates) - 1
}

// Len returns the number of tokens.
func (t *Table) Len() int { return len(t.templates) }

// Plain returns the number of tokens that are not merges.
func (t *Table) Plain() int { return len(t.plain) }

// Template returns token id as a tree with holes.
func (t *Table) Template(id int) *algolisp.Tree { return t.templates[id] }

// Truncate returns the table that Learn gives for a smaller size.
func (t *Table) Truncate(size int) *Table {
	size = min(max(size, t.Plain()), t.Len())
	return &Table{t.templates[:size], t.plain, t.merges[:size-t.Plain()]}
}

// Encode returns program's tokens in pre-order. It fails only if the program
// has a plain token that the table never saw.
func (t *Table) Encode(program *algolisp.Tree) ([]int, error) {
	root, err := t.plainNodes(program)
	if err != nil {
		return nil, err
	}
	present := make([]bool, t.Len())
	root.walk(func(n *node) { present[n.id] = true })
	for i, p := range t.merges {
		if present[p.Parent] && present[p.Child] {
			present[t.Plain()+i] = root.merge(p, t.Plain()+i)
		}
	}
	var ids []int
	root.walk(func(n *node) { ids = append(ids, n.id) })
	return ids, nil
}

// Decode undoes Encode. It fails if ids are not exactly one whole program.
func (t *Table) Decode(ids []int) (*algolisp.Tree, error) {
	templates := make([]*algolisp.Tree, len(ids))
	for i, id := range ids {
		if id < 0 || id >= t.Len() {
			return nil, fmt.Errorf("token %d is not among the table's %d", id, t.Len())
		}
		templates[i] = t.templates[id]
	}
	return algolisp.Assemble(templates)
}

// A node is a token in a program's tree, with what fills its holes.
type node struct {
	id       int
	children []node
}

func (t *Table) plainNodes(program *algolisp.Tree) (n node, err error) {
	id, ok := t.plain[program.Token()]
	if !ok {
		return n, fmt.Errorf("the token %s does not occur in the training programs", program.Token())
	}
	n = node{id, make([]node, len(program.Args))}
	for i := 0; i < len(program.Args) && err == nil; i++ {
		n.children[i], err = t.plainNodes(program.Args[i])
	}
	return n, err
}

// walk visits the nodes in pre-order. visit may change a node's children.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for i := range n.children {
		n.children[i].walk(visit)
	}
}

func (n *node) is(p pair) bool { return n.id == p.Parent && n.children[p.Hole].id == p.Child }

// merge replaces p by the token id, top-down, and reports whether p occurred.
func (n *node) merge(p pair, id int) (found bool) {
	n.walk(func(n *node) {
		if n.is(p) {
			n.id, n.children = id, slices.Concat(n.children[:p.Hole], n.children[p.Hole].children, n.children[p.Hole+1:])
			found = true
		}
	})
	return found
}
