package ranking

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"math/bits"
	"slices"
	"sync/atomic"

	"pragrank/internal/bounds"
	"pragrank/internal/parallel"
	"pragrank/rsa"
)

// PaperLength is N, the most examples in a specification of the paper's dataset.
const PaperLength = 10

// MaxLength is the greatest N.
const MaxLength = 1000

// MaxEntries is the most entries that a dataset's rankings may hold: 400 MB.
const MaxEntries = 50_000_000

// ErrTooLarge says that a lexicon's dataset would pass MaxEntries.
var ErrTooLarge = fmt.Errorf("the dataset of Algorithm 1 would hold more than %d entries", MaxEntries)

// A Dataset is the outcome of Algorithm 1: S1 describes each program with its
// likeliest examples, and L1 ranks the programs after each one. A record is a
// target with a prefix of its examples. Targets whose examples begin alike
// share a Prefix.
type Dataset struct {
	Programs int
	Prefixes []Prefix // depth first, lower-numbered examples first
}

// A Prefix is a sequence of examples: Example, after the last earlier prefix
// that is one shorter.
type Prefix struct {
	Length, Example int32
	Targets         []int32 // one for each record
	Ranking         []Entry // L1's, best first
}

// An Entry is a program in one of L1's rankings.
type Entry struct {
	Program int32
	Place   int32 // the number of programs strictly above it
}

// hasPreference reports whether the ranking prefers any program to another.
func (p *Prefix) hasPreference() bool { return p.Ranking[len(p.Ranking)-1].Place > 0 }

// Size returns the number of records, and of entries in the distinct rankings.
func (d *Dataset) Size() (records, entries int) {
	for _, p := range d.Prefixes {
		records += len(p.Targets)
		entries += len(p.Ranking)
	}
	return records, entries
}

// NewDataset runs Algorithm 1 for every program. A specification ends at the
// given length, when one program is left, or when the target has no unused example.
func NewDataset(ctx context.Context, lex *rsa.Lexicon, length, workers int) (*Dataset, error) {
	if err := bounds.Check("length", length, 1, MaxLength); err != nil {
		return nil, err
	}
	programs := make([]int32, lex.Programs())
	for w := range programs {
		programs[w] = int32(w)
	}
	var entries atomic.Int64
	newBuilder := func() *builder { return &builder{lex: lex, length: length, entries: &entries} }
	groups := newBuilder().groupByNext(0, programs)
	branches := make([][]Prefix, len(groups))
	err := parallel.ForWith(ctx, workers, len(groups), newBuilder, func(b *builder, i int) error {
		b.prefixes = b.prefixes[:0]
		err := b.extend(ctx, 0, groups[i])
		branches[i] = slices.Clone(b.prefixes)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Dataset{Programs: lex.Programs(), Prefixes: slices.Concat(branches...)}, nil
}

// A builder walks the tree of prefixes, keeping one listener for each depth.
type builder struct {
	lex       *rsa.Lexicon
	length    int
	entries   *atomic.Int64 // of all builders
	uncounted int           // entries not yet added to those
	levels    []*level
	prefixes  []Prefix
	keys      []uint64
	sorter    keySorter
	rankings  arena[Entry]
	targets   arena[int32]
}

type level struct {
	listener *rsa.Pragmatic
	groups   []group
}

// A group is the targets whose speakers say the same example next.
type group struct {
	example int
	targets []int32
}

func (b *builder) level(depth int) *level {
	for len(b.levels) <= depth {
		b.levels = append(b.levels, &level{listener: rsa.NewPragmatic(b.lex)})
	}
	return b.levels[depth]
}

// groupByNext groups targets by what their speakers say after depth examples.
func (b *builder) groupByNext(depth int, targets []int32) []group {
	l, keys := b.level(depth), b.keys[:0]
	for _, w := range targets {
		if u := l.listener.MostInformative(int(w)); u != rsa.None {
			keys = append(keys, uint64(u)<<32|uint64(w))
		}
	}
	slices.Sort(keys)
	sorted, start := b.targets.take(len(keys)), 0
	l.groups = l.groups[:0]
	for i, key := range keys {
		sorted[i] = int32(uint32(key))
		if i+1 == len(keys) || keys[i+1]>>32 != key>>32 {
			l.groups = append(l.groups, group{int(key >> 32), sorted[start : i+1]})
			start = i + 1
		}
	}
	b.keys = keys
	return l.groups
}

// extend records what a group says after depth examples, and all that follows.
func (b *builder) extend(ctx context.Context, depth int, speakers group) error {
	listener := b.level(depth + 1).listener
	listener.Follow(b.level(depth).listener, b.lex.Example(speakers.example))
	ranking := b.rank(listener.Costs())
	b.prefixes = append(b.prefixes, Prefix{int32(depth + 1), int32(speakers.example), speakers.targets, ranking})
	if b.uncounted += len(ranking); b.uncounted > 1<<16 {
		if b.entries.Add(int64(b.uncounted)) > MaxEntries {
			return ErrTooLarge
		}
		if b.uncounted = 0; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if depth+1 == b.length || len(ranking) == 1 {
		return nil
	}
	groups := b.groupByNext(depth+1, speakers.targets)
	if len(groups) > 2 {
		listener.Prepare() // three continuations tend to hold more programs than their parent
	}
	for _, next := range groups {
		if err := b.extend(ctx, depth+1, next); err != nil {
			return err
		}
	}
	return nil
}

// rank sorts programs by cost, and tied ones by number. Positive floats sort as
// their bits do, so it puts each index in the last bits of its cost and sorts
// integers. For up to 400,000 programs that changes costs by less than rsa.Tie.
// BenchmarkDataset/regex3500 takes 123 ms, and 219 ms with slices.SortFunc (AMD EPYC).
func (b *builder) rank(programs []int32, costs []float64) []Entry {
	mask, keys := uint64(1)<<bits.Len(uint(len(programs)-1))-1, b.keys[:0]
	for i, cost := range costs {
		keys = append(keys, math.Float64bits(cost)&^mask|uint64(i))
	}
	b.sorter.sort(keys)
	ranking, place, tiesUnsorted := b.rankings.take(len(keys)), 0, false
	for i, key := range keys {
		if !rsa.Tied(costs[keys[place]&mask], costs[key&mask]) {
			place = i
		}
		ranking[i] = Entry{programs[key&mask], int32(place)}
		tiesUnsorted = tiesUnsorted || i > place && ranking[i].Program < ranking[i-1].Program
	}
	if tiesUnsorted { // by rounding, which differs between processors
		slices.SortFunc(ranking, func(x, y Entry) int {
			return cmp.Or(int(x.Place-y.Place), int(x.Program-y.Program))
		})
	}
	b.keys = keys
	return ranking
}

// An arena hands out many small slices from few allocations.
type arena[T Entry | int32] []T

func (a *arena[T]) take(n int) []T {
	if n > len(*a) {
		*a = make([]T, max(n, 1<<16))
	}
	s := (*a)[:n:n]
	*a = (*a)[n:]
	return s
}
