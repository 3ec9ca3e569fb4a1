package regex

import "pragrank/rsa"

// longest is the length of the longest strings in a meaning.
const longest = 10

// A meaning is the set of strings up to the longest that a regex matches, laid
// out by bitOf. Appending a digit to all strings of one length moves their block
// of bits, so a regex is matched against all 2,047 in some hundred operations.
type meaning [meaningBits / 64]uint64

const meaningBits = 2 << longest

// bitOf returns the place of a binary string in a meaning: a 1 followed by its
// digits in reverse.
func bitOf(s string) int {
	bit := 1 << len(s)
	for i := range len(s) {
		bit |= int(s[i]&1) << i
	}
	return bit
}

// emptyString is the bit of the empty string, in a meaning's first word.
const emptyString = 1 << 1

func (e expression) meaning() meaning {
	m := meaning{emptyString}
	for _, a := range []atom(e) {
		m.extend(a)
	}
	return m
}

// extend makes m the meaning of its regex followed by a.
func (m *meaning) extend(a atom) {
	least, more := a.repeats()
	for range least {
		shorter := *m
		*m = meaning{}
		m.addLonger(&shorter, a)
	}
	if more {
		m.addLonger(m, a)
	}
}

// addLonger adds each string of src followed by a digit of a's class. It goes
// from short to long, so when src is m it adds any number of such digits.
func (m *meaning) addLonger(src *meaning, a atom) {
	var zero, one uint64
	if a.accepts(0) {
		zero = ^zero
	}
	if a.accepts(1) {
		one = ^one
	}
	for size := 1; size < 32; size *= 2 {
		block := src[0] >> size & (1<<size - 1)
		m[0] |= (block&zero | (block&one)<<size) << (2 * size)
	}
	block := src[0] >> 32
	m[1] |= block&zero | (block&one)<<32
	for size := 1; size < len(m)/2; size *= 2 {
		for i := size; i < 2*size; i++ {
			m[i+size] |= src[i] & zero
			m[i+2*size] |= src[i] & one
		}
	}
}

// withoutEmpty leaves out the empty string, which is never an example.
func (m meaning) withoutEmpty() meaning {
	m[0] &^= emptyString
	return m
}

// matchesByBit returns, for each bit of a meaning, the regexes that have it.
func matchesByBit(programs []expression) []rsa.Set {
	meanings := rsa.NewSets(len(programs), meaningBits)
	for w, e := range programs {
		*(*meaning)(meanings[w]) = e.meaning()
	}
	return rsa.Transpose(meanings, meaningBits)
}
