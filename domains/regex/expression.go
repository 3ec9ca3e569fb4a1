package regex

import (
	"fmt"
	"slices"
	"strings"
)

// An atom is a class of characters followed by a quantifier.
type atom byte

var (
	classes     = [...]string{"0", "1", "[01]"}
	quantifiers = [...]string{"*", "+", "{1}", "{2}"}
)

const atoms = len(classes) * len(quantifiers)

func (a atom) class() int      { return int(a) / len(quantifiers) }
func (a atom) quantifier() int { return int(a) % len(quantifiers) }

// accepts reports whether the atom's class holds the digit, 0 or 1.
func (a atom) accepts(digit int) bool { return a.class() != 1-digit }

// repeats returns how many characters the atom must take, and whether it may take more.
func (a atom) repeats() (least int, more bool) {
	return [...]int{0, 1, 1, 2}[a.quantifier()], a.quantifier() < 2
}

// An expression is a regex as a string of atoms, one a byte.
type expression string

// maxAtoms keeps an automaton's states, two an atom, within one word.
const maxAtoms = 31

// parse reads a regex of the grammar, with or without ^ and $.
func parse(text string) (expression, error) {
	rest := strings.TrimSuffix(strings.TrimPrefix(text, "^"), "$")
	take := func(choices []string) int {
		i := slices.IndexFunc(choices, func(choice string) bool { return strings.HasPrefix(rest, choice) })
		if i >= 0 {
			rest = rest[len(choices[i]):]
		}
		return i
	}
	var e []byte
	for len(e) < maxAtoms {
		class, quantifier := take(classes[:]), take(quantifiers[:])
		if class < 0 || quantifier < 0 {
			break
		}
		if e = append(e, byte(class*len(quantifiers)+quantifier)); rest == "" {
			return expression(e), nil
		}
	}
	return "", fmt.Errorf("%.60q is not a regex of the grammar: 1 to %d atoms, each 0, 1 or [01] followed by *, +, {1} or {2}", text, maxAtoms)
}

func (e expression) String() string {
	var text strings.Builder
	for _, a := range []atom(e) {
		text.WriteString(classes[a.class()])
		text.WriteString(quantifiers[a.quantifier()])
	}
	return text.String()
}

// matches reports whether e matches the whole of a binary string of any length.
// It runs an automaton with a bit for each state, in time linear in the string.
func (e expression) matches(s string) bool {
	var advances, stays [2]uint64 // by digit
	var loops uint64              // states that may be skipped
	state := uint64(1)
	for _, a := range []atom(e) {
		least, more := a.repeats()
		steps := state<<least - state
		var loop uint64
		if state <<= least; more {
			loop, state = state, state<<1
		}
		loops |= loop
		for digit := range 2 {
			if a.accepts(digit) {
				advances[digit] |= steps
				stays[digit] |= loop
			}
		}
	}
	// A carry runs through adjacent loops, and so skips any number of them.
	skip := func(states uint64) uint64 { return ((loops + states&loops) ^ loops) | states }
	states := skip(1)
	for i := 0; i < len(s) && states != 0; i++ {
		digit := s[i] & 1
		states = skip((states&advances[digit])<<1 | states&stays[digit])
	}
	return states&state != 0
}
