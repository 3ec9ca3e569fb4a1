package animals

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pragrank/rsa"
)

const animalLetters = "CSE"

// ProgramName names pattern w by the first program that draws it. The name
// x2-4_y1-5_w1_SC_xy_GR is a box over columns 2 to 4 and rows 1 to 5, with a
// wall 1 cell thick of pigs around chickens, green where x+y is even and else red.
func (d *Domain) ProgramName(w int) string {
	p := d.program(w)
	return fmt.Sprintf("x%d-%d_y%d-%d_w%d_%c%c_%s_%s", p.left, p.right, p.top, p.bottom, p.thickness+1,
		animalLetters[p.outer], animalLetters[p.inner], axisNames[p.axis], paletteNames[p.palette])
}

// ExampleName names example u by column, row and atom, as in 3-2-CG.
func (d *Domain) ExampleName(u int) string {
	x, y, atom := d.Cell(u)
	return fmt.Sprintf("%d-%d-%s", x, y, atom)
}

// Program returns the pattern that any valid program draws. The program is
// written as by ProgramName, or as the authors' list of 12 numbers.
func (d *Domain) Program(name string) (int, error) {
	var p program
	productions, err := parseProductions(fields(name))
	if err == nil {
		p, err = programOf(productions, d.side)
	}
	if err != nil {
		return 0, fmt.Errorf("%.60q is not an Animals program: %w", name, err)
	}
	return slices.Index(colourings[:], p.colouring.look())*len(d.shapes) + d.numbers[p.shape.look()], nil
}

// Example returns the example written as 3-2-CG, 3,2,CG or [3, 2, "CG"].
func (d *Domain) Example(name string) (rsa.Example, error) {
	if f := fields(name); len(f) == 3 {
		x, y, atom := number(f[0]), number(f[1]), slices.Index(atomNames[:], strings.ToUpper(f[2]))
		if min(x, y, atom) >= 0 && max(x, y) < d.side {
			return d.lexicon.Example((x*d.side+y)*atoms + atom), nil
		}
	}
	return rsa.Example{}, fmt.Errorf("%.60q is not an Animals example: give a column and a row from 0 to %d and one of %s, as in 2-1-CG",
		name, d.side-1, strings.Join(atomNames[:], " "))
}

// fields splits a name at its punctuation. A hyphen that follows no digit is a
// minus sign, and stays so that the number is refused.
func fields(name string) []string {
	text := []byte(name)
	for i, c := range text {
		if strings.IndexByte(`_,[]()"'`, c) >= 0 || c == '-' && i > 0 && '0' <= text[i-1] && text[i-1] <= '9' {
			text[i] = ' '
		}
	}
	return strings.Fields(string(text))
}

// parseProductions gives a negative production for a field that it cannot read.
func parseProductions(f []string) ([]int, error) {
	if len(f) == rules {
		productions := make([]int, rules)
		for i, field := range f {
			productions[i] = number(field)
		}
		return productions, nil
	}
	if len(f) != 8 || len(f[5]) != 2 {
		return nil, errors.New("write one as x2-4_y1-5_w1_SC_xy_GR, or as its 12 numbers")
	}
	after := func(letter, field string) int { return number(strings.TrimPrefix(field, letter)) }
	return []int{
		0, 0, after("x", f[0]), number(f[1]), after("y", f[2]), number(f[3]), after("w", f[4]) - 1,
		strings.IndexByte(animalLetters, f[5][0]), strings.IndexByte(animalLetters, f[5][1]),
		0, slices.Index(axisNames[:], f[6]), slices.Index(paletteNames[:], f[7]),
	}, nil
}

// number returns the whole number in field, or a negative one if there is none.
func number(field string) int {
	n, err := strconv.Atoi(field)
	if err != nil || n < 0 {
		return -1
	}
	return n
}
