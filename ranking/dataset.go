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

// teaches reports whether the ranking prefers any program to another.
func (p *Prefix) teaches() bool { return p.Ranking[len(p.Ranking)-1].Place > 0 }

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
	everyone := make([]int32, lex.Programs())
	for w := range everyone {
		everyone[w] = int32(w)
	}
	var entries atomic.Int64
	newGrower := func() *grower { return &grower{lex: lex, length: length, entries: &entries} }
	groups := newGrower().choose(0, everyone)
	branches := make([][]Prefix, len(groups))
	err := parallel.ForWith(ctx, workers, len(groups), newGrower, func(g *grower, i int) error {
		g.prefixes = g.prefixes[:0]
		err := g.grow(ctx, 0, groups[i])
		branches[i] = slices.Clone(g.prefixes)
		return err
	})
	if err != nil {
		return nil, err
	}
	return &Dataset{Programs: lex.Programs(), Prefixes: slices.Concat(branches...)}, nil
}

// A grower walks the tree of prefixes, keeping one listener for each depth.
type grower struct {
	lex       *rsa.Lexicon
	length    int
	entries   *atomic.Int64 // of all growers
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

func (g *grower) level(depth int) *level {
	for len(g.levels) <= depth {
		g.levels = append(g.levels, &level{listener: rsa.NewPragmatic(g.lex)})
	}
	return g.levels[depth]
}

// choose groups targets by what their speakers say after depth examples.
func (g *grower) choose(depth int, targets []int32) []group {
	l, keys := g.level(depth), g.keys[:0]
	for _, w := range targets {
		if u := l.listener.MostInformative(int(w)); u != rsa.None {
			keys = append(keys, uint64(u)<<32|uint64(w))
		}
	}
	slices.Sort(keys)
	sorted, start := g.targets.take(len(keys)), 0
	l.groups = l.groups[:0]
	for i, key := range keys {
		sorted[i] = int32(uint32(key))
		if i+1 == len(keys) || keys[i+1]>>32 != key>>32 {
			l.groups = append(l.groups, group{int(key >> 32), sorted[start : i+1]})
			start = i + 1
		}
	}
	g.keys = keys
	return l.groups
}

// grow records what a group says after depth examples, and all that follows.
func (g *grower) grow(ctx context.Context, depth int, speakers group) error {
	listener := g.level(depth + 1).listener
	listener.Follow(g.level(depth).listener, g.lex.Example(speakers.example))
	ranking := g.rank(listener.Costs())
	g.prefixes = append(g.prefixes, Prefix{int32(depth + 1), int32(speakers.example), speakers.targets, ranking})
	if g.uncounted += len(ranking); g.uncounted > 1<<16 {
		if g.entries.Add(int64(g.uncounted)) > MaxEntries {
			return ErrTooLarge
		}
		if g.uncounted = 0; ctx.Err() != nil {
			return ctx.Err()
		}
	}
	if depth+1 == g.length || len(ranking) == 1 {
		return nil
	}
	groups := g.choose(depth+1, speakers.targets)
	if len(groups) > 2 {
		listener.Prepare() // three continuations tend to hold more programs than their parent
	}
	for _, next := range groups {
		if err := g.grow(ctx, depth+1, next); err != nil {
			return err
		}
	}
	return nil
}

// rank sorts programs by cost, and tied ones by number. Positive floats sort as their bits do, so each
// index rides in the last bits of its cost and plain integers are sorted. For up
// to 400,000 programs that blurs costs by less than rsa.Tie.
func (g *grower) rank(programs []int32, costs []float64) []Entry {
	mask, keys := uint64(1)<<bits.Len(uint(len(programs)-1))-1, g.keys[:0]
	for i, cost := range costs {
		keys = append(keys, math.Float64bits(cost)&^mask|uint64(i))
	}
	g.sorter.sort(keys)
	ranking, place, jumbled := g.rankings.take(len(keys)), 0, false
	for i, key := range keys {
		if !rsa.Tied(costs[keys[place]&mask], costs[key&mask]) {
			place = i
		}
		ranking[i] = Entry{programs[key&mask], int32(place)}
		jumbled = jumbled || i > place && ranking[i].Program < ranking[i-1].Program
	}
	if jumbled { // by rounding, which differs between processors
		slices.SortFunc(ranking, func(a, b Entry) int { return cmp.Or(int(a.Place-b.Place), int(a.Program-b.Program)) })
	}
	g.keys = keys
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
