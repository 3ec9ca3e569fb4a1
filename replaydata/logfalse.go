package replaydata

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// slipsKept false examples are enough to find their cause.
const slipsKept = 100

// A slip is an example that is false of its target.
type slip struct {
	rsa.Utterance
	entry, line int
}

func (s slip) reworded(text string) rsa.Utterance {
	return rsa.Utterance{Text: text, Negative: s.Negative}
}

// tooManyFalse describes the false examples if they are more than people's slips explain, and else is empty.
func (b *logBuilder) tooManyFalse() string {
	if b.untrue.Count < 2 || 100*b.untrue.Count <= MaxFalsePercent*b.turns {
		return ""
	}
	first := b.slips[0]
	fault := fmt.Sprintf("%d of %d examples are false of their targets (first %s for %.60q on line %d)",
		b.untrue.Count, b.turns, quoted(first.Utterance), b.targetName(b.entries[first.entry]), first.line)
	switch {
	case b.explains(func(s slip) bool { return b.isTrue(s.reworded(userfile.Clean(s.Text)), b.entries[s.entry]) }):
		return fault + ": they would be true without the spaces around them, which count in a string"
	case b.explains(func(s slip) bool { return b.isTrue(s.reworded(userfile.Unguard(s.Text)), b.entries[s.entry]) }):
		return fault + ": they would be true without the apostrophes before them, which count in a string"
	case b.lostZeros():
		return fault + ": a spreadsheet or pandas may have dropped leading zeros, so import the columns as text"
	case b.shifted(-1), b.shifted(1):
		return fault + ": they fit the target of a neighbouring row, so that column may have moved by a row"
	case b.targetsSorted():
		return fault + ": the targets are in alphabetical order, so that column may have been sorted on its own"
	}
	return fault
}

func (b *logBuilder) targetName(e entry) string { return b.domain.ProgramName(e.Target) }

func (b *logBuilder) isTrue(said rsa.Utterance, e entry) bool {
	u := b.said(said)
	return u.err == nil && u.Programs.Has(e.Target)
}

// explains reports whether a cause accounts for nine slips in ten.
func (b *logBuilder) explains(cause func(slip) bool) bool {
	return 10*len(slices.DeleteFunc(slices.Clone(b.slips), cause)) <= len(b.slips)
}

// lostZeros reports whether no example has leading zeros, and the false ones would be true with some.
func (b *logBuilder) lostZeros() bool {
	const mostZeros = 10
	for name := range b.examples {
		if userfile.ZeroPadded(name) {
			return false
		}
	}
	return b.explains(func(s slip) bool {
		for zeros := 1; zeros <= mostZeros && userfile.Digits(s.Text); zeros++ {
			if b.isTrue(s.reworded(strings.Repeat("0", zeros)+s.Text), b.entries[s.entry]) {
				return true
			}
		}
		return false
	})
}

// shifted reports whether the false examples are true of the targets so many rows further.
func (b *logBuilder) shifted(rows int) bool {
	n := len(b.entries)
	return n > 2 && b.explains(func(s slip) bool { return b.isTrue(s.Utterance, b.entries[(s.entry+rows+n)%n]) })
}

func (b *logBuilder) targetsSorted() bool {
	targets := slices.CompactFunc(slices.Clone(b.entries), func(e, f entry) bool { return e.Target == f.Target })
	const fewest = 4 // that are unlikely to be in order by chance
	return len(targets) >= fewest && slices.IsSortedFunc(targets, func(e, f entry) int {
		return strings.Compare(strings.ToLower(b.targetName(e)), strings.ToLower(b.targetName(f)))
	})
}
