package algolisp

import (
	"strings"
	"unicode/utf8"
)

// scan returns the string v, and pays for one pass over it.
func (m *machine) scan(v Value) string {
	m.weigh(v)
	return string(as[String](v))
}

func stringLength(m *machine, a []Value) Value { return Int(utf8.RuneCountInString(m.scan(a[0]))) }

func stringIndex(m *machine, a []Value) Value {
	letters := []rune(m.scan(a[1]))
	n := len(letters)
	i := clamp(a[0], -n-1, n)
	if i < -n || i == n {
		failf("index %s is outside a string of length %d", brief(Format(a[0])), n)
	}
	return String(letters[(i+n)%n])
}

func concatenate(m *machine, a []Value) Value {
	s, t := as[String](a[0]), as[String](a[1])
	m.build(len(s) + len(t))
	return s + t
}

func split(m *machine, a []Value) Value {
	s, separator := m.scan(a[0]), m.scan(a[1])
	if separator == "" {
		failf("str_split has an empty separator")
	}
	pieces := List{}
	for piece := range strings.SplitSeq(s, separator) {
		if m.spend(1); piece != "" {
			pieces = append(pieces, String(piece))
		}
	}
	m.build(len(pieces))
	return pieces
}
