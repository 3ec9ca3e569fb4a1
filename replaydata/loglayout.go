package replaydata

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// A layout says which column of a log has what. A missing column is -1.
type layout struct {
	header                         []string // nil without one
	participant, target, condition int
	interaction, turn              int    // a log has these only with a row for each turn
	examples                       []int  // headed columns, in turn order
	labels                         []int  // of examples, as positive or negative
	labelOf                        []int  // for each of examples, the one of labels that goes with it
	exact                          bool   // examples are taken as they are written, spaces and all
	rest                           int    // from this column on, all are examples
	missing                        string // what R writes for an empty cell, unless that is a name
}

// GuardedExample heads the examples of a log with a row for each turn, if those that a spreadsheet would run have an
// apostrophe before them. Under any other heading an apostrophe may be part of a string.
const GuardedExample = "guarded_example"

var (
	exampleHeading = regexp.MustCompile(`(?i)^examples?[ _.#(\[-]*\d*[)\]]?$|^` + GuardedExample + `$`)
	labelHeading   = regexp.MustCompile(`(?i)^(example[\W_]*\d*[\W_]*)?labels?[\W_]*\d*$`)
	labelWord      = regexp.MustCompile(`(?i)[\W_]*labels?[\W_]*`)
	// numberSuffix ends such headings as participant_id and turn number.
	numberSuffix = regexp.MustCompile(`(?i)[\W_]*(id|idx|index|no|nr|num|number)$`)
	lastNumber   = regexp.MustCompile(`(\d+)\W?$`)
)

// column returns the column with one of the names or, failing that, with one and a numberSuffix.
func column(header []string, names ...string) int {
	if i := userfile.Column(header, names...); i >= 0 {
		return i
	}
	return slices.IndexFunc(header, func(heading string) bool {
		return userfile.Column([]string{numberSuffix.ReplaceAllString(heading, "")}, names...) == 0
	})
}

// layoutOf reads a header, with the first rows below it.
func layoutOf(header []string, rows []userfile.Row) (layout, error) {
	l := layout{
		header:      header,
		participant: column(header, "participant", "subject"),
		target:      userfile.Column(header, "target"),
		condition:   userfile.Column(header, "condition", "robot"),
		interaction: column(header, "interaction"),
		turn:        column(header, "turn", "step"),
		rest:        len(header),
	}
	round, trial := column(header, "round"), column(header, "trial")
	for i, heading := range header {
		if labelHeading.MatchString(heading) {
			l.labels = append(l.labels, i)
		}
	}
	if err := l.findExamples(append(l.named(), round, trial)); err != nil {
		return l, err
	}
	l.pairLabels()
	runsOn := slices.ContainsFunc(rows, func(row userfile.Row) bool { return len(row.Cells(nil)) > len(header) })
	oneExample, saysTurn := len(l.examples) == 1 && !l.numbered(), column(header, "turn") >= 0
	switch {
	case saysTurn && !oneExample:
		return l, errors.New("a column named turn means a row for each turn, which needs just one column headed example")
	case !saysTurn && (!oneExample || runsOn):
		l.interaction, l.turn = -1, -1
	case l.turn < 0 && round >= 0 && trial >= 0:
		return l, fmt.Errorf("either %q or %q may number the turns: head that one turn", header[round], header[trial])
	case l.turn < 0:
		l.turn = max(round, trial)
	}
	if l.perTurn() {
		return l, userfile.CheckOnce(header, append(l.named(), l.examples[0])...)
	}
	return l, userfile.CheckOnce(header, l.participant, l.target, l.condition)
}

// named returns the columns that are read, and are not examples.
func (l *layout) named() []int {
	return append([]int{l.participant, l.target, l.condition, l.interaction, l.turn}, l.labels...)
}

// findExamples takes the headings such as example2. Without any, it takes the
// columns after participant, target and condition, if they are one series such as u1, u2.
func (l *layout) findExamples(taken []int) error {
	anyHeaded := slices.ContainsFunc(l.header, exampleHeading.MatchString)
	for i, heading := range l.header {
		follows := i > max(l.participant, l.target, l.condition) && !slices.Contains(taken, i)
		continues := slices.Contains(l.examples, i-1) && strings.Trim(heading, ".…") == ""
		if exampleHeading.MatchString(heading) || follows && (!anyHeaded || continues) {
			l.examples = append(l.examples, i)
		}
	}
	if len(l.examples) == 0 && len(l.ignored()) > 0 {
		return errors.New("no column has examples: head them example1, example2 and so on")
	}
	for _, i := range l.examples {
		if first, other := l.header[l.examples[0]], l.header[i]; !anyHeaded && !oneSeries(first, other) {
			return fmt.Errorf("%.60q and %.60q may not both be examples: "+
				"head those that are example1, example2 and so on, or example if a row is a turn", first, other)
		}
	}
	if !slices.ContainsFunc(l.examples, func(i int) bool { return turnOf(l.header[i]) < 0 }) {
		slices.SortStableFunc(l.examples, func(i, j int) int {
			return cmp.Compare(turnOf(l.header[i]), turnOf(l.header[j]))
		})
	}
	return nil
}

// oneSeries reports whether two headings differ only in a last number, or the second is such as "...".
func oneSeries(first, other string) bool {
	stem := func(heading string) string { return strings.TrimRight(heading, "0123456789 ._…") }
	return strings.Trim(other, ".…") == "" || strings.EqualFold(stem(first), stem(other))
}

// turnOf returns the number that ends a heading such as example_2, or -1.
func turnOf(heading string) int {
	if match := lastNumber.FindStringSubmatch(heading); match != nil {
		turn, _ := strconv.Atoi(match[1]) // on overflow the largest int, which sorts last
		return turn
	}
	return -1
}

func (l *layout) perTurn() bool { return l.interaction >= 0 || l.turn >= 0 }

// numbered reports whether the header has a column for each turn, so that a row is a whole interaction.
func (l *layout) numbered() bool {
	return len(l.examples) > 1 || len(l.examples) == 1 && turnOf(l.header[l.examples[0]]) >= 0
}

// ignored returns the headings of the columns that are not read.
func (l *layout) ignored() (headings []string) {
	read := slices.Concat(l.named(), l.examples)
	for i, heading := range l.header {
		if heading != "" && !slices.Contains(read, i) {
			headings = append(headings, heading)
		}
	}
	return headings
}

// cells returns the cells of a row that fits the layout. It reuses the space of dst.
func (l *layout) cells(line userfile.Row, dst []string) ([]string, error) {
	line.Missing = l.missing
	cells := line.Cells(dst)
	if l.header != nil && len(cells) > l.rest && (l.perTurn() || !l.mayRunOn()) {
		return nil, line.Errorf("the row has %d cells, but the header %d: "+
			"quote a cell that holds %q, or head every column", len(cells), l.rest, line.Separator)
	}
	return cells, l.checkLabels(line, cells)
}

// exampleCells returns the cells to take examples from.
func (l *layout) exampleCells(line userfile.Row, cells []string) []string {
	if l.exact {
		return line.Exact()
	}
	return cells
}

// mayRunOn reports whether cells past the header are examples: unless another column stands between.
func (l *layout) mayRunOn() bool {
	return len(l.examples) == 0 || slices.Contains(l.examples, l.rest-1)
}

// row picks an interaction from a line and its cells. It reuses the space of turns.
func (l *layout) row(line userfile.Row, cells []string, turns []turn) namedInteraction {
	texts := l.exampleCells(line, cells)
	turns = turns[:0]
	for k, i := range l.examples {
		said := rsa.Utterance{Text: userfile.Cell(texts, i), Negative: l.negative(cells, k)}
		turns = append(turns, turn{said, line.Line})
	}
	for _, text := range texts[min(l.rest, len(texts)):] {
		turns = append(turns, turn{rsa.Utterance{Text: text}, line.Line})
	}
	return namedInteraction{
		participant: userfile.Unguard(userfile.Cell(cells, l.participant)),
		target:      userfile.Cell(cells, l.target),
		condition:   userfile.Unguard(userfile.Cell(cells, l.condition)),
		turns:       slices.DeleteFunc(turns, func(t turn) bool { return t.Text == "" }),
	}
}
