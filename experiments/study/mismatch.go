package study

import (
	"fmt"
	"regexp/syntax"
)

// mismatch says where a string stops matching a pattern that does not match it.
func mismatch(text, pattern string) string {
	runes := []rune(text)
	n, ok := fitting(runes, pattern)
	switch {
	case !ok:
		return "That is not true of the pattern."
	case text == "":
		return "The empty string does not match the pattern."
	case n == len(runes):
		return fmt.Sprintf("“%s” ends too soon: the pattern needs more after it.", text)
	case n == 0:
		return fmt.Sprintf("“%s” does not match: the pattern cannot begin with %s.", text, spoken(runes[0]))
	}
	return fmt.Sprintf("“%s” stops matching at character %d: after “%s”, %s cannot come next.",
		text, n+1, string(runes[:n]), spoken(runes[n]))
}

// fitting returns how many characters a pattern's automaton can take from the start
// of text, which package regexp does not tell. It reports false for what is no pattern.
func fitting(text []rune, pattern string) (n int, ok bool) {
	tree, err := syntax.Parse(pattern, syntax.Perl)
	if err != nil {
		return 0, false
	}
	automaton, err := syntax.Compile(tree.Simplify())
	if err != nil {
		return 0, false
	}
	states, before := []uint32{uint32(automaton.Start)}, rune(-1)
	for i, c := range text {
		if states = advance(automaton, states, before, c); len(states) == 0 {
			return i, true
		}
		before = c
	}
	return len(text), true
}

// advance returns the states that the character c leads to.
func advance(automaton *syntax.Prog, states []uint32, before, c rune) (next []uint32) {
	seen := make([]bool, len(automaton.Inst))
	for i := 0; i < len(states); i++ {
		if seen[states[i]] {
			continue
		}
		seen[states[i]] = true
		switch in := automaton.Inst[states[i]]; in.Op {
		case syntax.InstMatch, syntax.InstFail:
		case syntax.InstAlt, syntax.InstAltMatch:
			states = append(states, in.Out, in.Arg)
		case syntax.InstCapture, syntax.InstNop:
			states = append(states, in.Out)
		case syntax.InstEmptyWidth:
			if in.MatchEmptyWidth(before, c) {
				states = append(states, in.Out)
			}
		default:
			if in.MatchRune(c) {
				next = append(next, in.Out)
			}
		}
	}
	return next
}
