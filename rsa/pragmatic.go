package rsa

import (
	"math"

	"gonum.org/v1/gonum/floats"
)

// Normalisers are multiplied for as long as that is safe, since logs cost more
// than the rest of a short turn. S1's lie within a factor of 2^31 of 1, so the
// product of productFactors of them stays inside a float64's range.
const productFactors = 32

// Pragmatic is the exact incremental listener L1.
//
// Let n(v) count the programs that fit example v and all earlier examples. A
// speaker who means w says u with probability (1/n(u)) / z(w), where z(w) sums
// 1/n(v) over the alternatives v that are true of w. Only z differs between
// programs, so L1 prefers the least product of z over the turns: the cost.
type Pragmatic struct {
	lex *Lexicon
	*tables
	productTurns int

	turns int
	first Example // while the programs are not listed
	used  []int   // the lexicon's examples given so far, once each
	given Set     // the same, as a set

	// The consistent programs and their costs. They are not listed before the
	// second turn, or until someone asks: the tables describe the first.
	listed   bool
	programs []int32
	costs    []float64 // logs, after productTurns

	// What the next turn needs, worked out when it is first needed.
	weighed bool
	n       []int32   // for each class; it may be a table's, so read only
	weights []float64 // for each class, the sum of 1/n over its alternatives
	summed  bool
	z       []float64 // for each program

	deferral

	ownN, kept []int32
	scratch    []float64
}

var _ Ranker = (*Pragmatic)(nil)

// NewPragmatic returns L1 for lex. The first call for a lexicon builds the
// tables that all its listeners share.
func NewPragmatic(lex *Lexicon) *Pragmatic {
	t := lex.tables()
	t.needPairs()
	return &Pragmatic{
		lex: lex, tables: t, productTurns: lex.sharpness.productTurns(),
		given: NewSet(lex.Examples()), weights: make([]float64, len(t.sizes)), ownN: make([]int32, len(t.counts)),
	}
}

// Bytes returns the memory of the lexicon and the shared tables.
func (p *Pragmatic) Bytes() int { return p.lex.Bytes() + p.bytes() }

// Reset starts a new interaction.
func (p *Pragmatic) Reset() {
	p.turns, p.listed, p.weighed, p.summed = 0, false, false, false
	p.deferred = p.deferred[:0]
	p.forgetExamples()
}

// Hear takes the next example and returns one of the most probable programs.
func (p *Pragmatic) Hear(u Example) int { return p.follow(p, u, true) }

// Follow makes p what parent would be after hearing u, and returns its guess.
// Unless parent is p it keeps its place, so that many continuations of one
// interaction can share the work on their beginning.
func (p *Pragmatic) Follow(parent *Pragmatic, u Example) int {
	parent.settle()
	p.deferred = p.deferred[:0]
	return p.follow(parent, u, false)
}

// follow is Follow. If lazy, parent is p, and work that the guess does not need may be put off.
func (p *Pragmatic) follow(parent *Pragmatic, u Example, lazy bool) int {
	turn := parent.turns + 1
	if turn == 1 && u.Number != Outside {
		p.Reset()
		p.turns, p.first = 1, u
		p.use(u.Number)
		return p.firstGuess()
	}
	// With one program left, or none, costs decide nothing.
	if !parent.listed || len(parent.programs) > 1 {
		parent.weigh()
	}
	listed, before, summed := parent.listed, parent.consistent(), parent.summed
	p.narrow(parent, u)
	choice, fresh := len(p.programs) > 1, u.Number != Outside && !parent.said(u.Number)
	hasExtra := u.Number == Outside || !fresh && p.lex.alternatives == UnusedExamples
	lazy = lazy && choice && !summed && p.mayDefer(turn)
	switch {
	case lazy:
		p.deferTurn(before, p.extra(hasExtra))
	case choice:
		if p.settle(); !summed {
			p.sum(parent)
		}
		p.charge(turn, hasExtra)
	default:
		p.deferred = p.deferred[:0]
	}
	// If u ruled nothing out and stays an alternative, the next turn is weighed like this one.
	unchanged := choice && listed && len(p.programs) == before && p.lex.alternatives == AllExamples
	if p != parent {
		p.forgetExamples()
		for _, earlier := range parent.used {
			p.use(earlier)
		}
		if unchanged {
			p.n = p.ownN
			copy(p.n, parent.n)
			copy(p.weights, parent.weights)
		}
	}
	if fresh {
		p.use(u.Number)
	}
	p.turns, p.listed, p.weighed, p.summed = turn, true, unchanged, unchanged && !lazy
	if len(p.deferred) > 0 {
		return cheapest(p.programs, p.bounds)
	}
	return cheapest(p.programs, p.costs)
}

// consistent returns the number of programs that fit the examples so far.
func (p *Pragmatic) consistent() int {
	switch {
	case p.listed:
		return len(p.programs)
	case p.turns == 0:
		return p.lex.programs
	}
	return int(p.counts[p.classOf[p.first.Number]])
}

// Prepare works out the next turn's z for all the consistent programs at once.
// That saves time before Follow is called for many examples with p as the parent.
func (p *Pragmatic) Prepare() {
	if p.turns > 0 && !p.summed {
		p.list()
		p.weigh()
		p.sum(p)
		p.summed = true
	}
}

func cheapest(programs []int32, costs []float64) int {
	best, least := None, math.Inf(1)
	for i, cost := range costs {
		if cost < least {
			best, least = int(programs[i]), cost
		}
	}
	return best
}

func (p *Pragmatic) firstGuess() int {
	for _, w := range p.byFirstZ {
		if p.first.Programs.Has(int(w)) {
			return int(w)
		}
	}
	return None
}

// said reports whether the lexicon's example u has been given.
func (p *Pragmatic) said(u int) bool { return p.given.Has(u) }

func (p *Pragmatic) use(u int) {
	p.used = append(p.used, u)
	p.given.Add(u)
}

func (p *Pragmatic) forgetExamples() {
	for _, u := range p.used {
		p.given[u/64] = 0
	}
	p.used = p.used[:0]
}

// narrow lists the programs of parent that are consistent with u, with their costs so far.
func (p *Pragmatic) narrow(parent *Pragmatic, u Example) {
	if parent.turns == 0 {
		p.programs = appendCommon(p.programs[:0], u.Programs, u.Programs)
		p.costs = resized(p.costs, len(p.programs))
		for i := range p.costs {
			p.costs[i] = 1
		}
		return
	}
	if !parent.listed {
		p.listFirst(parent.first.Programs, u.Programs)
		return
	}
	kept, n := resized(p.kept, len(parent.programs)), 0
	for i, w := range parent.programs {
		// Whether a program stays is unpredictable, so write first and do not branch.
		kept[n] = int32(i)
		n += int(u.Programs[uint32(w)/64] >> (uint32(w) % 64) & 1)
	}
	p.kept = kept[:n]
	p.programs, p.costs = gather(p.programs, parent.programs, p.kept), gather(p.costs, parent.costs, p.kept)
	if len(p.deferred) > 0 {
		p.bounds, p.charged = gather(p.bounds, p.bounds, p.kept), gather(p.charged, p.charged, p.kept)
	}
	if parent.summed {
		p.z = gather(p.z, parent.z, p.kept)
	}
}

// listFirst lists the programs in both sets, with their costs after the first turn.
func (p *Pragmatic) listFirst(s, t Set) {
	p.programs = appendCommon(p.programs[:0], s, t)
	p.costs = gather(p.costs, p.firstZ, p.programs)
}

// list makes sure that the programs are listed, once an example has been heard.
func (p *Pragmatic) list() {
	if !p.listed {
		p.listFirst(p.first.Programs, p.first.Programs)
		p.listed = true
	}
}

// weigh makes sure that n and the weights are those of the next turn.
func (p *Pragmatic) weigh() {
	if p.weighed {
		return
	}
	switch {
	case p.turns == 0:
		p.n = p.counts
	case p.turns == 1 && len(p.used) == 1 && p.pairs != nil:
		p.n = p.pairs[p.classOf[p.used[0]]]
	default:
		p.list()
		p.classes.CountColumns(p.ownN, p.programs)
		p.n = p.ownN
	}
	p.weighClasses(p.weights, p.sizes, p.n)
	if p.lex.alternatives == UnusedExamples {
		for _, u := range p.used {
			class := p.classOf[u]
			p.weights[class] -= p.weighOne(p.n[class])
		}
	}
	p.weighed = true
}

// sum sets each program's z, by the weights of a listener that has weighed the turn.
func (p *Pragmatic) sum(by *Pragmatic) {
	p.z = resized(p.z, len(p.programs))
	p.sumRows(p.z, p.classes, p.programs, by.weights, by.n)
}

// charge adds a turn's z to the costs. An extra example is one that is an
// alternative at this turn only, and so is not in z.
func (p *Pragmatic) charge(turn int, hasExtra bool) {
	if p.sharpness.steep() {
		p.chargeLogs(turn, hasExtra)
		return
	}
	extra, costs := p.extra(hasExtra), p.costs[:len(p.z)]
	if turn <= p.productTurns {
		for i, z := range p.z {
			costs[i] *= z + extra
		}
		return
	}
	for i, z := range p.z {
		if turn == p.productTurns+1 {
			costs[i] = math.Log(costs[i])
		}
		costs[i] += math.Log(z + extra)
	}
}

// extra returns the weight of the extra example, which leaves the programs now listed.
func (p *Pragmatic) extra(hasExtra bool) float64 {
	if !hasExtra {
		return 0
	}
	return p.sharpness.weight(len(p.programs))
}

// chargeLogs is charge for a steep speaker, whose z are logs.
func (p *Pragmatic) chargeLogs(turn int, hasExtra bool) {
	terms := []float64{0, -float64(p.sharpness) * math.Log(float64(len(p.z)))} // a z, and the extra example
	if turn == 1 {
		clear(p.costs)
	}
	for i, z := range p.z {
		if terms[0] = z; hasExtra {
			z = floats.LogSumExp(terms)
		}
		p.costs[i] += z
	}
}

// gather returns the elements of from at ascending indices, in dst if that has
// the room. The two may be one slice.
func gather[T int32 | float64](dst, from []T, indices []int32) []T {
	dst = resized(dst, len(indices))
	for i, j := range indices {
		dst[i] = from[j]
	}
	return dst
}

// resized returns a slice of length n, which is s if that has the room.
func resized[T int32 | float64](s []T, n int) []T {
	if n > cap(s) {
		return make([]T, n, n+n/4)
	}
	return s[:n]
}
