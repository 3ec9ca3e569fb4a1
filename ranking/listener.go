package ranking

import (
	"slices"

	"pragrank/rsa"
)

// A Listener guesses the consistent program that a global ranking puts first.
//
// It is L0 on a copy of the lexicon whose programs stand in ranking order, so
// its turn costs what L0's does.
type Listener struct {
	*sorted
	literal *rsa.Literal
	outside []rsa.Set // the outside examples of this interaction, reordered
}

// sorted is what the listeners of one ranking share.
type sorted struct {
	scores Ranking
	order  []int32 // for each place, its program
	places []int32 // for each program, its place
	lex    *rsa.Lexicon
}

var _ rsa.Ranker = (*Listener)(nil)

// NewListener returns the listener of r, which must pass r.Check(lex) and
// must not change afterwards.
func NewListener(lex *rsa.Lexicon, r Ranking) *Listener {
	if len(r) != lex.Programs() {
		panic("ranking: the ranking and the lexicon differ in size")
	}
	s := &sorted{scores: r, order: r.order(), places: make([]int32, len(r))}
	for place, w := range s.order {
		s.places[w] = int32(place)
	}
	s.lex = lex.Reordered(s.order)
	return s.listener()
}

func (s *sorted) listener() *Listener { return &Listener{sorted: s, literal: rsa.NewLiteral(s.lex)} }

// Clone returns a new listener that shares this one's tables.
func (l *Listener) Clone() *Listener { return l.listener() }

// Bytes returns the memory of the tables.
func (l *Listener) Bytes() int { return l.lex.Bytes() + 16*len(l.scores) }

// Reset starts a new interaction.
func (l *Listener) Reset() {
	l.literal.Reset()
	l.outside = l.outside[:0]
}

// Hear takes the next example and returns the best consistent program.
func (l *Listener) Hear(u rsa.Example) int {
	if u.Number == rsa.Outside {
		u.Programs = l.reorder(u.Programs)
	} else {
		u = l.lex.Example(u.Number)
	}
	place := l.literal.Hear(u)
	if place == rsa.None {
		return rsa.None
	}
	return int(l.order[place])
}

// reorder returns the places of some programs, in a set kept from an earlier
// interaction if there is one.
func (l *Listener) reorder(programs rsa.Set) rsa.Set {
	n := len(l.outside)
	l.outside = slices.Grow(l.outside, 1)[:n+1]
	if l.outside[n] == nil {
		l.outside[n] = rsa.NewSet(len(l.order))
	}
	places := l.outside[n]
	clear(places)
	for w := range programs.All() {
		places.Add(int(l.places[w]))
	}
	return places
}

// Top appends to dst the consistent programs that share the best score.
func (l *Listener) Top(dst []int) []int {
	start := len(dst)
	for place := range l.literal.Consistent {
		w := int(l.order[place])
		if len(dst) > start && l.scores[w] != l.scores[dst[start]] {
			break
		}
		dst = append(dst, w)
	}
	return dst
}

// Best returns the k best consistent programs, with their scores.
func (l *Listener) Best(k int) []rsa.Candidate {
	var best []rsa.Candidate
	for place := range l.literal.Consistent {
		if len(best) >= k {
			break
		}
		w := int(l.order[place])
		best = append(best, rsa.Candidate{Program: w, Score: l.scores[w]})
	}
	return best
}
