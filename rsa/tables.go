package rsa

import (
	"cmp"
	"slices"
	"sync"

	"gonum.org/v1/gonum/floats"

	"pragrank/internal/kernel"
)

// The table of second-turn counts is built only while it stays small and quick
// to build. Without it a second turn counts for itself, like any later one.
const (
	maxPairCells = 1 << 22
	maxPairWork  = 1 << 28 // words of the matrix read
)

// tables is what L1 and S1 need that depends on the lexicon alone.
//
// Examples that are true of the same programs form a class, and are counted
// once: the 2,000 strings of the regex domain fall into some 730 classes.
type tables struct {
	weigher
	classOf  []int32     // for each example
	leaders  []int32     // for each class, its lowest-numbered example; ascending
	sizes    []float64   // for each class, its number of examples
	classes  kernel.Bits // for each program, the classes true of it
	counts   []int32     // for each class, its number of programs
	firstZ   []float64   // for each program, S1's normaliser at the first turn
	byFirstZ []int32     // the programs, least firstZ first
	breadths []float64   // for each program, its number of examples; nil if they bound no costs
	pairs    [][]int32   // for each class, counts among its programs; or nil

	// needPairs fills pairs, once. They take most of the time to build, and only a listener L1 reads them.
	needPairs func()
}

func newTables(lex *Lexicon) *tables {
	t := &tables{weigher: newWeigher(lex.sharpness, lex.programs)}
	rows := t.classify(lex.rows)
	t.classes = kernel.NewBits(lex.programs, len(rows))
	transposeInto(rows, lex.programs, func(w int) Set { return t.classes.Row(w) })
	t.sizes = append(t.sizes, make([]float64, t.classes.Columns()-len(rows))...)

	t.byFirstZ = make([]int32, lex.programs)
	for w := range t.byFirstZ {
		t.byFirstZ[w] = int32(w)
	}
	t.counts = make([]int32, t.classes.Counters())
	t.classes.CountColumns(t.counts, t.byFirstZ)
	weights := make([]float64, len(t.sizes))
	t.weighClasses(weights, t.sizes, t.counts)
	t.firstZ = make([]float64, lex.programs)
	t.sumRows(t.firstZ, t.classes, t.byFirstZ, weights, t.counts)
	t.measureBreadths(t.byFirstZ)
	slices.SortFunc(t.byFirstZ, func(a, b int32) int { return cmp.Compare(t.firstZ[a], t.firstZ[b]) })
	t.needPairs = sync.OnceFunc(func() { t.countPairs(rows) })
	return t
}

// measureBreadths sets breadths, unless they are too alike to tell a costly program from a cheap one.
func (t *tables) measureBreadths(programs []int32) {
	breadths := make([]float64, len(programs))
	t.classes.SumRows(breadths, programs, t.sizes)
	if len(breadths) > 0 && !t.sharpness.steep() && floats.Max(breadths) > 2*floats.Min(breadths) {
		t.breadths = breadths
	}
}

// classify sorts the examples into classes, and returns each class's programs.
func (t *tables) classify(examples []Set) []Set {
	var rows []Set
	byHash := map[uint64][]int32{}
	for u, row := range examples {
		var hash uint64
		for _, word := range row {
			hash = (hash ^ hash>>29 ^ word) * 0x9e3779b97f4a7c15
		}
		i := slices.IndexFunc(byHash[hash], func(c int32) bool { return slices.Equal(rows[c], row) })
		if i < 0 {
			i = len(byHash[hash])
			byHash[hash] = append(byHash[hash], int32(len(rows)))
			rows, t.leaders, t.sizes = append(rows, row), append(t.leaders, int32(u)), append(t.sizes, 0)
		}
		class := byHash[hash][i]
		t.classOf = append(t.classOf, class)
		t.sizes[class]++
	}
	return rows
}

func (t *tables) countPairs(rows []Set) {
	ones, width := 0, len(t.counts)
	for _, n := range t.counts {
		ones += int(n)
	}
	if len(rows)*width > maxPairCells || ones*(width/64) > maxPairWork {
		return
	}
	var programs []int32
	for counts := range slices.Chunk(make([]int32, len(rows)*width), width) {
		row := rows[len(t.pairs)]
		programs = appendCommon(programs[:0], row, row)
		t.classes.CountColumns(counts, programs)
		t.pairs = append(t.pairs, counts)
	}
}

func (t *tables) bytes() int {
	return t.classes.Bytes() + 12*len(t.firstZ) + 8*len(t.byCount) + 8*len(t.breadths) + 4*len(t.pairs)*len(t.counts)
}
