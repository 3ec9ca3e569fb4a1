package custom

import (
	"fmt"
	"slices"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// AlternativeColumn heads a column that is no program. It has 0 in the rows that
// filter programs, but are not among a speaker's alternatives. Such rows are people's
// own strings, so with this column an example in quotes is kept exactly as it is written.
const AlternativeColumn = "is_alternative"

// KeepsSpace reports whether tidying would change the name of some example.
func (d *Domain) KeepsSpace() bool {
	untidy := func(name string) bool { return name != userfile.Clean(name) }
	return slices.ContainsFunc(d.examples.list, untidy) || slices.ContainsFunc(d.outside.examples.list, untidy)
}

// split returns the rows that are alternatives, and the others, both without the AlternativeColumn.
func (m matrix) split() (alternatives, outside matrix, err error) {
	outside.examples = newNames(0)
	column := userfile.Column(m.programs.list, AlternativeColumn)
	if column < 0 {
		return m, outside, nil
	}
	alternatives.examples, alternatives.programs = newNames(0), newNames(m.programs.count)
	for _, name := range slices.Concat(m.programs.list[:column], m.programs.list[column+1:]) {
		alternatives.programs.add(name)
	}
	for u, row := range m.rows {
		into := &outside
		if row.Has(column) {
			into = &alternatives
		}
		into.examples.add(m.examples.name(u))
		into.rows = append(into.rows, without(row, column, m.programs.count))
	}
	// Whether 4.0 may stand for 4 depends on all the names.
	alternatives.examples.zeroPadded, outside.examples.zeroPadded = m.examples.zeroPadded, m.examples.zeroPadded
	switch {
	case alternatives.programs.count == 0:
		err = fmt.Errorf("the header names no program beside %s", AlternativeColumn)
	case len(alternatives.rows) == 0:
		err = fmt.Errorf("the column %s has 0 in every row, so a speaker has nothing to say", AlternativeColumn)
	}
	return alternatives, outside, err
}

// without takes a column out of a row of so many, in place.
func without(row rsa.Set, column, columns int) rsa.Set {
	before := uint64(1)<<(column%64) - 1 // the bits of a word that stay where they are
	for i := column / 64; i < len(row); i, before = i+1, 0 {
		moved := row[i] >> 1
		if i+1 < len(row) {
			moved |= row[i+1] << 63
		}
		row[i] = row[i]&before | moved&^before
	}
	return row[:(columns-1+63)/64]
}
