package replaydata

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

func (b *logBuilder) readCSV(file *userfile.Reader) error {
	head, err := file.Head(func(cell string) bool { return b.isProgram(cell) || strings.EqualFold(cell, "target") })
	if err != nil {
		return err
	}
	columns, start, err := b.findLayout(head)
	if err != nil {
		return err
	}
	columns.exact = domains.KeepsSpace(b.domain)
	if !b.isProgram("NA") && b.example("NA").err != nil {
		columns.missing = "NA"
	}
	for _, heading := range columns.ignored() {
		b.notes = append(b.notes,
			fmt.Sprintf("the column %.60q is ignored: it is not participant, target, condition or example", heading))
	}
	file.Skip(start)
	if columns.perTurn() {
		err = b.readTurns(file, columns)
	} else {
		err = b.readInteractions(file, columns)
	}
	switch {
	case err != nil:
		return err
	case len(b.entries) == 0:
		return head[len(head)-1].Errorf("the log has no interactions: rows of participant,target,condition,example,...")
	case columns.header == nil && b.conditionsAreExamples():
		return head[start].Errorf("the third column, the condition, holds examples of the targets: " +
			"add that column, or a header such as participant,target,example")
	}
	return nil
}

// readInteractions reads a row for each interaction.
func (b *logBuilder) readInteractions(file *userfile.Reader, columns layout) (err error) {
	var cells []string
	var row namedInteraction
	// While no row has two examples, the rows may as well be turns.
	mayBeTurns, seen := !columns.numbered(), map[interactionKey]int{}
	var errRepeated error
	for line := range file.Rows {
		if cells, err = columns.cells(line, cells); err != nil {
			return err
		}
		row = columns.row(line, cells, row.turns)
		if err := b.add(line.Place, row); err != nil {
			if columns.header == nil && b.rows == 1 && !b.isProgram(row.target) {
				return fmt.Errorf("%w (rows are participant,target,condition,example,... "+
					"unless a header has a column named target)", err)
			}
			return err
		}
		if mayBeTurns = mayBeTurns && len(row.turns) < 2; mayBeTurns && errRepeated == nil {
			key := interactionKey{"", row.participant, row.condition, row.target}
			if earlier := seen[key]; earlier > 0 {
				errRepeated = line.Errorf("this row and line %d may be two turns of one interaction, "+
					"or two interactions: add a column headed turn or interaction or, "+
					"if each row is an interaction, head its example example1", earlier)
			}
			seen[key] = line.Line
		}
	}
	if file.Err() == nil && mayBeTurns {
		return errRepeated
	}
	return file.Err()
}

func (b *logBuilder) isProgram(cell string) bool {
	_, err := userfile.Find(cell, b.domain.Program)
	return err == nil
}

// conditionsAreExamples reports whether the file seems to lack the column of
// conditions, which would cost each interaction its first example unnoticed.
func (b *logBuilder) conditionsAreExamples() bool {
	return !slices.ContainsFunc(b.entries, func(e entry) bool { return !b.isTrue(rsa.Utterance{Text: e.condition}, e) })
}

// findLayout returns the layout and the first row of data. Anything above a
// header is a title. Without a header, only a single cell is.
func (b *logBuilder) findLayout(head []userfile.Row) (columns layout, start int, err error) {
	for i, row := range head {
		cells := row.Cells(nil)
		if target := userfile.Column(cells, "target"); len(cells) > 1 && target >= 0 && !b.isProgram(cells[1]) {
			// Rows that are longer than the header may start with R's row names, or end with further examples.
			if i+1 < len(head) && b.isProgram(userfile.Cell(head[i+1].Cells(nil), target+1)) {
				cells = userfile.Header(head[i:])
			}
			if columns, err = layoutOf(cells, head[i+1:]); err != nil {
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
	return layout{participant: 0, target: 1, condition: 2, interaction: -1, turn: -1, rest: 3}, start, nil
}
