package main

import "pragrank/rsa"

// narrowest guesses the consistent program that is true of the fewest examples.
type narrowest struct {
	sizes []int   // of each program, in examples
	alive rsa.Set // the programs consistent with all examples so far
	top   []int   // the narrowest of them
}

func newNarrowest(lex *rsa.Lexicon) *narrowest {
	n := &narrowest{sizes: make([]int, lex.Programs()), alive: rsa.NewSet(lex.Programs())}
	for u := range lex.Examples() {
		for w := range lex.Example(u).Programs.All() {
			n.sizes[w]++
		}
	}
	n.Reset()
	return n
}

// Reset starts a new interaction.
func (n *narrowest) Reset() { n.alive.Fill(len(n.sizes)) }

// Hear takes the next example and returns a guess.
func (n *narrowest) Hear(u rsa.Example) int {
	n.alive.Intersect(u.Programs)
	n.top = n.top[:0]
	for w := range n.alive.All() {
		if len(n.top) == 0 || n.sizes[w] < n.sizes[n.top[0]] {
			n.top = append(n.top[:0], w)
		} else if n.sizes[w] == n.sizes[n.top[0]] {
			n.top = append(n.top, w)
		}
	}
	if len(n.top) == 0 {
		return rsa.None
	}
	return n.top[0]
}

// Top appends all the programs that tie with the guess, so that replay can score ties fairly.
func (n *narrowest) Top(dst []int) []int { return append(dst, n.top...) }
