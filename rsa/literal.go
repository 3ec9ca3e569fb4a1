package rsa

import "math/bits"

// Literal is the listener L0, for which all consistent programs are equal.
//
// It finds a guess without listing the consistent programs: the lowest-numbered
// one can only rise from turn to turn, so a whole interaction reads each of its
// examples' sets at most once.
type Literal struct {
	lex   *Lexicon
	heard []Set
	all   Set    // scratch space for the intersection of many sets
	word  int    // no consistent program lies in an earlier word
	bits  uint64 // the consistent programs of that word
}

var _ Ranker = (*Literal)(nil)

// maxHeard is the most sets that Consistent reads again at every turn.
const maxHeard = 32

// NewLiteral returns L0 for lex.
func NewLiteral(lex *Lexicon) *Literal {
	l := &Literal{lex: lex, heard: make([]Set, 0, maxHeard+1)}
	l.Reset()
	return l
}

// Bytes returns the memory of the lexicon, which is all that L0 reads.
func (l *Literal) Bytes() int { return l.lex.Bytes() }

// Reset starts a new interaction.
func (l *Literal) Reset() { l.heard, l.word, l.bits = l.heard[:0], 0, ^uint64(0) }

// Hear takes the next example and returns the lowest-numbered consistent program.
func (l *Literal) Hear(u Example) int {
	l.heard = append(l.heard, u.Programs)
	word, found := l.word, uint64(0)
	if word < len(u.Programs) {
		found = l.bits & u.Programs[word]
	}
	for found == 0 {
		if word++; word >= len(u.Programs) {
			l.word = len(u.Programs)
			return None
		}
		if u.Programs[word] != 0 {
			found = l.consistent(word)
		}
	}
	l.word, l.bits = word, found
	return word*64 + bits.TrailingZeros64(found)
}

// consistent returns one word of the set of consistent programs.
func (l *Literal) consistent(word int) uint64 {
	found := ^uint64(0)
	for _, s := range l.heard {
		found &= s[word]
	}
	return found
}

// Consistent yields the programs that fit all the examples, in ascending order.
func (l *Literal) Consistent(yield func(w int) bool) {
	if len(l.heard) > maxHeard {
		l.intersect()
	}
	for word := l.word; word < words(l.lex.programs); word++ {
		for found := l.consistent(word); found != 0; found &= found - 1 {
			if !yield(word*64 + bits.TrailingZeros64(found)) {
				return
			}
		}
	}
}

// intersect replaces the sets heard by one, so that a turn's cost does not grow with the interaction.
func (l *Literal) intersect() {
	if l.all == nil {
		l.all = NewSet(l.lex.programs)
	}
	for word := range l.all {
		l.all[word] = l.consistent(word)
	}
	l.heard = append(l.heard[:0], l.all)
}

// Top appends every consistent program to dst.
func (l *Literal) Top(dst []int) []int {
	for w := range l.Consistent {
		dst = append(dst, w)
	}
	return dst
}

// Best returns the k lowest-numbered consistent programs, with their probability.
func (l *Literal) Best(k int) []Candidate {
	all := l.Top(nil)
	best := make([]Candidate, min(max(k, 0), len(all)))
	for i := range best {
		best[i] = Candidate{all[i], 1 / float64(len(all))}
	}
	return best
}
