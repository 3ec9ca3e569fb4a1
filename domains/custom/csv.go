package custom

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"strings"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

func readCSV(file *userfile.Reader) (matrix, error) {
	head, err := file.Head(isBit)
	if err != nil {
		return matrix{}, err
	}
	var r csvReader
	start, err := r.readHead(head)
	if err != nil {
		return matrix{}, err
	}
	file.Skip(start)
	for row := range file.Rows {
		if err := r.readRow(row); err != nil {
			return matrix{}, err
		}
	}
	switch {
	case file.Err() != nil:
		return matrix{}, file.Err()
	case len(r.rows) == 0:
		return matrix{}, r.first.Errorf("no row of an example follows the header")
	case r.lacksNames():
		return matrix{}, r.errNoNames()
	}
	return r.matrix, nil
}

type csvReader struct {
	matrix
	first  userfile.Place // the header or, without one, the first row
	lead   int            // columns before the programs': none, the examples' names, or an index and then those
	corner string         // the heading of the examples' names
	exact  bool           // quoted examples keep their spaces, as they do beside an AlternativeColumn
	lines  []int          // of each example
	cells  []string
}

// readHead settles what the columns are, and returns the first row of cells.
func (r *csvReader) readHead(head []userfile.Row) (start int, err error) {
	if cells := head[0].Cells(nil); areBits(cells) {
		r.first, r.programs = head[0].Place, names{count: len(cells)}
		if slices.Equal(cells, []string{"0", "1"}) { // pandas heads two columns so
			return 0, r.first.Errorf("the first row may be cells, or name the programs 0 and 1: " +
				"add a header, and a first column headed example")
		}
		return 0, nil
	}
	at, err := findHeader(head)
	if err != nil {
		return 0, err
	}
	header := userfile.Header(head[at:])
	r.first, r.lead = head[at].Place, 1
	if hasIndex(header, head[at+1:]) {
		r.lead = 2
	}
	if err := r.readHeader(header); err != nil {
		return 0, r.first.Errorf("%w", err)
	}
	return at + 1, nil
}

func (r *csvReader) readHeader(header []string) error {
	if len(header) < 2 {
		return errors.New("the header names no programs: separate cells by commas, semicolons or tabs")
	}
	if r.corner = header[r.lead-1]; isProgramHeading(r.corner) {
		return fmt.Errorf("the column of names is headed %q, but a lexicon has a row for each example and a column "+
			"for each program: transpose it or, if its rows are examples, head that column example", r.corner)
	}
	if err := checkSize(0, len(header)-r.lead); err != nil {
		return err
	}
	r.programs, r.examples = newNames(len(header)-r.lead), newNames(0)
	r.exact = userfile.Column(header, AlternativeColumn) >= 0
	for w, name := range header[r.lead:] {
		if name == "" {
			return fmt.Errorf("column %d has no program's name", r.column(w))
		}
		if earlier, taken := r.programs.add(name); taken {
			return fmt.Errorf("program %.60q heads both column %d and column %d%s",
				name, r.column(earlier), r.column(w), repeatHint(name))
		}
	}
	return nil
}

// column returns the column of program w, from 1.
func (r *csvReader) column(w int) int { return r.lead + w + 1 }

func (r *csvReader) readRow(row userfile.Row) error {
	if err := checkSize(len(r.rows)+1, r.programs.count); err != nil {
		return row.Errorf("%w", err)
	}
	name, rest := r.split(row)
	set := rsa.NewSet(r.programs.count)
	if len(rest) != 2*r.programs.count || !packPlain(set, rest, row.Separator) {
		clear(set)
		if err := r.pack(set, row); err != nil {
			return err
		}
	}
	r.rows, r.lines = append(r.rows, set), append(r.lines, row.Line)
	return r.addName(row, name)
}

// split returns a row's name, and the text of its cells with a separator before each.
func (r *csvReader) split(row userfile.Row) (name, rest string) {
	switch r.lead {
	case 0:
		return "", string(row.Separator) + row.Text
	case 2:
		_, row = cutFirst(row)
	}
	if name, rest = row.First(); r.exact && row.Quoted(0) {
		row.Text = row.Text[:len(row.Text)-len(rest)]
		name = row.Exact()[0]
	}
	return name, rest
}

func (r *csvReader) addName(row userfile.Row, name string) error {
	if r.lead == 0 {
		r.examples.count++
		return nil
	}
	if name == "" && !row.Quoted(r.lead-1) {
		return row.Errorf(`the row has no example's name in column %d: the empty string is written ""`, r.lead)
	}
	earlier, taken := r.examples.add(strings.Clone(name))
	switch {
	case taken && r.lacksNames():
		return r.errNoNames()
	case taken:
		return row.Errorf("example %.60q is already on line %d%s", name, r.lines[earlier], repeatHint(name))
	}
	return nil
}

// lacksNames reports whether what was taken for the examples' names may be the first program's cells.
func (r *csvReader) lacksNames() bool {
	return r.lead == 1 && !isExampleHeading(r.corner) && areBits(r.examples.list)
}

func (r *csvReader) errNoNames() error {
	return r.first.Errorf("the first column, %.60q, has 0s and 1s, so it may be a program or the examples' names: "+
		"add a first column of names or, if it is one, head it example", r.corner)
}

// repeatHint guesses why a name came twice.
func repeatHint(name string) string {
	switch {
	case isBit(name):
		return " (are the names missing, or did a spreadsheet drop leading zeros?)"
	case userfile.Digits(name):
		return " (a spreadsheet may have dropped leading zeros)"
	default:
		return ""
	}
}

// pack puts the cells of any row into set.
func (r *csvReader) pack(set rsa.Set, row userfile.Row) error {
	if r.cells = row.Cells(r.cells); len(r.cells) != r.lead+r.programs.count {
		return r.errWidth(row)
	}
	for w, cell := range r.cells[r.lead:] {
		value, ok := bit(cell)
		if !ok {
			hint := ""
			if r.lead > 0 && isExampleHeading(r.programs.name(w)) {
				hint = " (the examples' names go in the first column)"
			} else if len(r.rows) == 0 && !slices.ContainsFunc(r.cells[r.lead:], isBit) {
				hint = " (if this row is the header, leave a blank line above it)"
			}
			return row.Errorf("column %d (program %.60q) has %.60q, not 0 or 1%s",
				r.column(w), r.programs.name(w), cell, hint)
		}
		set[w/64] |= value << (w % 64)
	}
	return nil
}

func (r *csvReader) errWidth(row userfile.Row) error {
	width := r.lead + r.programs.count
	if r.lead == 0 {
		return row.Errorf("the row ends at column %d, but line %d at column %d", len(r.cells), r.first.Line, width)
	}
	advice := "each needs a first cell for examples' names, then one for each program, none empty"
	if len(r.rows) == 0 && len(r.cells) == width+1 {
		advice = "if the header names only programs, start it with a cell that says example"
	}
	return row.Errorf("the row ends at column %d, but the header on line %d at column %d: %s",
		len(r.cells), r.first.Line, width, advice)
}

// packPlain puts text such as ,0,1,1 into set, four cells at a time, and
// reports whether it was all of that form.
func packPlain(set rsa.Set, text string, separator byte) bool {
	const lanes, digitBits = 0x0001_0001_0001_0001, 0x0100_0100_0100_0100
	const gather = 1<<52 | 1<<37 | 1<<22 | 1<<7 // moves the digits' bits to the top four
	zeros := ('0'<<8 | uint64(separator)) * lanes
	var stray uint64
	for w := 0; text != ""; w += 4 {
		var word uint64
		if len(text) >= 8 {
			word, text = binary.LittleEndian.Uint64([]byte(text[:8])), text[8:]
		} else {
			padded := binary.LittleEndian.AppendUint64(nil, zeros)
			copy(padded, text)
			word, text = binary.LittleEndian.Uint64(padded), ""
		}
		word ^= zeros
		stray |= word &^ digitBits
		set[w/64] |= word * gather >> 60 << (w % 64)
	}
	return stray == 0
}

// bit reads a cell such as 1, 1.0 or TRUE.
func bit(cell string) (value uint64, ok bool) {
	switch {
	case len(cell) == 1 || len(cell) == 3 && cell[1:] == ".0":
		return uint64(cell[0] - '0'), cell[0]-'0' <= 1
	case strings.EqualFold(cell, "false"):
		return 0, true
	case strings.EqualFold(cell, "true"):
		return 1, true
	case userfile.Digits(cell): // 01 is more likely a name than a number
		return 0, false
	}
	x, err := userfile.Number(cell, ';') // 1,000 is no thousand here
	return uint64(x), err == nil && (x == 0 || x == 1)
}

func isBit(cell string) bool {
	_, ok := bit(cell)
	return ok
}
