package patterns

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// batchSize is how many strings are matched at once, as the bits of a word.
const batchSize = 64

// A batch is up to batchSize strings, laid out by position: before the first
// rune, before the second, and so on to the end of the longest.
type batch []position

// A position has masks of strings, in which string i is bit i.
type position struct {
	runes  []group[rune]           // by the rune that comes next
	places []group[syntax.EmptyOp] // by the assertions that hold here
	ending uint64
}

// A group is the strings that have something in common at a position.
type group[T comparable] struct {
	value   T
	strings uint64
}

func join[T comparable](groups []group[T], value T, strings uint64) []group[T] {
	i := slices.IndexFunc(groups, func(g group[T]) bool { return g.value == value })
	if i < 0 {
		return append(groups, group[T]{value, strings})
	}
	groups[i].strings |= strings
	return groups
}

// byShape returns the strings' numbers, with those together that have letters and
// digits in the same places. A batch of such strings visits fewer states: that
// takes a third off the time to build regex2024.
func byShape(texts []string) []int {
	order, shapes := make([]int, len(texts)), make([]string, len(texts))
	for u, text := range texts {
		order[u], shapes[u] = u, strings.Map(shapeOf, text)+" "+text
	}
	slices.SortFunc(order, func(u, v int) int { return strings.Compare(shapes[u], shapes[v]) })
	return order
}

func shapeOf(r rune) rune {
	switch {
	case unicode.IsLower(r):
		return 'a'
	case unicode.IsUpper(r):
		return 'A'
	case unicode.IsDigit(r):
		return '0'
	}
	return '.'
}

// edge stands for the rune before a string, and after it.
const edge rune = -1

func newBatch(texts ...string) (b batch) {
	for i, text := range texts {
		bit, before := uint64(1)<<i, edge
		for at, r := range append([]rune(text), edge) {
			if at == len(b) {
				b = append(b, position{})
			}
			p := &b[at]
			p.places = join(p.places, syntax.EmptyOpContext(before, r), bit)
			if before = r; r == edge {
				p.ending |= bit
			} else {
				p.runes = join(p.runes, r, bit)
			}
		}
	}
	return b
}

// at returns the strings for which all the assertions hold here.
func (p *position) at(needs syntax.EmptyOp) (strings uint64) {
	for _, g := range p.places {
		if g.value&needs == needs {
			strings |= g.strings
		}
	}
	return strings
}

// takes returns the strings whose next rune is in a class.
func (a *automaton) takes(class int32, p *position) (strings uint64) {
	ascii := &a.ascii[class]
	for _, g := range p.runes {
		if r := g.value; uint32(r) < utf8.RuneSelf && ascii[r] || r >= utf8.RuneSelf && a.classes[class].has(r) {
			strings |= g.strings
		}
	}
	return strings
}

// masks has a mask of strings for some numbers, and is quick to clear.
type masks struct {
	of     []uint64
	listed []int32
}

func (m *masks) add(i int32, strings uint64) {
	if m.of[i] == 0 {
		m.listed = append(m.listed, i)
	}
	m.of[i] |= strings
}

func (m *masks) clear() {
	for _, i := range m.listed {
		m.of[i] = 0
	}
	m.listed = m.listed[:0]
}

// A matcher runs an automaton on a batch of strings. A state costs time only
// while some string is in it, and then once for all of them and all its patterns.
// It is not safe for concurrent use.
type matcher struct {
	*automaton
	now, next masks   // the strings in each state
	pending   []int32 // states whose skips are yet to be taken

	// The strings that each class takes, worked out when a step first needs them.
	taken   []uint64
	takenAt []int
	steps   int
}

func newMatcher(a *automaton) *matcher {
	return &matcher{
		automaton: a,
		now:       masks{of: make([]uint64, len(a.states))}, next: masks{of: make([]uint64, len(a.states))},
		taken: make([]uint64, len(a.classes)), takenAt: make([]int, len(a.classes)),
	}
}

// run calls found with each state in which strings of b end, and those strings.
func (m *matcher) run(b batch, found func(state int32, strings uint64)) {
	m.now.clear()
	m.now.add(start, ^uint64(0))
	for i := 0; i < len(b) && len(m.now.listed) > 0; i++ {
		p := &b[i]
		m.takeSkips(p)
		if p.ending != 0 {
			for _, s := range m.now.listed {
				if strings := m.now.of[s] & p.ending; strings != 0 {
					found(s, strings)
				}
			}
		}
		m.takeReads(p)
	}
}

func (m *matcher) takeSkips(p *position) {
	m.pending = append(m.pending[:0], m.now.listed...)
	for len(m.pending) > 0 {
		s := m.pending[len(m.pending)-1]
		m.pending = m.pending[:len(m.pending)-1]
		for _, way := range m.states[s].skips {
			strings := m.now.of[s] &^ m.now.of[way.to]
			if way.needs != 0 {
				strings &= p.at(way.needs)
			}
			if strings != 0 {
				m.now.add(way.to, strings)
				m.pending = append(m.pending, way.to)
			}
		}
	}
}

func (m *matcher) takeReads(p *position) {
	m.steps++
	for _, s := range m.now.listed {
		for _, way := range m.states[s].reads {
			if m.takenAt[way.class] != m.steps {
				m.taken[way.class], m.takenAt[way.class] = m.takes(way.class, p), m.steps
			}
			if strings := m.now.of[s] & m.taken[way.class]; strings != 0 {
				m.next.add(way.to, strings)
			}
		}
	}
	m.now.clear()
	m.now, m.next = m.next, m.now
}
