package web

import (
	"fmt"
	"slices"

	"pragrank/domains/animals"
	"pragrank/experiments/study"
)

// A cell is one of an Animals pattern's, as animals.html draws it.
type cell struct {
	Example           string // that reveals it
	Animal, Colour    string // a pebble has no colour
	Letter            string // for the colour
	Label             string // for a screen reader
	Revealed, Focused bool
}

// grid returns a pattern's cells row by row, or none for what is no pattern. The cell that
// was revealed last has the focus, so that the keyboard goes on from where it was.
func grid(d *animals.Domain, pattern string, turns study.Turns) [][]cell {
	w, err := d.Program(pattern)
	if err != nil {
		return nil
	}
	standing, rows := turns.Standing(), make([][]cell, d.Side())
	for y, row := range d.Grid(w) {
		for x, atom := range row {
			c := cellOf(x, y, atom)
			at := slices.IndexFunc(standing, func(t study.Turn) bool { return t.Example == c.Example })
			c.Revealed = at >= 0
			c.Focused = c.Revealed && at == len(standing)-1 || len(standing) == 0 && x == 0 && y == 0
			rows[y] = append(rows[y], c)
		}
	}
	return rows
}

func cellOf(x, y int, atom animals.Atom) cell {
	c := cell{Example: fmt.Sprintf("%d-%d-%s", x, y, atom)}
	c.Animal = [...]string{"chicken", "pig", "pebble"}[atom.Animal()]
	what := c.Animal
	if atom.Animal() != animals.Pebble {
		c.Colour, c.Letter = [...]string{"red", "green", "blue"}[atom.Colour()], atom.String()[1:]
		what = c.Colour + " " + c.Animal
	}
	c.Label = fmt.Sprintf("%s, row %d, column %d", what, y+1, x+1)
	return c
}
