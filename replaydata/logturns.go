package replaydata

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// An interactionKey is what the rows of one interaction share. Participants may number
// their interactions alike. The target tells interactions apart only where no column does.
type interactionKey struct{ id, participant, condition, target string }

// A turnGroup is the rows of one interaction.
type turnGroup struct {
	interactionKey
	turns []turnRow
}

type turnRow struct {
	number, line int32
	example      string
	given        bool // an empty example may be the empty string, or none
	negative     bool
}

// readTurns reads a row for each turn. It sorts them, so that their order changes nothing.
func (b *logBuilder) readTurns(file *userfile.Reader, columns layout) error {
	r := turnReader{logBuilder: b, columns: columns, groups: map[interactionKey]*turnGroup{}}
	for line := range file.Rows {
		if err := r.readRow(line); err != nil {
			return err
		}
	}
	if err := file.Err(); err != nil {
		return err
	}
	groups := slices.SortedFunc(maps.Values(r.groups), compareGroups)
	r.groups = nil
	for _, group := range groups {
		slices.SortStableFunc(group.turns, func(a, b turnRow) int { return cmp.Compare(a.number, b.number) })
	}
	if err := r.checkStarts(groups); err != nil {
		return err
	}
	for _, group := range groups {
		if err := r.addGroup(group); err != nil {
			return err
		}
	}
	if r.gaps.Count > 0 {
		b.notes = append(b.notes, r.gaps.Describe("interactions whose turns skip a number"))
	}
	if r.empty.Count > 0 && b.example("").err == nil {
		b.notes = append(b.notes, r.empty.Describe(`turns without an example, since the empty string is written ""`))
	}
	return nil
}

func compareGroups(a, b *turnGroup) int {
	// Shorter first puts 9 before 10.
	compare := func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
	if order := compare(a.id, b.id); order != 0 {
		return order
	}
	return cmp.Or(compare(a.participant, b.participant), compare(a.condition, b.condition), compare(a.target, b.target))
}

type turnReader struct {
	*logBuilder
	columns     layout
	file        string
	groups      map[interactionKey]*turnGroup
	count       int // of rows
	cells       []string
	gaps, empty userfile.Tally
}

func (r *turnReader) readRow(line userfile.Row) (err error) {
	if r.cells, err = r.columns.cells(line, r.cells); err != nil {
		return err
	}
	group, err := r.groupOfRow()
	if err != nil {
		return line.Errorf("%w", err)
	}
	number := len(group.turns)
	if i := r.columns.turn; i >= 0 {
		var ok bool
		if number, ok = userfile.Whole(userfile.Cell(r.cells, i)); !ok {
			return line.Errorf("the column %.60q has %.60q, not the number of a turn",
				r.columns.header[i], userfile.Cell(r.cells, i))
		}
	}
	example := strings.Clone(userfile.Cell(r.columns.exampleCells(line, r.cells), r.columns.examples[0]))
	if r.columns.header[r.columns.examples[0]] == GuardedExample {
		example = userfile.Unguard(example)
	}
	given := example != "" || line.Quoted(r.columns.examples[0]) && r.example("").err == nil
	if !given {
		r.empty.Add(func() string { return fmt.Sprint("on line ", line.Line) })
	}
	negative := r.columns.negative(r.cells, 0)
	group.turns = append(group.turns, turnRow{int32(number), int32(line.Line), example, given, negative})
	r.file, r.count = line.File, r.count+1
	if err := r.checkLimits(len(r.groups), len(group.turns), r.count); err != nil {
		return line.Errorf("%w", err)
	}
	return nil
}

// groupOfRow returns the interaction that the row in r.cells belongs to.
func (r *turnReader) groupOfRow() (*turnGroup, error) {
	cell := func(i int) string { return userfile.Cell(r.cells, i) }
	l := &r.columns
	whole := interactionKey{
		cell(l.interaction), userfile.Unguard(cell(l.participant)), userfile.Unguard(cell(l.condition)), cell(l.target),
	}
	key := whole
	if l.interaction >= 0 {
		key.target = ""
	}
	group := r.groups[key]
	switch {
	case l.interaction >= 0 && key.id == "":
		return nil, fmt.Errorf("the column %.60q is empty", l.header[l.interaction])
	case group == nil:
		group = &turnGroup{interactionKey: whole}
		r.groups[key] = group
	case group.target != whole.target:
		return nil, fmt.Errorf("interaction %.60q has the target %.60q here, but %.60q on line %d",
			key.id, whole.target, group.target, group.turns[0].line)
	}
	return group, nil
}

func (r *turnReader) addGroup(group *turnGroup) error {
	at := userfile.Place{File: r.file, Line: int(group.turns[0].line)}
	if err := r.checkNumbers(group.turns); err != nil {
		return err
	}
	in := namedInteraction{participant: group.participant, target: group.target, condition: group.condition}
	for _, row := range group.turns {
		if row.given {
			in.turns = append(in.turns, turn{rsa.Utterance{Text: row.example, Negative: row.negative}, int(row.line)})
		}
	}
	group.turns = nil
	return r.add(at, in)
}

// checkStarts refuses an interaction that starts later than most do, since a typing
// mistake may have cut it off from its other rows. Turns that count on through a session pass.
func (r *turnReader) checkStarts(groups []*turnGroup) error {
	lowest, starts := int32(math.MaxInt32), map[int32]int{}
	for _, group := range groups {
		starts[group.turns[0].number]++
		lowest = min(lowest, group.turns[0].number)
	}
	late := slices.IndexFunc(groups, func(group *turnGroup) bool { return group.turns[0].number > lowest })
	if late < 0 || 2*starts[lowest] <= len(groups) {
		return nil
	}
	first := groups[late].turns[0]
	return userfile.Place{File: r.file, Line: int(first.line)}.Errorf(
		"this interaction starts at %s %d, and most at %d: spell its participant, target, condition and interaction "+
			"alike in all its rows or, if rows were removed, number the rest again",
		r.columns.header[r.columns.turn], first.number, lowest)
}

// checkNumbers refuses sorted turns that may belong to several interactions.
func (r *turnReader) checkNumbers(turns []turnRow) error {
	skips := false
	for i, turn := range turns[1:] {
		previous, at := turns[i], userfile.Place{File: r.file, Line: int(turn.line)}
		switch step := turn.number - previous.number; {
		case step == 1:
		case r.columns.interaction < 0:
			return at.Errorf("%s %d follows %[1]s %[3]d on line %d, with the same participant, target and condition, "+
				"so they may be two interactions: add a column headed interaction, "+
				"or give %[1]q that heading if it numbers them",
				r.columns.header[r.columns.turn], turn.number, previous.number, previous.line)
		case step == 0:
			return at.Errorf("%s %d of this interaction is already on line %d",
				r.columns.header[r.columns.turn], turn.number, previous.line)
		case !skips:
			skips = true
			r.gaps.Add(func() string { return fmt.Sprint("on line ", at.Line) })
		}
	}
	return nil
}
