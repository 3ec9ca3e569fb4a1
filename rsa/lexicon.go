// Package rsa computes the Rational Speech Acts model of programming by example.
//
// A speaker has a target program in mind and gives examples that are true of it,
// one a turn. A listener guesses the program. Both know the [Lexicon], a boolean
// matrix of which programs are consistent with which examples. Programs (w) and
// examples (u) are numbers here; package domains gives them names.
//
// Each agent reasons about the one before it:
//
//   - L0, the [Literal] listener, holds all consistent programs equally likely.
//   - S1, the pragmatic speaker, picks an example in proportion to L0's chance of
//     the target, so it favours those that leave few programs. S0 picks any true one.
//   - L1, the [Pragmatic] listener, favours the programs for which S1 would have
//     given these examples. It is exact, and costly on a large lexicon.
//
// Both listeners implement [Listener], as yours can. A [Chain] goes on to S2, L2
// and beyond, for a single example. Settings out of range cause a panic.
package rsa

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"math"
	"sync"
)

// Alternatives says which examples a speaker is taken to choose among.
type Alternatives int

const (
	// AllExamples are alternatives at every turn, given already or not, as in the regex domains.
	AllExamples Alternatives = iota
	// UnusedExamples are those not yet given, as in Animals.
	UnusedExamples
)

// A Lexicon says which programs are consistent with which examples. It never
// changes, and is safe for concurrent use.
type Lexicon struct {
	programs     int
	rows         []Set // for each example, its programs
	alternatives Alternatives
	sharpness    Sharpness      // of the speaker whom L1 assumes
	tables       func() *tables // built on first use
	checksum     func() string  // likewise
}

// NewLexicon returns the lexicon in which rows[u] holds the programs that are
// consistent with example u. It keeps rows, which must not change afterwards,
// and panics unless there is a program and each row was made for that many.
func NewLexicon(programs int, rows []Set, alternatives Alternatives) *Lexicon {
	if programs < 1 {
		panic("rsa: a lexicon needs at least one program")
	}
	if alternatives != AllExamples && alternatives != UnusedExamples {
		panic("rsa: alternatives must be AllExamples or UnusedExamples")
	}
	for _, row := range rows {
		if len(row) != words(programs) {
			panic("rsa: a row's size differs from the number of programs")
		}
	}
	return (&Lexicon{programs: programs, rows: rows, alternatives: alternatives}).ForSpeaker(S1)
}

// ForSpeaker returns the same lexicon, for listeners L1 that assume a speaker
// of the given sharpness, from 0 up. NewLexicon assumes S1. The new lexicon
// shares the cells, and builds tables of its own.
func (l *Lexicon) ForSpeaker(s Sharpness) *Lexicon {
	if !(s >= S0 && s <= math.MaxFloat32) { // a greater one could overflow a log
		panic("rsa: a sharpness is out of range")
	}
	fresh := &Lexicon{programs: l.programs, rows: l.rows, alternatives: l.alternatives, sharpness: s}
	fresh.tables = sync.OnceValue(func() *tables { return newTables(fresh) })
	fresh.checksum = sync.OnceValue(fresh.hash)
	return fresh
}

// WithoutTables returns the same lexicon and speaker with no table built yet, so
// that building them can be timed.
func (l *Lexicon) WithoutTables() *Lexicon { return l.ForSpeaker(l.sharpness) }

// Programs returns the number of programs.
func (l *Lexicon) Programs() int { return l.programs }

// Examples returns the number of examples.
func (l *Lexicon) Examples() int { return len(l.rows) }

// Alternatives returns the rule that the lexicon was made with.
func (l *Lexicon) Alternatives() Alternatives { return l.alternatives }

// Example returns example u.
func (l *Lexicon) Example(u int) Example { return Example{Number: u, Programs: l.rows[u]} }

// Bytes returns the memory that the cells take.
func (l *Lexicon) Bytes() int { return 8 * len(l.rows) * words(l.programs) }

// Reordered returns the lexicon whose program i is this one's program order[i].
func (l *Lexicon) Reordered(order []int32) *Lexicon {
	if len(order) == l.programs && l.sparse() {
		return l.scattered(order)
	}
	t := l.tables()
	classes := make([]Set, len(order))
	for i, w := range order {
		classes[i] = t.classes.Row(int(w))
	}
	ofClass := Transpose(classes, len(t.leaders))
	rows := make([]Set, len(l.rows))
	for u, class := range t.classOf {
		rows[u] = ofClass[class]
	}
	return NewLexicon(len(order), rows, l.alternatives)
}

// sparse reports whether so few cells are true that moving each is quicker than transposing all twice.
func (l *Lexicon) sparse() bool {
	ones := 0
	for _, row := range l.rows {
		ones += row.Count()
	}
	return ones < len(l.rows)*l.programs/32
}

// scattered is Reordered for a sparse lexicon.
func (l *Lexicon) scattered(order []int32) *Lexicon {
	places, rows := make([]int, l.programs), NewSets(len(l.rows), l.programs)
	for place, w := range order {
		places[w] = place
	}
	for u, row := range l.rows {
		for w := range row.All() {
			rows[u].Add(places[w])
		}
	}
	return NewLexicon(l.programs, rows, l.alternatives)
}

// Checksum returns a SHA-256, in hexadecimal, of the sizes, the rule for
// alternatives and every cell.
func (l *Lexicon) Checksum() string { return l.checksum() }

func (l *Lexicon) hash() string {
	h := sha256.New()
	buffer := fmt.Appendln(nil, l.programs, len(l.rows), int(l.alternatives))
	for _, row := range l.rows {
		for _, word := range row {
			buffer = binary.LittleEndian.AppendUint64(buffer, word)
		}
		h.Write(buffer)
		buffer = buffer[:0]
	}
	return hex.EncodeToString(h.Sum(nil))
}

// Outside is the Number of an example that is not one of the lexicon's, such
// as a string that a person typed. It filters programs like any other, and is
// an alternative at its own turn only.
const Outside = -1

// An Example is one thing that a speaker says.
type Example struct {
	Number   int // its row in the lexicon, or Outside
	Programs Set // those consistent with it; shared, so never to be changed
	// Said is what an example from Outside says, if it has words. Read any
	// example's words with domains.UtteranceOf.
	Said *Utterance
}

// An Utterance is an example in a speaker's words.
type Utterance struct {
	Text     string
	Negative bool // the speaker says that the target is not true of Text
}
