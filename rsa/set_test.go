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
	for _, size := range [][2]int{{1, 1}, {64, 64}, {3, 200}, {130, 65}} {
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
