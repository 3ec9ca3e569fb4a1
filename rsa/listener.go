package rsa

// None is the guess of a listener when no program fits the examples.
const None = -1

// Tie is the distance within which two computed log scores count as equal.
const Tie = 1e-10

// A Listener takes an interaction's examples one at a time and says which
// consistent programs it ranks highest. It never sees the target, or whether a
// guess was right. A new listener is ready for its first interaction. It need
// not be safe for concurrent use.
//
// Hear is what is timed and Top what is scored, so the two must agree: Hear
// returns one of the programs that Top then lists, and None exactly when Top
// lists none. Package game checks that at every turn that it scores.
type Listener interface {
	// Reset starts a new interaction.
	Reset()
	// Hear takes the next example and returns one of the top programs, or None.
	Hear(u Example) int
	// Top appends to dst all the programs tied at the top, in ascending order.
	// It is called only after Hear.
	Top(dst []int) []int
}

// A Ranker is a Listener that can show its whole ranking.
type Ranker interface {
	Listener
	// Best returns the k best consistent programs, best first, the lowest
	// number first among equals. It is called only after Hear.
	Best(k int) []Candidate
}

// A Candidate is a program with a listener's opinion of it.
type Candidate struct {
	Program int
	// Score is the probability for L0 and L1. For a global ranking, which has
	// no probabilities, it is the program's score there.
	Score float64
}
