// Package algolisp is the AlgoLisp language of Polosukhin and Skidanov (2018), a
// small typed Lisp for tasks on numbers, lists and strings.
//
// A program is a [Tree], such as (reduce a 0 +), over named arguments. [Parse] reads
// one, [Evaluate] runs it, and [Judge] tries it on tests. A network writes it as a
// sequence of [Token] values, and a [Prefix] says which of them may come next.
//
// The programs are a network's guesses, so none is trusted. A program is
// type-checked before it runs, integers are exact, and every run is bounded in
// steps, depth and size: the worst that a program can do is to return an error.
//
// The subpackages turn English into programs: dataset and generate supply tasks,
// pairing and sharing shorten programs, model learns to write them, search finds
// the likeliest, and solve does it all for one description.
package algolisp

import (
	"iter"
	"slices"
	"strings"
)

// A Tree is a program or a part of one: an atom, or a call of a named operator.
// Trees are never changed once built, so they may share subtrees.
type Tree struct {
	Name string  // the atom or the operator; a string constant keeps its quotes
	Args []*Tree // the call's arguments; none for an atom
}

// Hole is the atom that stands for a missing subtree in a template, such as
// (reduce _ 0 +).
const Hole = "_"

// New returns a call of name, or an atom when there are no arguments.
func New(name string, args ...*Tree) *Tree {
	return &Tree{Name: name, Args: args}
}

// IsHole reports whether t is the atom Hole.
func (t *Tree) IsHole() bool { return t.Name == Hole && len(t.Args) == 0 }

// IsLetter reports whether a word is a single letter, as the name of a dataset's argument is.
func IsLetter(word string) bool { return len(word) == 1 && 'a' <= word[0] && word[0] <= 'z' }

// IsArgument reports whether t is an atom with such a name.
func (t *Tree) IsArgument() bool { return len(t.Args) == 0 && IsLetter(t.Name) }

// String returns the bracketed form that Parse reads, such as (reduce a 0 +).
func (t *Tree) String() string {
	var b strings.Builder
	t.write(&b)
	return b.String()
}

func (t *Tree) write(b *strings.Builder) {
	if len(t.Args) == 0 {
		b.WriteString(t.Name)
		return
	}
	b.WriteByte('(')
	b.WriteString(t.Name)
	for _, arg := range t.Args {
		b.WriteByte(' ')
		arg.write(b)
	}
	b.WriteByte(')')
}

// Equal reports whether t and u are the same program, node for node.
func (t *Tree) Equal(u *Tree) bool {
	return t.Name == u.Name && slices.EqualFunc(t.Args, u.Args, (*Tree).Equal)
}

// Nodes yields t's subtrees in pre-order, t first.
func (t *Tree) Nodes() iter.Seq[*Tree] {
	return func(yield func(*Tree) bool) { t.walk(yield) }
}

func (t *Tree) walk(yield func(*Tree) bool) bool {
	if !yield(t) {
		return false
	}
	for _, arg := range t.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return true
}

// Size returns the number of nodes, which is the number of bracket-free tokens.
func (t *Tree) Size() int {
	n := 1
	for _, arg := range t.Args {
		n += arg.Size()
	}
	return n
}

// Holes returns the number of holes in the template t.
func (t *Tree) Holes() int {
	if t.IsHole() {
		return 1
	}
	n := 0
	for _, arg := range t.Args {
		n += arg.Holes()
	}
	return n
}

// Fill returns the template t with its holes replaced, left to right, by
// parts. It panics if there are fewer parts than holes.
func (t *Tree) Fill(parts ...*Tree) *Tree { return t.fill(&parts) }

func (t *Tree) fill(parts *[]*Tree) *Tree {
	if t.IsHole() {
		part := (*parts)[0]
		*parts = (*parts)[1:]
		return part
	}
	if len(t.Args) == 0 {
		return t
	}
	args := make([]*Tree, len(t.Args))
	for i, arg := range t.Args {
		args[i] = arg.fill(parts)
	}
	return New(t.Name, args...)
}
