package cues

import (
	"fmt"
	"slices"

	"pragrank/algolisp"
)

const (
	// mostExamples bounds the work. A larger corpus gives a sample.
	mostExamples = 200_000
	// A word says nothing if its traces are in over this share of all programs.
	commonest = 0.5
)

func learnTraces(texts [][]string, programs []*algolisp.Tree) map[string][]string {
	c, examplesOf := corpus{ids: map[string]int{}}, map[string][]int{}
	for i := 0; i < len(texts); i += 1 + len(texts)/mostExamples {
		example := c.add(programs[i])
		for _, word := range texts[i] {
			if with := examplesOf[word]; len(with) == 0 || with[len(with)-1] != example {
				examplesOf[word] = append(with, example)
			}
		}
	}
	t := map[string][]string{}
	for word, examples := range examplesOf {
		if algolisp.IsLetter(word) {
			continue
		}
		if cover := c.cover(examples); cover != nil {
			t[word] = cover
		}
	}
	return t
}

// traces returns each of a program's once. Its arguments' letters are none.
func traces(program *algolisp.Tree) (all []string) {
	for n := range program.Nodes() {
		if !n.IsArgument() {
			all = append(all, n.Name)
		}
		for i, arg := range n.Args {
			if !arg.IsArgument() {
				all = append(all, fmt.Sprint(n.Name, " ", i, " ", arg.Name))
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// A corpus has the examples' traces by number.
type corpus struct {
	ids      map[string]int
	names    []string
	holders  [][]int // by trace: the examples that have it
	examples [][]int // by example: its traces
}

// add returns the number of the new example.
func (c *corpus) add(program *algolisp.Tree) int {
	var ids []int
	for _, trace := range traces(program) {
		id, known := c.ids[trace]
		if !known {
			id, c.ids[trace] = len(c.names), len(c.names)
			c.names, c.holders = append(c.names, trace), append(c.holders, nil)
		}
		ids, c.holders[id] = append(ids, id), append(c.holders[id], len(c.examples))
	}
	c.examples = append(c.examples, ids)
	return len(c.examples) - 1
}

// cover returns traces of which each of the examples has one, or nil if most programs have
// one too. It is greedy: the next trace is the one most peculiar to the examples still left.
func (c *corpus) cover(examples []int) (cover []string) {
	doubt := 10 + len(examples) // keeps a trace from winning by its rarity alone
	left, reached := make([]bool, len(c.examples)), make([]bool, len(c.examples))
	counts := make([]int, len(c.names)) // in the examples left
	tally := func(example, by int) {
		left[example] = by > 0
		for _, id := range c.examples[example] {
			counts[id] += by
		}
	}
	for _, example := range examples {
		tally(example, 1)
	}
	for reach := 0; float64(reach) <= commonest*float64(len(c.examples)); {
		best, most := -1, 0.0
		for id, n := range counts {
			if share := float64(n) / float64(len(c.holders[id])+doubt); share > most {
				best, most = id, share
			}
		}
		if best < 0 {
			if slices.Contains(left, true) { // a program that is only an argument
				return nil
			}
			return cover
		}
		cover = append(cover, c.names[best])
		for _, example := range c.holders[best] {
			if left[example] {
				tally(example, -1)
			}
			if !reached[example] {
				reached[example], reach = true, reach+1
			}
		}
	}
	return nil
}
