package ranking

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"pragrank/internal/userfile"
)

// A fileReader gathers the scores of a ranking file of any form.
type fileReader struct {
	rows   *userfile.Reader
	domain Domain
	scores Ranking
	lines  []int // where each program is listed, or 0
	count  int   // of programs listed
	headed bool
}

func (f *fileReader) isName(cell string) bool {
	_, err := userfile.Find(cell, f.domain.Program)
	return err == nil
}

// read tells the file's form from its first rows, and reads it.
func (f *fileReader) read(head []userfile.Row) error {
	for i, row := range head {
		cells := row.Cells(nil)
		if f.isName(userfile.Clean(row.Text)) || f.isName(userfile.Cell(cells, 0)) && userfile.Column(cells, "score", "rank") < 0 {
			break
		}
		if header := userfile.Header(head[i:]); programColumn(header) >= 0 {
			f.rows.Skip(i + 1)
			f.headed = true
			return f.readUnder(row, header)
		}
	}
	text, cells := userfile.Clean(head[0].Text), head[0].Cells(nil)
	switch {
	case f.isName(text):
		return f.readNames()
	case len(head) == 1 && len(cells) > 1 && userfile.Digits(cells[0]),
		strings.HasPrefix(text, "[") && (strings.HasSuffix(text, "]") || strings.Trim(text, "[0123456789, \t") == ""):
		return f.readNumbers()
	case len(cells) == 1:
		return f.readNames()
	default:
		if err := f.readScores(columns{program: 0, score: 1, count: 2, sign: 1}); err != nil {
			return err
		}
		if f.mayBeRanks() {
			return head[0].Errorf("are these numbers ranks or scores? Add the header program%crank if lower is better, "+
				"or program%[1]cscore if higher is", head[0].Separator)
		}
		return nil
	}
}

// mayBeRanks reports whether the scores would also make sense as places, which run the other way. Tied
// places may be averaged to halves. Places in a longer list pass the number of programs, but rise down the file.
func (f *fileReader) mayBeRanks() bool {
	var listed []int
	for w, score := range f.scores {
		if f.lines[w] == 0 {
			continue
		}
		if score < 0 || 2*score != math.Trunc(2*score) {
			return false
		}
		listed = append(listed, w)
	}
	if len(listed) < 2 {
		return false
	}
	byScore := func(a, b int) int { return cmp.Compare(f.scores[a], f.scores[b]) }
	slices.SortFunc(listed, func(a, b int) int { return cmp.Compare(f.lines[a], f.lines[b]) })
	lowest, highest := f.scores[slices.MinFunc(listed, byScore)], f.scores[slices.MaxFunc(listed, byScore)]
	return lowest < highest && (highest <= float64(len(f.scores)) || slices.IsSortedFunc(listed, byScore))
}

// programColumn returns the column of programs, or -1 if this is no header. Where
// they name the rows of a data frame, pandas and R leave their heading empty.
func programColumn(header []string) int {
	i := userfile.Column(header, "program", "programs", "name", "regex")
	isOther := func(heading string) bool { return userfile.Column([]string{heading}, "score", "rank") < 0 }
	if len(header) > 1 && header[0] == "" && !slices.ContainsFunc(header[1:], isOther) {
		return 0
	}
	return i
}

// columns says where a table has what.
type columns struct {
	program, score, count int
	sign                  float64 // -1 where lower is better
}

func (f *fileReader) readUnder(row userfile.Row, header []string) error {
	c := columns{programColumn(header), userfile.Column(header, "score"), len(header), 1}
	if c.score < 0 {
		c.score, c.sign = userfile.Column(header, "rank"), -1
	}
	if err := userfile.CheckOnce(header, c.program, c.score); err != nil {
		return row.Errorf("%w", err)
	}
	switch {
	case len(header) == 1:
		return f.readNames()
	case c.score < 0:
		return row.Errorf("no column is headed score (higher is better) or rank (lower is better)")
	default:
		return f.readScores(c)
	}
}

// readNames takes each row as a name, which may hold separators without quotes.
func (f *fileReader) readNames() error {
	var cells []string
	for row := range f.rows.Rows {
		name := userfile.Clean(row.Text)
		if cells = row.Cells(cells); len(cells) == 1 && cells[0] != name && !f.isName(name) {
			name = cells[0]
		}
		w, err := f.program(row, name)
		if err == nil {
			err = f.list(row, w, f.nextPlace())
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (f *fileReader) readScores(c columns) error {
	var cells []string
	for row := range f.rows.Rows {
		cells = row.Cells(cells)
		w, err := f.program(row, userfile.Cell(cells, c.program))
		if err != nil {
			return err
		}
		if len(cells) > c.count {
			return row.Errorf("the row has %d cells, not %d: quote a name or a number that holds %q, or head the columns program and score",
				len(cells), c.count, row.Separator)
		}
		cell := userfile.Cell(cells, c.score)
		if cell == "" || cell == "NA" { // a missing value, from pandas or R
			continue
		}
		score, err := userfile.Number(cell, row.Separator)
		if score *= c.sign; err == nil && (math.IsNaN(score) || math.IsInf(score, 1)) {
			err = fmt.Errorf("%s is not finite", cell)
		}
		if err != nil {
			return row.Errorf("the score of %.60q: %w", cells[c.program], err)
		}
		if err := f.list(row, w, score); err != nil {
			return err
		}
	}
	return nil
}

// readNumbers reads a list of program numbers, in brackets or not.
func (f *fileReader) readNumbers() error {
	var last userfile.Row
	open := 0
	allNames, anyMoved := true, false
	for last = range f.rows.Rows {
		open += strings.Count(last.Text, "[") - strings.Count(last.Text, "]")
		for cell := range strings.FieldsFuncSeq(last.Text, func(c rune) bool { return strings.ContainsRune("[],;\t\" ", c) }) {
			w, ok := userfile.Whole(cell)
			if !ok || w >= len(f.scores) {
				return last.Errorf("%.60q is not a program's number, from 0 to %d; names go one a line", cell, len(f.scores)-1)
			}
			if err := f.list(last, w, f.nextPlace()); err != nil {
				return err
			}
			if allNames {
				named, err := f.domain.Program(cell)
				allNames, anyMoved = err == nil, anyMoved || named != w
			}
		}
	}
	switch {
	case open != 0 && f.rows.Err() == nil:
		return last.Errorf("the list's brackets do not match: the file may be cut short")
	case allNames && anyMoved:
		return last.Errorf("the list may hold programs' names or their numbers from 0, which differ here: put names one a line")
	}
	return nil
}

func (f *fileReader) program(row userfile.Row, name string) (int, error) {
	w, err := userfile.Find(name, f.domain.Program)
	switch {
	case err == nil:
		return w, nil
	case f.count == 0 && !f.headed && name == "":
		return 0, row.Errorf("the first cell is empty: if this is a header, make it program,score or program,rank")
	case f.count == 0 && !f.headed && userfile.Digits(name):
		return 0, row.Errorf("%w (programs' numbers go on one line, with commas between)", err)
	case f.count == 0 && !f.headed:
		return 0, row.Errorf("%w (a title needs the header program or program,score below it)", err)
	default:
		return 0, row.Errorf("%w", err)
	}
}

// nextPlace is the score of the next program in a list.
func (f *fileReader) nextPlace() float64 { return float64(len(f.scores) - f.count) }

func (f *fileReader) list(row userfile.Row, w int, score float64) error {
	if f.lines[w] != 0 {
		return row.Errorf("program %.60q is already listed on line %d", f.domain.ProgramName(w), f.lines[w])
	}
	f.scores[w], f.lines[w] = score, row.Line
	f.count++
	return nil
}

// placeLast puts the programs that were left out, or scored minus infinity,
// below all others. It counts the former.
func (f *fileReader) placeLast() (leftOut userfile.Tally) {
	lowest := 1.0
	for w, score := range f.scores {
		if f.lines[w] != 0 && !math.IsInf(score, -1) {
			lowest = min(lowest, score)
		}
	}
	last := max(min(lowest-1, 2*lowest), -math.MaxFloat64) // subtracting 1 may not change a large number
	for w, score := range f.scores {
		if f.lines[w] == 0 {
			leftOut.Add(func() string { return fmt.Sprintf("%.60q", f.domain.ProgramName(w)) })
		}
		if f.lines[w] == 0 || math.IsInf(score, -1) {
			f.scores[w] = last
		}
	}
	return leftOut
}
