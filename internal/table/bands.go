package table

import "slices"

// bands returns each table whole if it can be made to fit, and else as
// several, one below the other, that each have some of its columns.
func (m medium) bands(tables []Table) (split []Table) {
	for _, t := range tables {
		keys := t.keyColumns()
		if keys == len(t.Columns) || m.fits(t) {
			split = append(split, t)
			continue
		}
		for from, to := keys, 0; from < len(t.Columns); from = to {
			to = from + 1
			for to < len(t.Columns) && m.fits(t.band(keys, from, to+1)) {
				to++
			}
			split = append(split, t.band(keys, from, to))
		}
	}
	return split
}

// keyColumns counts those that say whose a row is: the first, and any of text that follow it before a number.
func (t Table) keyColumns() int { return max(1, slices.Index(t.Numeric(), true)) }

// band returns the key columns and those from from up to to. The last band has the notes.
func (t Table) band(keys, from, to int) Table {
	band := t
	band.Columns, band.Rows = slices.Concat(t.Columns[:keys], t.Columns[from:to]), nil
	for _, row := range t.Rows {
		band.Add(slices.Concat(row[:keys], row[from:to])...)
	}
	if from > keys {
		band.Title += ", further columns"
	}
	if to < len(t.Columns) {
		band.Notes = nil
	}
	return band
}
