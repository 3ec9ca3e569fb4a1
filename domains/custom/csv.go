package custom

import (
	"encoding/binary"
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
	at, err := findHeader(head)
	if err != nil {
		return matrix{}, err
	}
	r := csvReader{header: head[at].Place}
	if err := r.readHeader(head[at]); err != nil {
		return matrix{}, err
	}
	file.Skip(at + 1)
	for row := range file.Rows {
		if err := r.readRow(row); err != nil {
			return matrix{}, err
		}
	}
	if file.Err() == nil && len(r.rows) == 0 {
		return matrix{}, r.header.Errorf("no row of an example follows the header")
	}
	return r.matrix, file.Err()
}

// findHeader passes over titles. The header names every column of a row of 0s
// and 1s below it. Where no row does, it picks the one under which reading will
// name the fault.
func findHeader(head []userfile.Row) (int, error) {
	ofWidth := map[int]int{} // the row that would head so many columns
	widest, firstOfBits := 0, -1
	var cells []string
	for i, row := range head {
		if cells = row.Cells(cells); len(cells) < 2 {
			continue
		}
		at, headed := ofWidth[len(cells)]
		// The corner tells a header whose programs are named 0 and 1.
		isCorner := userfile.Column(cells[:1], "", "_", "example", "examples") == 0
		switch allBits := !slices.ContainsFunc(cells[1:], func(cell string) bool { return !isBit(cell) }); {
		case allBits && headed:
			return at, nil
		case allBits && !isCorner:
			if firstOfBits < 0 {
				firstOfBits = i
			}
		case slices.Contains(cells[1:], ""): // such as a row of group names
		case !headed || isCorner || row.Line > head[i-1].Line+1 && !slices.ContainsFunc(cells[1:], isBit):
			// Any other row that looks like a header may be a faulty row of cells.
			ofWidth[len(cells)], widest = i, max(widest, len(cells))
		}
	}
	switch {
	case firstOfBits == 0:
		return 0, head[0].Errorf("the first row has 0s and 1s where the programs' names belong")
	case firstOfBits > 0:
		return firstOfBits - 1, nil
	default:
		return ofWidth[widest], nil
	}
}

type csvReader struct {
	matrix
	header userfile.Place
	lines  []int // of each example
	cells  []string
}

func (r *csvReader) readHeader(row userfile.Row) error {
	cells := row.Cells(nil)
	if len(cells) < 2 {
		return row.Errorf("the header names no programs: separate cells by commas, semicolons or tabs")
	}
	if err := checkSize(0, len(cells)-1); err != nil {
		return row.Errorf("%w", err)
	}
	r.programs, r.examples = newNames(len(cells)-1), newNames(0)
	for w, name := range cells[1:] {
		if name == "" {
			return row.Errorf("column %d has no program's name", w+2)
		}
		if earlier, taken := r.programs.add(name); taken {
			return row.Errorf("program %.60q heads both column %d and column %d%s", name, earlier+2, w+2, repeatHint(name))
		}
	}
	return nil
}

func (r *csvReader) readRow(row userfile.Row) error {
	if err := checkSize(len(r.rows)+1, r.programs.count); err != nil {
		return row.Errorf("%w", err)
	}
	name, rest := row.First()
	set := rsa.NewSet(r.programs.count)
	if len(rest) != 2*r.programs.count || !packPlain(set, rest, row.Separator) {
		clear(set)
		if err := r.pack(set, row); err != nil {
			return err
		}
	}
	if name == "" {
		return row.Errorf("the row has no example's name in its first cell")
	}
	if earlier, taken := r.examples.add(strings.Clone(name)); taken {
		return row.Errorf("example %.60q is already on line %d%s", name, r.lines[earlier], repeatHint(name))
	}
	r.rows, r.lines = append(r.rows, set), append(r.lines, row.Line)
	return nil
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
	if r.cells = row.Cells(r.cells); len(r.cells) != 1+r.programs.count {
		return row.Errorf("the row ends at column %d, but the header on line %d at column %d: each needs a first cell for examples' names, then one for each program, none empty",
			len(r.cells), r.header.Line, 1+r.programs.count)
	}
	for w, cell := range r.cells[1:] {
		value, ok := bit(cell)
		if !ok {
			hint := ""
			if len(r.rows) == 0 && !slices.ContainsFunc(r.cells[1:], isBit) {
				hint = " (if this row is the header, leave a blank line above it)"
			}
			return row.Errorf("column %d (program %.60q) has %.60q, not 0 or 1%s", w+2, r.programs.name(w), cell, hint)
		}
		set[w/64] |= value << (w % 64)
	}
	return nil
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
