package table

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"slices"
	"strconv"
	"strings"

	"pragrank/internal/userfile"
)

// A field is a cell, or one end of its interval, as programs read it.
type field struct {
	name string
	Cell
}

// records returns the names of the fields, and each row's. A column with
// intervals becomes three: "success", "success lo" and "success hi".
func (t Table) records() (names []string, records [][]field) {
	records = make([][]field, len(t.Rows))
	add := func(name string, column int, part func(Cell) Cell) {
		names = append(names, name)
		for i, row := range t.Rows {
			records[i] = append(records[i], field{name, part(row[column])})
		}
	}
	end := func(c Cell, value float64) Cell {
		if c.kind != estimate {
			return Cell{}
		}
		return Number(value, "")
	}
	for column, name := range t.Columns {
		add(name, column, func(c Cell) Cell { return c })
		if t.widestKind(column) == estimate {
			add(name+" lo", column, func(c Cell) Cell { return end(c, c.lo) })
			add(name+" hi", column, func(c Cell) Cell { return end(c, c.hi) })
		}
	}
	return names, records
}

// digits keeps twelve of a number, which leaves out the noise of rounding.
func (c Cell) digits() string { return strconv.FormatFloat(c.value, 'g', 12, 64) }

// csv writes one rectangle. Several tables share it: a first column names each
// row's table, and a row is empty under the columns that its table lacks.
func (d Document) csv(b *bytes.Buffer) error {
	var header []string
	var records [][]field
	for _, t := range d.Tables {
		t = t.withColumn("caveat", t.Caveat)
		if len(d.Tables) > 1 {
			t = t.withColumn("table", t.Name)
		}
		names, rows := t.records()
		for _, name := range names {
			if !slices.Contains(header, name) {
				header = append(header, name)
			}
		}
		records = append(records, rows...)
	}
	lines := [][]string{make([]string, len(header))}
	for column, name := range header {
		lines[0][column] = userfile.Guard(name)
	}
	for _, record := range records {
		line := make([]string, len(header))
		for _, f := range record {
			value := userfile.Guard(f.text)
			if f.kind != text {
				value = f.digits()
			}
			line[slices.Index(header, f.name)] = value
		}
		lines = append(lines, line)
	}
	return csv.NewWriter(b).WriteAll(lines)
}

// withColumn returns t with a first column that repeats value, unless that is empty.
func (t Table) withColumn(name, value string) Table {
	if value == "" {
		return t
	}
	t.Columns, t.Rows = append([]string{name}, t.Columns...), slices.Clone(t.Rows)
	for i, row := range t.Rows {
		t.Rows[i] = append([]Cell{Text(value)}, row...)
	}
	return t
}

// A jsonRecord is an object whose keys keep the order of the columns.
type jsonRecord []field

func (r jsonRecord) MarshalJSON() ([]byte, error) {
	members := make([]string, len(r))
	for i, f := range r {
		value := "null"
		if f.kind != text {
			value = f.digits()
		} else if f.text != "" {
			value = quote(f.text)
		}
		members[i] = quote(f.name) + ":" + value
	}
	return []byte("{" + strings.Join(members, ",") + "}"), nil
}

func quote(s string) string {
	quoted, _ := json.Marshal(s) // any string can be marshalled
	return string(quoted)
}

func (d Document) json(b *bytes.Buffer) error {
	type jsonTable struct {
		Name   string       `json:"name"`
		Title  string       `json:"title"`
		Caveat string       `json:"caveat,omitempty"`
		Rows   []jsonRecord `json:"rows"`
		Notes  []string     `json:"notes,omitempty"`
	}
	tables := make([]jsonTable, len(d.Tables))
	for i, t := range d.Tables {
		_, records := t.records()
		tables[i] = jsonTable{t.Name, t.Title, t.Caveat, make([]jsonRecord, len(records)), t.Notes}
		for row, record := range records {
			tables[i].Rows[row] = record
		}
	}
	encoder := json.NewEncoder(b)
	encoder.SetIndent("", "  ")
	return encoder.Encode(struct {
		Notes  []string    `json:"notes,omitempty"`
		Tables []jsonTable `json:"tables"`
	}{d.Notes, tables})
}
