package rsa_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func TestTranspose(t *testing.T) {
	r := rand.New(rand.NewPCG(5, 5))
	for _, size := range [][2]int{{1, 1}, {64, 64}, {3, 200}, {130, 65}, {70, 1100}} {
		sets := make([]rsa.Set, size[0])
		for i := range sets {
			sets[i] = rsatest.RandomSet(r, size[1], 0.4)
		}
		for j, got := range rsa.Transpose(sets, size[1]) {
			var want []int
			for i, s := range sets {
				if s.Has(j) {
					want = append(want, i)
				}
			}
			if members := slices.Collect(got.All()); !slices.Equal(members, want) || got.Count() != len(want) {
				t.Fatalf("size %v: set %d is %v, want %v", size, j, members, want)
			}
		}
	}
}

func TestReorderedMovesEveryCell(t *testing.T) {
	const programs = 700
	r := rand.New(rand.NewPCG(6, 6))
	for _, density := range []float64{0.01, 0.4} {
		rows, order := make([]rsa.Set, 70), make([]int32, programs)
		for u := range rows {
			rows[u] = rsatest.RandomSet(r, programs, density)
		}
		for place, w := range r.Perm(programs) {
			order[place] = int32(w)
		}
		moved := rsa.NewLexicon(programs, rows, rsa.AllExamples).Reordered(order)
		for u, row := range rows {
			for place, w := range order {
				if moved.Example(u).Programs.Has(place) != row.Has(int(w)) {
					t.Fatalf("density %v: example %d differs for program %d at place %d", density, u, w, place)
				}
			}
		}
	}
}

func TestChecksumTellsLexiconsApart(t *testing.T) {
	seen := map[string]bool{}
	for i, lex := range []*rsa.Lexicon{
		rsatest.Lexicon(rsa.AllExamples, "10", "11"),
		rsatest.Lexicon(rsa.UnusedExamples, "10", "11"),
		rsatest.Lexicon(rsa.AllExamples, "11", "10"),
		rsatest.Lexicon(rsa.AllExamples, "100", "110"),
	} {
		if seen[lex.Checksum()] {
			t.Errorf("lexicon %d has the checksum of an earlier one", i)
		}
		seen[lex.Checksum()] = true
	}
}
