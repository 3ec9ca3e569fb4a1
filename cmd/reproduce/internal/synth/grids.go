package synth

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/domains/animals"
	"pragrank/internal/table"
	"pragrank/rsa"
)

// grids draws the best patterns, a row for each rank, with as many listeners across as fit.
func grids(d *animals.Domain, answers []answer, colour bool) string {
	var b strings.Builder
	for rank := range ranks(answers) {
		var drawn [][]string
		for _, a := range answers {
			if rank < len(a.best) && a.best[rank].Program != rsa.None {
				title := fmt.Sprintf("%s #%d", a.name, rank+1)
				drawn = append(drawn, drawGrid(title, d.Grid(a.best[rank].Program), colour))
			}
		}
		for strip := range slices.Chunk(drawn, table.Width/gridWidth(d.Side())) {
			b.WriteByte('\n')
			for line := range strip[0] {
				across := ""
				for _, grid := range strip {
					across += grid[line]
				}
				b.WriteString(strings.TrimRight(across, " ") + "\n")
			}
		}
	}
	return b.String() + "\nC is a chicken, S a pig, a dot a pebble (E); R, G and B are colours. An example is column-row-cell.\n"
}

// gridWidth counts three columns for each cell, for the numbers of the rows, and for a gap.
func gridWidth(side int) int { return 3 * (side + 2) }

// drawGrid returns lines that are each gridWidth wide.
func drawGrid(title string, grid [][]animals.Atom, colour bool) []string {
	width := gridWidth(len(grid))
	lines := []string{fmt.Sprintf("%-*.*s", width, width-1, table.Printable(title)), "   "}
	for y, row := range grid {
		lines[1] += fmt.Sprintf("%-3d", y)
		line := fmt.Sprintf("%-3d", y)
		for _, atom := range row {
			line += drawAtom(atom, colour) + " "
		}
		lines = append(lines, line+"   ")
	}
	lines[1] += "   "
	return lines
}

func drawAtom(atom animals.Atom, colour bool) string {
	switch {
	case atom.Animal() == animals.Pebble:
		return ". "
	case colour:
		code := [...]int{animals.Red: 31, animals.Green: 32, animals.Blue: 94}[atom.Colour()]
		return fmt.Sprintf("\x1b[%dm%s\x1b[0m", code, atom)
	}
	return atom.String()
}
