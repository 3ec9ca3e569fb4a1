package synth

import (
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"pragrank/domains/animals"
	"pragrank/internal/table"
	"pragrank/rsa"
)

// Output says where and how a session answers.
type Output struct {
	Stdout, Stderr io.Writer
	Format         table.Format
	Top            int  // how many programs to show for each listener; at least 1
	Colour         bool // whether Stdout takes a terminal's colours
}

// forPrograms reports whether a program will read the answer, and so needs one whole.
func (o Output) forPrograms() bool { return o.Format == table.CSV || o.Format == table.JSON }

// Answer writes each listener's best programs for the examples so far.
func (s *Session) Answer(o Output) error {
	best := make([][]rsa.Candidate, len(s.listeners))
	if len(s.given) > 0 {
		for i, l := range s.listeners {
			best[i] = l.Best(o.Top)
		}
	}
	document := table.Document{Notes: []string{s.summary()}}
	switch {
	case o.forPrograms():
		document.Tables = []table.Table{s.list(best)}
	case len(best[0]) > 0:
		document.Tables = []table.Table{s.sideBySide(best)}
	}
	if o.Format == table.CSV {
		fmt.Fprintln(o.Stderr, table.Printable(s.summary()))
	}
	if err := document.Write(o.Stdout, o.Format); err != nil {
		return err
	}
	if d, ok := s.domain.(*animals.Domain); ok && o.Format == table.Terminal && len(best[0]) > 0 {
		_, err := io.WriteString(o.Stdout, s.grids(d, best, o.Colour))
		return err
	}
	return nil
}

// list has a row for each listener and program.
func (s *Session) list(best [][]rsa.Candidate) table.Table {
	t := table.Table{Name: "synth", Title: "Best programs", Columns: []string{"listener", "rank", "program", "probability", "score"}}
	for i, l := range s.listeners {
		for rank, c := range best[i] {
			probability, score := c.Score, math.NaN()
			if !l.probabilistic() {
				probability, score = score, probability
			}
			t.Add(table.Text(l.Name), table.Count(rank+1), table.Text(s.domain.ProgramName(c.Program)), table.Decimal(probability, 6), table.Decimal(score, 6))
		}
	}
	return t
}

// sideBySide has a row for each rank.
func (s *Session) sideBySide(best [][]rsa.Candidate) table.Table {
	t := table.Table{Name: "synth", Title: "Best programs", Columns: []string{"#"}}
	for rank := range best[0] {
		t.Add(table.Count(rank + 1))
	}
	var ties []string
	for i, l := range s.listeners {
		t.Columns = append(t.Columns, l.Name)
		if l.probabilistic() {
			t.Columns = append(t.Columns, "P("+l.Name+")")
		}
		for rank, c := range best[i] {
			t.Rows[rank] = append(t.Rows[rank], table.Text(s.domain.ProgramName(c.Program)))
			if l.probabilistic() {
				t.Rows[rank] = append(t.Rows[rank], table.Number(c.Score, fmt.Sprintf("%#.3g", c.Score)))
			}
		}
		if n := len(l.Top(nil)); n > 1 {
			ties = append(ties, fmt.Sprintf("%s for %s", table.Count(n), l.Name))
		}
	}
	if len(ties) > 0 {
		t.Notes = []string{"Tied for first, and listed in the lexicon's order: " + strings.Join(ties, ", ") + "."}
	}
	return t
}

// grids draws the best patterns, a row for each rank, with as many listeners across as fit.
func (s *Session) grids(d *animals.Domain, best [][]rsa.Candidate, colour bool) string {
	var b strings.Builder
	for rank := range best[0] {
		var drawn [][]string
		for i, l := range s.listeners {
			drawn = append(drawn, drawGrid(fmt.Sprintf("%s #%d", l.Name, rank+1), d.Grid(best[i][rank].Program), colour))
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
