package patterns

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// An automaton recognises many patterns at once. Each of its states stands for
// the strings that lead to it from start, and a pattern is one state. A state
// gains no way in once it is made, so patterns that begin alike share states.
type automaton struct {
	states  []state
	classes []class
	ascii   [][utf8.RuneSelf]bool // for each class, its first runes, which spare most searches
}

// start is the state of the empty string.
const start = 0

type state struct {
	reads []read
	skips []skip
}

// A read is a way out of a state that takes one rune of a class.
type read struct{ class, to int32 }

// A skip is a way out that takes no rune. It may need a place, such as a word's boundary.
type skip struct {
	to    int32
	needs syntax.EmptyOp
}

// A class is a set of runes, as the ascending ends of its ranges: first, last, first, last…
type class []rune

func (c class) has(r rune) bool {
	i, found := slices.BinarySearch(c, r)
	return found || i%2 == 1
}

// oneRune returns the runes that re matches, if it matches one rune and nothing else.
func oneRune(re *syntax.Regexp) (runes class, ok bool) {
	switch {
	case re.Op == syntax.OpCapture:
		return oneRune(re.Sub[0])
	case re.Op == syntax.OpLiteral && len(re.Rune) == 1:
		return classOfLiteral(re.Rune[0], re.Flags), true
	case re.Op == syntax.OpAnyChar:
		return class{0, unicode.MaxRune}, true
	case re.Op == syntax.OpAnyCharNotNL:
		return class{0, '\n' - 1, '\n' + 1, unicode.MaxRune}, true
	}
	return re.Rune, re.Op == syntax.OpCharClass || re.Op == syntax.OpNoMatch
}

// classOfLiteral returns r, with its other cases if the flags ignore case.
func classOfLiteral(r rune, flags syntax.Flags) class {
	c := class{r, r}
	for other := unicode.SimpleFold(r); flags&syntax.FoldCase != 0 && other != r; other = unicode.SimpleFold(other) {
		c = append(c, other, other)
	}
	slices.Sort(c)
	return c
}

var assertions = map[syntax.Op]syntax.EmptyOp{
	syntax.OpBeginLine: syntax.EmptyBeginLine, syntax.OpEndLine: syntax.EmptyEndLine,
	syntax.OpBeginText: syntax.EmptyBeginText, syntax.OpEndText: syntax.EmptyEndText,
	syntax.OpWordBoundary: syntax.EmptyWordBoundary, syntax.OpNoWordBoundary: syntax.EmptyNoWordBoundary,
}

// A compiler adds patterns to an automaton, and makes no state twice.
type compiler struct {
	automaton
	made         map[origin]int32
	classNumbers map[string]int32
}

// An origin says how a state was made from an earlier one.
type origin struct {
	op       syntax.Op
	from, by int32 // by is a class, an assertion, or another state
}

func newCompiler() *compiler {
	return &compiler{automaton{states: []state{start: {}}}, map[origin]int32{}, map[string]int32{}}
}

// extend returns the state of the strings of from, followed by a match of re.
func (c *compiler) extend(from int32, re *syntax.Regexp) int32 {
	if runes, ok := oneRune(re); ok {
		return c.read(from, c.number(runes))
	}
	switch re.Op {
	case syntax.OpEmptyMatch:
		return from
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			from = c.read(from, c.number(classOfLiteral(r, re.Flags)))
		}
		return from
	case syntax.OpConcat, syntax.OpCapture:
		for _, sub := range re.Sub {
			from = c.extend(from, sub)
		}
		return from
	case syntax.OpAlternate:
		end := c.extend(from, re.Sub[0])
		for _, sub := range re.Sub[1:] {
			end = c.union(end, c.extend(from, sub))
		}
		return end
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		return c.repeat(from, re)
	}
	needs := assertions[re.Op]
	to, fresh := c.state(origin{re.Op, from, int32(needs)})
	if fresh {
		c.skip(from, to, needs)
	}
	return to
}

// unbounded is the most repeats of *, + and {n,}.
const unbounded = -1

// repeats returns how often a repetition takes its operand.
func repeats(re *syntax.Regexp) (least, most int) {
	switch re.Op {
	case syntax.OpStar:
		return 0, unbounded
	case syntax.OpPlus:
		return 1, unbounded
	case syntax.OpQuest:
		return 0, 1
	}
	return re.Min, re.Max
}

func (c *compiler) repeat(from int32, re *syntax.Regexp) int32 {
	least, most := repeats(re)
	if most == unbounded {
		for range least - 1 {
			from = c.extend(from, re.Sub[0])
		}
		end := c.loop(from, re.Sub[0])
		if least == 0 {
			return c.union(from, end)
		}
		return end
	}
	for range least {
		from = c.extend(from, re.Sub[0])
	}
	end := from
	for range most - least {
		from = c.extend(from, re.Sub[0])
		end = c.union(end, from)
	}
	return end
}

// loop returns the state of the strings of from, followed by one or more matches of re.
func (c *compiler) loop(from int32, re *syntax.Regexp) int32 {
	// A loop over one rune, the common kind, is shared and needs no skip.
	if runes, ok := oneRune(re); ok {
		class := c.number(runes)
		to, fresh := c.state(origin{syntax.OpPlus, from, class})
		if fresh {
			c.states[from].reads = append(c.states[from].reads, read{class, to})
			c.states[to].reads = append(c.states[to].reads, read{class, to})
		}
		return to
	}
	top := c.newState()
	c.skip(from, top, 0)
	end := c.extend(top, re)
	c.skip(end, top, 0)
	return end
}

func (c *compiler) read(from, class int32) int32 {
	to, fresh := c.state(origin{syntax.OpCharClass, from, class})
	if fresh {
		c.states[from].reads = append(c.states[from].reads, read{class, to})
	}
	return to
}

func (c *compiler) union(a, b int32) int32 {
	to, fresh := c.state(origin{syntax.OpAlternate, a, b})
	if fresh {
		c.skip(a, to, 0)
		c.skip(b, to, 0)
	}
	return to
}

func (c *compiler) skip(from, to int32, needs syntax.EmptyOp) {
	c.states[from].skips = append(c.states[from].skips, skip{to, needs})
}

// state returns the state of that origin, and whether it is new and needs its ways in.
func (c *compiler) state(o origin) (s int32, fresh bool) {
	if s, ok := c.made[o]; ok {
		return s, false
	}
	s = c.newState()
	c.made[o] = s
	return s, true
}

func (c *compiler) newState() int32 {
	c.states = append(c.states, state{})
	return int32(len(c.states) - 1)
}

func (c *compiler) number(runes class) int32 {
	key := make([]byte, 0, 64)
	for _, r := range runes {
		key = binary.AppendUvarint(key, uint64(r))
	}
	n, ok := c.classNumbers[string(key)]
	if !ok {
		n = int32(len(c.classes))
		var ascii [utf8.RuneSelf]bool
		for ends := range slices.Chunk(runes, 2) {
			for r := ends[0]; r <= min(ends[1], unicode.MaxASCII); r++ {
				ascii[r] = true
			}
		}
		c.classes, c.ascii = append(c.classes, slices.Clone(runes)), append(c.ascii, ascii)
		c.classNumbers[string(key)] = n
	}
	return n
}
