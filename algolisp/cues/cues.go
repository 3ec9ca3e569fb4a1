// Package cues finds signs that a model has misread a description.
//
// A network answers every text, and is often sure of a program that ignores some of
// it: "sort a by the last digit" gets (sort a). But in training, every program for a text
// with "digit" took digits somewhere. [Learn] collects such traces for each word, and
// [Table.Unexplained] returns the words of which a program has none.
//
// A known word may also have a new sense, as in "perfect numbers" for a model
// that has met only "perfect squares". [Table.Unfamiliar] returns such pairs.
package cues

import (
	"maps"
	"slices"
	"strings"

	"pragrank/algolisp"
	"pragrank/internal/distinct"
)

// A Table is what the training texts show of each word. The zero Table finds nothing.
type Table struct {
	// Traces has those of each word that says something about the program. A trace is
	// an operator or constant, such as "digits", or one in a place, such as "reduce 2 +".
	Traces map[string][]string `json:"traces"`
	// Followers has, for each word, those that came next, in order and between spaces.
	Followers map[string]string `json:"followers"`
}

// Learn returns the table of the texts, whose programs are in the same order.
func Learn(texts [][]string, programs []*algolisp.Tree) Table {
	next := map[string]map[string]bool{}
	for _, text := range texts {
		for i := 1; i < len(text); i++ {
			before := generic(text[i-1])
			if next[before] == nil {
				next[before] = map[string]bool{}
			}
			next[before][generic(text[i])] = true
		}
	}
	t := Table{Traces: learnTraces(texts, programs), Followers: map[string]string{}}
	for word, followers := range next {
		t.Followers[word] = strings.Join(slices.Sorted(maps.Keys(followers)), " ")
	}
	return t
}

// generic returns one word for all the letters, since any stands where another can.
func generic(word string) string {
	if algolisp.IsLetter(word) {
		return "a"
	}
	return word
}

// Unexplained returns the words, once each, that have traces of which program has none.
func (t Table) Unexplained(words []string, program *algolisp.Tree) (left []string) {
	has := traces(program)
	for _, word := range words {
		if cover, says := t.Traces[word]; says && !slices.ContainsFunc(cover, func(trace string) bool { return slices.Contains(has, trace) }) {
			left = distinct.Append(left, word)
		}
	}
	return left
}

// Unfamiliar returns the first two words in a row that no training text has so, or nil.
func (t Table) Unfamiliar(words []string) []string {
	for i := 1; i < len(words) && t.Followers != nil; i++ {
		if !slices.Contains(strings.Fields(t.Followers[generic(words[i-1])]), generic(words[i])) {
			return words[i-1 : i+1]
		}
	}
	return nil
}
