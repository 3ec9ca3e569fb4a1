package table

import (
	"slices"
	"strings"
)

// A medium is what a table must fit, in a unit of its own: a terminal's columns, or a page's points.
type medium struct {
	limit     int // the width of a table
	gap       int // for each column
	narrowest int // that a column of text is squeezed to; so wide that ordinary words stay whole
	width     func(string) int
}

func (m medium) total(widths []int) int {
	total := m.gap * len(widths)
	for _, width := range widths {
		total += width
	}
	return total
}

// measure returns for each column the width of its widest cell, word, and cell that is never wrapped.
func (m medium) measure(t Table) (widths, unbroken, kept []int) {
	widths, unbroken, kept = make([]int, len(t.Columns)), make([]int, len(t.Columns)), make([]int, len(t.Columns))
	for i, row := range t.shown() {
		for column, s := range row {
			width := min(m.width(s), m.limit)
			widths[column] = max(widths[column], width)
			if i > 0 && (t.Rows[i-1][column].kind != text || t.Rows[i-1][column].whole) {
				kept[column] = max(kept[column], width)
			}
			for word := range strings.FieldsSeq(s) {
				unbroken[column] = max(unbroken[column], m.width(word))
			}
		}
	}
	return widths, unbroken, kept
}

// fit returns the columns' widths. It narrows whichever has most to spare
// until the table fits, and breaks words only if wrapping is not enough.
func (m medium) fit(t Table) []int {
	widths, unbroken, kept := m.measure(t)
	excess := m.total(widths) - m.limit
	for _, floors := range [][]int{unbroken, slices.Repeat([]int{m.narrowest}, len(widths))} {
		spare := make([]int, len(widths))
		for column := range spare {
			spare[column] = widths[column] - max(floors[column], kept[column])
		}
		for ; excess > 0 && slices.Max(spare) > 0; excess-- {
			column := slices.Index(spare, slices.Max(spare))
			spare[column]--
			widths[column]--
		}
	}
	return widths
}

func (m medium) fits(t Table) bool { return m.total(m.fit(t)) <= m.limit }
