package synth

import (
	"fmt"
	"io"
	"math"
	"strings"

	"pragrank/domains/animals"
	"pragrank/internal/table"
	"pragrank/rsa"
)

// Output says where and how a session answers.
type Output struct {
	Stdout, Stderr io.Writer
	Format         table.Format
	Top            int  // how many programs to show for each listener; at least 1
	Colour         bool // whether Stdout takes a terminal's colours
}

// forPrograms reports whether a program will read the answer, and so needs one whole.
func (o Output) forPrograms() bool { return o.Format == table.CSV || o.Format == table.JSON }

// An answer is a listener's best programs.
type answer struct {
	name          string
	probabilistic bool
	best          []candidate
	tied          int // for first
	outside       int // of the tied, those that are not in the lexicon
}

// A candidate's Program is rsa.None if it is not in the lexicon.
type candidate struct {
	rsa.Candidate
	name string
}

// answers returns each listener's k best programs, or nothing if no program fits.
func (s *Session) answers(k int) (answers []answer, err error) {
	if len(s.given) == 0 || s.fitting(len(s.given)).Count() == 0 {
		return nil, nil
	}
	for _, l := range s.listeners {
		a := answer{name: l.Name, probabilistic: l.probabilistic(), tied: len(l.Top(nil))}
		for _, c := range l.Best(k) {
			a.best = append(a.best, candidate{c, s.domain.ProgramName(c.Program)})
		}
		answers = append(answers, a)
	}
	for _, e := range s.externals {
		a, err := s.ask(e, k)
		if err != nil {
			return nil, err
		}
		answers = append(answers, a)
	}
	return answers, nil
}

// ranks returns the length of the longest answer.
func ranks(answers []answer) (n int) {
	for _, a := range answers {
		n = max(n, len(a.best))
	}
	return n
}

// Answer writes each listener's best programs for the examples so far.
func (s *Session) Answer(o Output) error {
	answers, err := s.answers(o.Top)
	if err != nil {
		return err
	}
	document := table.Document{Notes: append([]string{s.summary()}, remarks(answers)...)}
	if o.forPrograms() {
		document.Tables = []table.Table{s.list(answers)}
	} else {
		for _, group := range s.across(answers, o.Format) {
			document.Tables = append(document.Tables, s.sideBySide(group))
		}
	}
	if o.Format == table.CSV {
		for _, note := range document.Notes {
			fmt.Fprintln(o.Stderr, table.Printable(note))
		}
	}
	if err := document.Write(o.Stdout, o.Format); err != nil {
		return err
	}
	if d, ok := s.domain.(*animals.Domain); ok && o.Format == table.Terminal && len(answers) > 0 {
		_, err := io.WriteString(o.Stdout, grids(d, answers, o.Colour))
		return err
	}
	return nil
}

// list has a row for each listener and program.
func (s *Session) list(answers []answer) table.Table {
	t := table.Table{Name: "synth", Title: "Best programs", Columns: []string{"listener", "rank", "program", "probability", "score"}}
	for _, a := range answers {
		for rank, c := range a.best {
			probability, score := c.Score, math.NaN()
			if !a.probabilistic {
				probability, score = score, probability
			}
			t.Add(table.Text(a.name), table.Count(rank+1), table.Text(c.name),
				table.Decimal(probability, 6), table.Decimal(score, 6))
		}
	}
	return t
}

// across groups the answers so that each group's table fits a terminal: a
// program that is broken over two lines cannot be read or copied.
func (s *Session) across(answers []answer, format table.Format) (groups [][]answer) {
	const gap, rankWidth, probabilityWidth = 2, 5, 10
	room := 0
	for _, a := range answers {
		width := len(a.name)
		for _, c := range a.best {
			width = max(width, len(c.name))
		}
		if width += gap; a.probabilistic {
			width += probabilityWidth
		}
		if len(groups) == 0 || width > room && format == table.Terminal {
			groups, room = append(groups, nil), table.Width-rankWidth
		}
		groups[len(groups)-1], room = append(groups[len(groups)-1], a), room-width
	}
	return groups
}

// sideBySide has a row for each rank.
func (s *Session) sideBySide(answers []answer) table.Table {
	t := table.Table{Name: "synth", Title: "Best programs", Columns: []string{"#"}}
	for rank := range ranks(answers) {
		t.Add(table.Count(rank + 1))
	}
	var ties []string
	for _, a := range answers {
		t.Columns = append(t.Columns, a.name)
		if a.probabilistic {
			t.Columns = append(t.Columns, "P("+a.name+")")
		}
		for rank := len(a.best); rank < len(t.Rows); rank++ {
			t.Rows[rank] = append(t.Rows[rank], table.Cell{})
		}
		for rank, c := range a.best {
			t.Rows[rank] = append(t.Rows[rank], table.Text(c.name))
			if a.probabilistic {
				t.Rows[rank] = append(t.Rows[rank], table.Number(c.Score, fmt.Sprintf("%#.3g", c.Score)))
			}
		}
		if a.tied > 1 {
			ties = append(ties, fmt.Sprintf("%s for %s", table.Count(a.tied), a.name))
		}
	}
	if len(ties) > 0 {
		t.Notes = []string{"Tied for first, and listed in the lexicon's order: " + strings.Join(ties, ", ") + "."}
	}
	return t
}
