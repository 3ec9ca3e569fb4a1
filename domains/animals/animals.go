// Package animals is the grid domain of Pu et al. (2020). A program draws a
// walled box of coloured chickens and pigs among pebbles, and an example shows
// one cell. The pattern is the hypothesis, so all programs that draw the same
// pattern count as one.
//
// [New] builds the paper's 7 by 7 domain, with no data, and [Grown] other sizes.
// What a cell holds is an [Atom]. [Domain.ProgramName] and [Domain.ExampleName]
// explain the names, and [Domain.Grid] returns a pattern cell by cell.
package animals

import (
	"context"
	"fmt"

	"pragrank/domains"
	"pragrank/rsa"
)

// The sides of grids.
const (
	PaperSide = 7
	MinSide   = 3  // the smallest box
	MaxSide   = 16 // whose lexicon takes about 300 MB
)

// A Domain is the patterns of one grid. They are numbered as the authors do,
// by first appearance among the programs: by colouring, then by shape.
type Domain struct {
	side    int
	shapes  []shape       // the first of each look
	numbers map[shape]int // from a look to its place in shapes
	lexicon *rsa.Lexicon
}

var _ domains.Grammar = (*Domain)(nil)

// New returns the paper's domain: 17,976 patterns and 343 examples.
func New() *Domain {
	d, _ := Grown(context.Background(), PaperSide) // the side is valid and the context endless
	return d
}

// Grown returns the domain of the same grammar on a grid of the given side,
// from MinSide to MaxSide. Its patterns grow with the fourth power of the side.
func Grown(ctx context.Context, side int) (*Domain, error) {
	if side < MinSide || side > MaxSide {
		return nil, fmt.Errorf("the side of a grid must be from %d to %d, not %d", MinSide, MaxSide, side)
	}
	d := &Domain{side: side, numbers: map[shape]int{}}
	for s := range allShapes(side) {
		if _, seen := d.numbers[s.look()]; !seen {
			d.numbers[s.look()] = len(d.shapes)
			d.shapes = append(d.shapes, s)
		}
	}
	programs := len(colourings) * len(d.shapes)
	rows := rsa.NewSets(side*side*atoms, programs)
	for cell := range side * side {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		d.fillCell(rows[cell*atoms:], cell/side, cell%side)
	}
	d.lexicon = rsa.NewLexicon(programs, rows, rsa.UnusedExamples)
	return d, nil
}

// fillCell adds each pattern to the row of the atom that it has at (x, y).
func (d *Domain) fillCell(rows []rsa.Set, x, y int) {
	var colours [len(colourings)]Colour
	for i, c := range colourings {
		colours[i] = c.at(x, y)
	}
	for number, s := range d.shapes {
		animal := s.at(x, y)
		for i, colour := range colours {
			rows[atomOf(animal, colour)].Add(i*len(d.shapes) + number)
		}
	}
}

// Name is animals for the paper's grid, and such as animals-9x9 for another.
func (d *Domain) Name() string {
	if d.side == PaperSide {
		return "animals"
	}
	return fmt.Sprintf("animals-%dx%d", d.side, d.side)
}

// Lexicon has an example for each cell and atom. Its speakers never repeat one.
func (d *Domain) Lexicon() *rsa.Lexicon { return d.lexicon }

// Side returns the number of cells along each edge of the grid.
func (d *Domain) Side() int { return d.side }

// Choices returns the most expansions that any rule has.
func (d *Domain) Choices() int { return max(d.side, len(palettes)) }

// Productions returns the 12 numbers of the first program that draws pattern w.
func (d *Domain) Productions(w int) []int { return d.program(w).productions() }

// Grid returns pattern w row by row from the top: cell (x, y) is Grid(w)[y][x].
func (d *Domain) Grid(w int) [][]Atom {
	p, grid := d.program(w), make([][]Atom, d.side)
	for y := range grid {
		grid[y] = make([]Atom, d.side)
		for x := range grid[y] {
			grid[y][x] = atomOf(p.shape.at(x, y), p.colouring.at(x, y))
		}
	}
	return grid
}

// Cell returns what example u shows.
func (d *Domain) Cell(u int) (x, y int, atom Atom) {
	return u / atoms / d.side, u / atoms % d.side, Atom(u % atoms)
}

func (d *Domain) program(w int) program {
	return program{d.shapes[w%len(d.shapes)], colourings[w/len(d.shapes)]}
}
