package replaydata

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"pragrank/internal/userfile"
)

// A layout says which column of a log has what. A missing column is -1.
type layout struct {
	participant, target, condition int
	examples                       []int // headed columns, in turn order
	rest                           int   // from this column on, all are examples
	headed                         bool
}

func (b *logBuilder) readCSV(file *userfile.Reader) error {
	head, err := file.Head(func(cell string) bool { return b.isProgram(cell) || strings.EqualFold(cell, "target") })
	if err != nil {
		return err
	}
	columns, start, err := b.findLayout(head)
	if err != nil {
		return err
	}
	file.Skip(start)
	var cells []string
	var row Row
	for line := range file.Rows {
		cells = line.Cells(cells)
		row = columns.row(cells, row.Examples[:0])
		if err := b.add(line.Place, row); err != nil {
			if !columns.headed && b.rows == 1 && !b.isProgram(row.Target) {
				return fmt.Errorf("%w (rows are participant,target,condition,example,... unless a header has a column named target)", err)
			}
			return err
		}
	}
	switch {
	case file.Err() != nil:
		return file.Err()
	case len(b.entries) == 0:
		return head[len(head)-1].Errorf("the log has no interactions: rows of participant,target,condition,example,...")
	case !columns.headed && b.conditionsAreExamples():
		return head[start].Errorf("the third column, the condition, holds examples of the targets: add that column, or a header such as participant,target,example")
	}
	return nil
}

func (b *logBuilder) isProgram(cell string) bool {
	_, err := userfile.Find(cell, b.domain.Program)
	return err == nil
}

// conditionsAreExamples reports whether the file seems to lack the column of
// conditions, which would cost each interaction its first example unnoticed.
func (b *logBuilder) conditionsAreExamples() bool {
	return !slices.ContainsFunc(b.entries, func(e entry) bool {
		u := b.example(e.condition)
		return u.err != nil || !u.Programs.Has(e.Target)
	})
}

// findLayout returns the layout and the first row of data. Anything above a
// header is a title. Without a header, only a single cell is.
func (b *logBuilder) findLayout(head []userfile.Row) (columns layout, start int, err error) {
	for i, row := range head {
		cells := row.Cells(nil)
		if len(cells) > 1 && userfile.Column(cells, "target") >= 0 && !b.isProgram(cells[1]) {
			if columns, err = b.layoutOf(cells); err != nil {
				err = row.Errorf("%w", err)
			}
			return columns, i + 1, err
		}
		if b.isProgram(userfile.Cell(cells, 1)) {
			break
		}
		if start == i && len(cells) < 2 {
			start++
		}
	}
	return layout{participant: 0, target: 1, condition: 2, rest: 3}, start, nil
}

// layoutOf reads a header. The examples are under the headings that start with
// "example", or else under all that follow the other three. They also run on
// past the last heading.
func (b *logBuilder) layoutOf(header []string) (layout, error) {
	l := layout{
		participant: userfile.Column(header, "participant", "subject"),
		target:      userfile.Column(header, "target"),
		condition:   userfile.Column(header, "condition", "robot"),
		rest:        len(header),
		headed:      true,
	}
	if userfile.Column(header, "turn") >= 0 {
		return l, errors.New("a column named turn suggests a row for each example, but a log has a row for each interaction, with its examples side by side")
	}
	lastNamed := max(l.participant, l.target, l.condition)
	anyHeaded := slices.ContainsFunc(header, isExampleHeading)
	for i, heading := range header {
		switch {
		case i == l.participant || i == l.target || i == l.condition:
		case isExampleHeading(heading), i > lastNamed && (!anyHeaded || len(l.examples) > 0 && strings.Trim(heading, ".…") == ""):
			l.examples = append(l.examples, i)
		case heading != "":
			b.notes = append(b.notes, fmt.Sprintf("the column %.60q is ignored: it is not participant, target, condition or example", heading))
		}
	}
	if !slices.ContainsFunc(l.examples, func(i int) bool { return turnOf(header[i]) < 0 }) {
		slices.SortStableFunc(l.examples, func(i, j int) int { return cmp.Compare(turnOf(header[i]), turnOf(header[j])) })
	}
	return l, nil
}

func isExampleHeading(heading string) bool {
	return strings.HasPrefix(strings.ToLower(heading), "example")
}

// turnOf returns the number that ends a heading such as example_2, or -1.
func turnOf(heading string) int {
	turn, err := strconv.Atoi(heading[len(strings.TrimRight(heading, "0123456789")):])
	if err != nil || !isExampleHeading(heading) {
		return -1
	}
	return turn
}

// row picks a row's parts from its cells, appending its examples to examples.
func (l layout) row(cells, examples []string) Row {
	for _, i := range l.examples {
		examples = append(examples, userfile.Cell(cells, i))
	}
	examples = append(examples, cells[min(l.rest, len(cells)):]...)
	return Row{
		Participant: userfile.Unguard(userfile.Cell(cells, l.participant)),
		Target:      userfile.Cell(cells, l.target),
		Condition:   userfile.Unguard(userfile.Cell(cells, l.condition)),
		Examples:    slices.DeleteFunc(examples, func(name string) bool { return name == "" }),
	}
}
