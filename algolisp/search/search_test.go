package search_test

import (
	"cmp"
	"math"
	"slices"
	"testing"

	"pragrank/algolisp"
	"pragrank/algolisp/model"
	"pragrank/algolisp/model/modeltest"
	"pragrank/algolisp/search"
)

var arrays = []algolisp.Arg{{Name: "a", Type: algolisp.TypeInts}, {Name: "b", Type: algolisp.TypeInts}}

func TestFindsWhatTheModelLearned(t *testing.T) {
	c := modeltest.Corpus()
	var queries []search.Query
	for _, text := range c.Texts {
		queries = append(queries, search.Query{Text: text})
	}
	for i, found := range search.New(modeltest.Train(t, modeltest.Settings()), 10).Search(queries) {
		if len(found) != 10 || found[0].Program == nil || !found[0].Program.Equal(c.Programs[i]) {
			t.Errorf("Search(%q) = %v, want ten beginning with %v", c.Texts[i], found, c.Programs[i])
		}
	}
}

// enumerate scores every sequence that continues ids within limit tokens.
func enumerate(m *model.Model, text []string, ids []int, limit int) []search.Candidate {
	d, logProb := m.NewDecoder(), 0.0
	next := d.Start([][]string{text})
	for _, id := range ids {
		logProb += float64(next[0][id])
		next = d.Extend([]int32{0}, []int32{int32(id)})
	}
	program, _ := m.Tokens.Decode(ids)
	all := []search.Candidate{{program, logProb + float64(next[0][m.End()])}}
	for id := 0; id < m.End() && len(ids) < limit; id++ {
		all = append(all, enumerate(m, text, append(ids, id), limit)...)
	}
	return all
}

func TestAWideBeamIsExhaustive(t *testing.T) {
	s := modeltest.Settings()
	s.Epochs = 3
	m := modeltest.Train(t, s)
	m.Longest = 3
	text, typed := []string{"length", "of", "b"}, algolisp.NewPrefix(arrays, algolisp.TypeInt)
	all := enumerate(m, text, nil, 3)
	slices.SortFunc(all, func(a, b search.Candidate) int { return cmp.Compare(b.LogProb, a.LogProb) })
	wellTyped := slices.DeleteFunc(slices.Clone(all), func(c search.Candidate) bool {
		if c.Program == nil {
			return true
		}
		result, _ := algolisp.Check(c.Program, arrays)
		return result != algolisp.TypeInt
	})
	got := search.New(m, len(all)).Search([]search.Query{{Text: text}, {Text: text, Typed: &typed}})
	for i, want := range [][]search.Candidate{all, wellTyped} {
		same := func(a, b search.Candidate) bool { return math.Abs(a.LogProb-b.LogProb) < 1e-4 }
		if len(want) < 6 || !slices.EqualFunc(got[i], want, same) {
			t.Errorf("query %d has %d candidates that differ from the %d enumerated", i, len(got[i]), len(want))
		}
	}
}
