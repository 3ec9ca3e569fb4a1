package animals

import (
	"errors"
	"fmt"
	"iter"
)

// An Animal is what stands in a cell.
type Animal uint8

// The animals, written C, S and E. A pebble has no colour.
const (
	Chicken Animal = iota
	Pig
	Pebble
)

// A Colour is an animal's colour.
type Colour uint8

// The colours, written R, G and B.
const (
	Red Colour = iota
	Green
	Blue
)

// An Atom is the content of a cell: a coloured chicken or pig, or a pebble.
type Atom uint8

const atoms = 7

var atomNames = [atoms]string{"CR", "CG", "CB", "SR", "SG", "SB", "E"}

func atomOf(animal Animal, colour Colour) Atom {
	return Atom(min(3*uint8(animal)+uint8(colour), atoms-1))
}

// Animal returns the atom's animal.
func (a Atom) Animal() Animal { return Animal(a / 3) }

// Colour returns the atom's colour, which means nothing for a pebble.
func (a Atom) Colour() Colour { return Colour(a % 3) }

// String returns one of CR, CG, CB, SR, SG, SB and E.
func (a Atom) String() string { return atomNames[a] }

// A program draws a pattern: a shape says which animal is where, and a
// colouring gives it its colour.
type program struct {
	shape
	colouring
}

// rules is the number of rules of the grammar.
const rules = 12

// productions lists the program as the authors do. Three rules have no choice.
func (p program) productions() []int {
	return []int{0, 0, p.left, p.right, p.top, p.bottom, p.thickness, int(p.outer), int(p.inner), 0, p.axis, p.palette}
}

// programOf is the inverse of productions, for a grid of the given side.
func programOf(productions []int, side int) (program, error) {
	for rule, choices := range [rules]int{1, 1, side, side, side, side, thicknesses, 2, 3, 1, len(axisNames), len(palettes)} {
		if productions[rule] < 0 || productions[rule] >= choices {
			return program{}, fmt.Errorf("its %s is out of range", ruleNames[rule])
		}
	}
	n := productions
	p := program{shape{n[2], n[3], n[4], n[5], n[6], Animal(n[7]), Animal(n[8])}, colouring{n[10], n[11]}}
	if !p.valid() {
		return program{}, errors.New("its box is too small for its wall")
	}
	return p, nil
}

var ruleNames = [rules]string{
	"first number", "second number", "left edge", "right edge", "top edge", "bottom edge",
	"wall", "outer animal", "inner animal", "tenth number", "axis", "palette",
}

// A shape is a box, edges included, with a wall of one animal around another.
type shape struct {
	left, right, top, bottom int
	thickness                int // the wall is thickness+1 cells thick
	outer, inner             Animal
}

const thicknesses = 3

// span is the distance between the nearer pair of edges.
func (s shape) span() int { return min(s.right-s.left, s.bottom-s.top) }

func (s shape) valid() bool { return s.span() >= max(2, 2*s.thickness-1) }

func (s shape) at(x, y int) Animal {
	switch depth := min(x-s.left, y-s.top, s.right-x, s.bottom-y); {
	case depth < 0:
		return Pebble
	case depth <= s.thickness:
		return s.outer
	default:
		return s.inner
	}
}

// look is equal for shapes that draw the same. Only a solid box has several
// shapes: its wall may fill it, or match the inside.
func (s shape) look() shape {
	if s.inner == s.outer || s.span() < 2*s.thickness+2 {
		s.thickness, s.inner = 0, s.outer
	}
	return s
}

// allShapes yields the valid shapes in the authors' order: left varies fastest.
func allShapes(side int) iter.Seq[shape] {
	return func(yield func(shape) bool) {
		for i := range side * side * side * side * thicknesses * 2 * 3 {
			digit := func(base int) (d int) { d, i = i%base, i/base; return d }
			s := shape{digit(side), digit(side), digit(side), digit(side), digit(thicknesses), Animal(digit(2)), Animal(digit(3))}
			if s.valid() && !yield(s) {
				return
			}
		}
	}
}

// A colouring picks from a palette by the parity of x, y or x+y.
type colouring struct{ axis, palette int }

var (
	axisNames = [...]string{"x", "y", "xy"}
	// palettes gives the colours of even and odd cells. It follows the released
	// logs: the paper's Figure 10 has the fourth and fifth the other way round.
	palettes     = [...][2]Colour{{Red, Red}, {Green, Green}, {Blue, Blue}, {Green, Red}, {Blue, Green}, {Red, Blue}}
	paletteNames = [...]string{"RR", "GG", "BB", "GR", "BG", "RB"}
	// colourings are those that look different, in the authors' order.
	colourings = [...]colouring{{0, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 3}, {2, 3}, {0, 4}, {1, 4}, {2, 4}, {0, 5}, {1, 5}, {2, 5}}
)

func (c colouring) at(x, y int) Colour {
	return palettes[c.palette][[...]int{x, y, x + y}[c.axis]%2]
}

// look is equal for colourings that draw the same: one colour needs no axis.
func (c colouring) look() colouring {
	if even, odd := palettes[c.palette][0], palettes[c.palette][1]; even == odd {
		c.axis = 0
	}
	return c
}
