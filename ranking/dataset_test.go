package ranking

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"testing"

	"pragrank/rsa"
	"pragrank/rsa/rsatest"
)

func mustDataset(t *testing.T, lex *rsa.Lexicon, length, workers int) *Dataset {
	t.Helper()
	d, err := NewDataset(t.Context(), lex, length, workers)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

// plainDataset is Algorithm 1 as printed, one program at a time, by target and examples.
func plainDataset(lex *rsa.Lexicon, length int) map[string]map[int32]int32 {
	records := map[string]map[int32]int32{}
	for w := range lex.Programs() {
		listener, said := rsa.NewPragmatic(lex), []int{}
		for range length {
			u := listener.MostInformative(w)
			if u == rsa.None {
				break
			}
			said = append(said, u)
			listener.Hear(lex.Example(u))
			best, places := listener.Best(lex.Programs()), map[int32]int32{}
			for i, c := range best {
				if places[int32(c.Program)] = int32(i); i > 0 && c.Score == best[i-1].Score {
					places[int32(c.Program)] = places[int32(best[i-1].Program)]
				}
			}
			if records[fmt.Sprint(w, said)] = places; len(best) == 1 {
				break
			}
		}
	}
	return records
}

func TestDatasetIsAlgorithm1(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 3))
	for range 60 {
		lex := rsatest.Random(r, 1+r.IntN(80), 1+r.IntN(12), 0.2+0.6*r.Float64(), rsa.Alternatives(r.IntN(2)))
		d, got := mustDataset(t, lex, 4, 1), map[string]map[int32]int32{}
		var said []int
		for _, p := range d.Prefixes {
			said = append(said[:p.Length-1], int(p.Example))
			places := map[int32]int32{}
			for _, e := range p.Ranking {
				places[e.Program] = e.Place
			}
			for _, w := range p.Targets {
				got[fmt.Sprint(w, said)] = places
			}
		}
		want := plainDataset(lex, 4)
		if records, _ := d.Size(); !reflect.DeepEqual(got, want) || records != len(want) {
			t.Fatalf("got %v, want %v", got, want)
		}
		if !reflect.DeepEqual(d, mustDataset(t, lex, 4, 3)) {
			t.Fatal("the dataset depends on the number of workers")
		}
	}
}

// preferences returns the weight of each ordered pair, better first, summing to 1.
func preferences(d *Dataset) map[[2]int32]float64 {
	weights, records := map[[2]int32]float64{}, d.informativeRecords(func(int32) bool { return true })
	for _, ranking := range records {
		var pairs [][2]int32
		for _, a := range ranking {
			for _, b := range ranking {
				if a.Place < b.Place {
					pairs = append(pairs, [2]int32{a.Program, b.Program})
				}
			}
		}
		for _, pair := range pairs {
			weights[pair] += 1 / float64(len(pairs)*len(records))
		}
	}
	return weights
}

func TestAgreementAndCyclesCountEveryPair(t *testing.T) {
	r := rand.New(rand.NewPCG(4, 4))
	for range 20 {
		lex := rsatest.Random(r, 40, 14, 0.5, rsa.UnusedExamples)
		d, scores := mustDataset(t, lex, 5, 1), make(Ranking, 40)
		for w := range scores {
			scores[w] = float64(r.IntN(10))
		}
		var pairwise, contradicted, bound float64
		weights := preferences(d)
		for pair, weight := range weights {
			opposite := weights[[2]int32{pair[1], pair[0]}]
			if opposite > 0 {
				contradicted += weight
			}
			bound += max(weight, opposite) * weight / (weight + opposite)
			if a, b := scores[pair[0]], scores[pair[1]]; a > b {
				pairwise += weight
			} else if a == b {
				pairwise += weight / 2
			}
		}
		cycles, err := d.Cycles(t.Context(), 2)
		got := [3]float64{d.Agreement(scores).Pairwise, cycles.Contradicted, cycles.Bound}
		for i, want := range [3]float64{pairwise, contradicted, bound} {
			if err != nil || !(math.Abs(got[i]-want) < 1e-12) || want == 0 {
				t.Fatalf("agreement, contradicted and bound are %v (%v); number %d should be %g", got, err, i, want)
			}
		}
	}
}

func TestTop1AgreementGivesTiesTheirChance(t *testing.T) {
	d := &Dataset{Programs: 3, Prefixes: []Prefix{
		{Targets: []int32{0, 1, 2}, Ranking: []Entry{{0, 0}, {1, 1}, {2, 1}}}, // guessed half the time
		{Targets: []int32{2}, Ranking: []Entry{{2, 0}, {1, 1}}},               // never
		{Targets: []int32{1}, Ranking: []Entry{{1, 0}}},                       // no preference
	}}
	if got := d.Agreement(Ranking{5, 5, 1}).Top1; got != 1.5/4 {
		t.Errorf("top-1 agreement is %g, want 1.5/4", got)
	}
}
