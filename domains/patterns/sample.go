package patterns

import (
	"math/rand/v2"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"

	"pragrank/internal/seed"
)

// The way of sampling was fixed before any listener but L0 met the logs of
// regex2024. They are a fair test only while nothing here is fitted to them.
const (
	// leastDraws is the size of the paper's sample of strings. A short list reaches
	// it with several draws from each pattern, and a long one has one from each.
	leastDraws = 2000
	// A draw is made again if it is empty, too long, or breaks an assertion.
	mostTries  = 20
	mostVisits = 10_000 // to the parts of a pattern
)

// sample returns the distinct strings drawn from the patterns, in ascending
// order. What a pattern gives does not depend on its place in the list.
func sample(texts []string, trees []*syntax.Regexp, runSeed uint64) (strings []string) {
	each := (leastDraws + len(texts) - 1) / len(texts)
	for w, tree := range trees {
		d := drawer{random: seed.Rand(runSeed, "strings of "+texts[w])}
		for range each {
			if s, ok := d.string(tree); ok {
				strings = append(strings, s)
			}
		}
	}
	slices.Sort(strings)
	return slices.Compact(strings)
}

// A drawer draws strings that a pattern matches.
type drawer struct {
	random *rand.Rand
	runes  []rune
	needs  []need
	visits int
}

// A need is an assertion that must hold before the rune at an index.
type need struct {
	index int
	place syntax.EmptyOp
}

func (d *drawer) string(re *syntax.Regexp) (s string, ok bool) {
	for range mostTries {
		d.runes, d.needs, d.visits = append(d.runes[:0], edge), d.needs[:0], 0
		if !d.draw(re) || len(d.runes) == 1 {
			continue
		}
		d.runes = append(d.runes, edge)
		if !slices.ContainsFunc(d.needs, d.broken) {
			return string(d.runes[1 : len(d.runes)-1]), true
		}
	}
	return "", false
}

func (d *drawer) broken(n need) bool {
	return syntax.EmptyOpContext(d.runes[n.index-1], d.runes[n.index])&n.place == 0
}

// draw appends a match of re, and reports whether it found one.
func (d *drawer) draw(re *syntax.Regexp) bool {
	if d.visits++; d.visits > mostVisits {
		return false
	}
	if runes, ok := oneRune(re); ok {
		return d.drawRune(runes)
	}
	switch re.Op {
	case syntax.OpEmptyMatch:
		return true
	case syntax.OpLiteral:
		return !slices.ContainsFunc(re.Rune, func(r rune) bool { return !d.drawRune(classOfLiteral(r, re.Flags)) })
	case syntax.OpConcat, syntax.OpCapture:
		return !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return !d.draw(sub) })
	case syntax.OpAlternate:
		return d.draw(re.Sub[d.random.IntN(len(re.Sub))])
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		for range d.count(repeats(re)) {
			if !d.draw(re.Sub[0]) {
				return false
			}
		}
		return true
	}
	d.needs = append(d.needs, need{len(d.runes), assertions[re.Op]})
	return true
}

// count draws evenly between the bounds. With no upper one, each further repeat has an even chance.
func (d *drawer) count(least, most int) int {
	if most != unbounded {
		return least + d.random.IntN(most-least+1)
	}
	for d.random.IntN(2) == 0 {
		least++
	}
	return least
}

// alphabets are tried in turn, so that [^a] gives what a person could type and read.
var alphabets = [][2]rune{{'!', '~'}, {' ', ' '}, {0, unicode.MaxRune}}

// drawRune appends one of the runes of c in the first alphabet that has any, each as likely.
func (d *drawer) drawRune(c class) bool {
	for _, alphabet := range alphabets {
		size := 0
		for ends := range slices.Chunk(c, 2) {
			size += overlap(ends, alphabet)
		}
		if size == 0 {
			continue
		}
		i := d.random.IntN(size)
		for ends := range slices.Chunk(c, 2) {
			if i < overlap(ends, alphabet) {
				r := max(ends[0], alphabet[0]) + rune(i)
				d.runes = append(d.runes, r)
				return utf8.ValidRune(r)
			}
			i -= overlap(ends, alphabet)
		}
	}
	return false
}

func overlap(ends class, alphabet [2]rune) int {
	return max(0, int(min(ends[1], alphabet[1])-max(ends[0], alphabet[0]))+1)
}
