package patterns

import (
	"encoding/binary"
	"math/bits"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// SameLanguage returns the program that matches exactly the strings that the
// pattern does. Of several it returns the one that is written the same, or else
// the first. The answer is proved, and not judged from the sample. It is false for
// an invalid pattern, and for one whose proof would pass 10,000 sets of states.
func (d *Domain) SameLanguage(pattern string) (program int, ok bool) {
	if w, ok := d.programNumbers[pattern]; ok {
		return w, true
	}
	tree, err := parse(pattern)
	if err != nil {
		return 0, false
	}
	for _, w := range d.byFingerprint()[d.fingerprint(tree)] {
		if other, err := parse(d.patterns[w]); err == nil && equivalent(tree, other) {
			return w, true
		}
	}
	return 0, false
}

// A fingerprint sums up which of the lexicon's strings a pattern matches.
// Patterns with the same language have the same one, and few others do.
type fingerprint struct{ count, sum, squares int }

func (f *fingerprint) add(u int) { *f = fingerprint{f.count + 1, f.sum + u, f.squares + u*u} }

func (d *Domain) fingerprint(tree *syntax.Regexp) (f fingerprint) {
	c := newCompiler()
	end := c.extend(start, tree)
	m := newMatcher(&c.automaton)
	for i, b := range d.batches {
		m.run(b, func(state int32, strings uint64) {
			for ; state == end && strings != 0; strings &= strings - 1 {
				f.add(d.batched[i*batchSize+bits.TrailingZeros64(strings)])
			}
		})
	}
	return f
}

func (d *Domain) indexFingerprints() map[fingerprint][]int {
	prints := make([]fingerprint, len(d.patterns))
	for u := range d.strings {
		for w := range d.lexicon.Example(u).Programs.All() {
			prints[w].add(u)
		}
	}
	index := map[fingerprint][]int{}
	for w, f := range prints {
		index[f] = append(index[f], w)
	}
	return index
}

// mostSubsets bounds a proof, which can take exponentially many: (a|b)*a(a|b){20}.
const mostSubsets = 10_000

// A subset is the states that some string leads to, before any skip.
type subset struct {
	states []int32
	last   rune // one that is like the string's last, for assertions
}

// equivalent reports whether no string matches just one of two patterns. It
// visits every set of states that a string can lead to, shortest strings first.
func equivalent(a, b *syntax.Regexp) bool {
	c := newCompiler()
	endA, endB := c.extend(start, a), c.extend(start, b)
	if endA == endB {
		return true
	}
	m, runes := newMatcher(&c.automaton), append(c.representatives(), edge)
	queue, seen := []subset{{[]int32{start}, edge}}, map[string]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		for _, r := range runes {
			p := position{
				runes:  []group[rune]{{r, 1}},
				places: []group[syntax.EmptyOp]{{syntax.EmptyOpContext(queue[0].last, r), 1}},
			}
			m.now.clear()
			for _, s := range queue[0].states {
				m.now.add(s, 1)
			}
			if m.takeSkips(&p); r == edge && m.now.of[endA] != m.now.of[endB] {
				return false
			}
			if m.takeReads(&p); len(m.now.listed) == 0 {
				continue
			}
			next := subset{slices.Sorted(slices.Values(m.now.listed)), r}
			if key := next.key(); !seen[key] {
				queue, seen[key] = append(queue, next), true
			}
		}
		if len(seen) > mostSubsets {
			return false
		}
	}
	return true
}

func (s subset) key() string {
	key := []byte{byte(syntax.EmptyOpContext(s.last, edge))} // all that an assertion can tell of last
	for _, state := range s.states {
		key = binary.AppendUvarint(key, uint64(state))
	}
	return string(key)
}

// representatives returns a rune of each kind that the classes or an assertion can tell apart.
func (a *automaton) representatives() (runes []rune) {
	const afterSurrogates = 0xe000
	newline, word := class{'\n', '\n'}, class{'0', '9', 'A', 'Z', '_', '_', 'a', 'z'}
	classes, firsts := append([]class{newline, word}, a.classes...), []rune{0, afterSurrogates}
	for _, c := range classes {
		for ends := range slices.Chunk(c, 2) {
			firsts = append(firsts, ends[0], ends[1]+1)
		}
	}
	kinds, kind := map[string]bool{}, make([]byte, len(classes))
	for _, r := range firsts {
		for i, c := range classes {
			if kind[i] = 0; c.has(r) {
				kind[i] = 1
			}
		}
		if utf8.ValidRune(r) && !kinds[string(kind)] {
			runes, kinds[string(kind)] = append(runes, r), true
		}
	}
	return runes
}
