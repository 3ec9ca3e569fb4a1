package tags

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// A vocabulary numbers the terms that occur in enough training statements.
type vocabulary struct {
	ids        map[string]int32
	statements []int // by id: how many have the term
	total      int   // statements in all
}

func newVocabulary(texts [][]string, atLeast int) vocabulary {
	type seen struct{ statements, last int }
	counts := map[string]*seen{}
	var frequent []string // in the order in which they reach atLeast, which is repeatable
	for i, terms := range texts {
		for _, term := range terms {
			s := counts[term]
			if s == nil {
				s = &seen{last: -1}
				counts[term] = s
			}
			if s.last != i {
				if s.statements, s.last = s.statements+1, i; s.statements == atLeast {
					frequent = append(frequent, term)
				}
			}
		}
	}
	v := vocabulary{ids: make(map[string]int32, len(frequent)), total: len(texts)}
	for id, term := range frequent {
		v.ids[term], v.statements = int32(id), append(v.statements, counts[term].statements)
	}
	return v
}

func (v vocabulary) size() int { return len(v.statements) }

// encode returns the ids of the terms that v has, in order.
func (v vocabulary) encode(terms []string) []int32 {
	ids := make([]int32, 0, len(terms))
	for _, term := range terms {
		if id, ok := v.ids[term]; ok {
			ids = append(ids, id)
		}
	}
	return ids
}

// A feature is one non-zero element of a vector.
type feature struct {
	id    int32
	value float32
}

// tfidf returns a statement's vector of length 1: for each term, 1 + log of its
// count, times 1 + log of the inverse share of statements that have it.
func (v vocabulary) tfidf(terms []string) (vector []feature) {
	ids := v.encode(terms)
	slices.Sort(ids)
	squares := 0.0
	for len(ids) > 0 {
		count, _ := slices.BinarySearch(ids, ids[0]+1)
		x := (1 + math.Log(float64(count))) * (1 + math.Log(float64(1+v.total)/float64(1+v.statements[ids[0]])))
		vector, squares, ids = append(vector, feature{ids[0], float32(x)}), squares+x*x, ids[count:]
	}
	for i := range vector {
		vector[i].value /= float32(math.Sqrt(squares))
	}
	return vector
}

// withPairs returns the words, and each pair of neighbours.
func withPairs(words []string) []string {
	terms := slices.Clone(words)
	for i := 1; i < len(words); i++ {
		terms = append(terms, words[i-1]+" "+words[i])
	}
	return terms
}

// withSizes returns the words, and terms for the magnitude of the statement's
// length and of each upper bound in it. The first bound, which is usually that
// of n and so tells what running time is needed, counts most.
func withSizes(words []string) []string {
	terms := slices.Clone(words)
	for i := 1; i < len(words); i++ {
		if !strings.Contains(words[i-1], `\le`) && words[i-1] != "≤" {
			continue
		}
		if bound, err := strconv.ParseFloat(words[i], 64); err == nil && bound > 2 {
			magnitude := fmt.Sprintf("#%.0f", math.Floor(2*math.Log10(bound)))
			if terms = append(terms, magnitude); len(terms) == len(words)+1 {
				terms = append(terms, slices.Repeat([]string{"first" + magnitude}, 3)...)
			}
		}
	}
	return append(terms, fmt.Sprintf("length#%.0f", math.Floor(2*math.Log2(float64(len(words))))))
}

func each[S, T any](from []S, f func(S) T) []T {
	to := make([]T, len(from))
	for i, x := range from {
		to[i] = f(x)
	}
	return to
}
