package report

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"pragrank/internal/table"
	"pragrank/section"
)

// listenerColumns are the headings under which tables name listeners.
var listenerColumns = []string{"listener", "against", "ranking"}

// choose leaves in the tables the listeners that the options show, under their labels, and drops each table and
// figure that is then empty. It comes after all statistics, so that no number or verdict depends on the choice.
func (r *Report) choose() error {
	o := r.options
	if len(o.Only)+len(o.Labels) == 0 {
		return nil
	}
	if err := checkChoice(o, r.listenerNames()); err != nil {
		return err
	}
	for i := range r.topics {
		t := &r.topics[i]
		var tables []section.Table
		for _, shown := range t.Tables {
			if shown.Table = chosenRows(shown.Table, o); len(shown.Rows) > 0 {
				tables = append(tables, shown)
			}
		}
		t.Tables = tables
		t.Figures = slices.DeleteFunc(t.Figures, func(f section.Figure) bool { return f.Draw(f.Caption).Hidden() })
	}
	return nil
}

// explainLabels adds labelNotes to the captions, before the figures are drawn.
func (t *topic) explainLabels(o section.Options) {
	for i, f := range t.Figures {
		for _, note := range labelNotes(o, f.Caption.Title, f.Caption.Note) {
			t.Figures[i].Caption = t.Figures[i].Caption.Adding(note)
		}
	}
}

// listenerNames returns those in any table, in the order of tables.
func (r *Report) listenerNames() []string {
	names := map[string]bool{}
	for _, topic := range r.topics {
		for _, t := range topic.Tables {
			for _, column := range namingColumns(t.Table) {
				for _, row := range t.Rows {
					names[row[column].String()] = true
				}
			}
		}
	}
	return slices.SortedStableFunc(slices.Values(slices.Sorted(maps.Keys(names))), r.options.Order)
}

// namingColumns returns the places of the columns that name listeners.
func namingColumns(t table.Table) (columns []int) {
	for column, numeric := range t.Numeric() {
		if !numeric && slices.Contains(listenerColumns, t.Columns[column]) {
			columns = append(columns, column)
		}
	}
	return columns
}

func checkChoice(o section.Options, known []string) error {
	unknown := func(flag, name string) error {
		if len(known) == 0 {
			return fmt.Errorf("%s %q: the results have no listeners", flag, name)
		}
		return fmt.Errorf("%s: the results have no listener %q, only %s", flag, name, strings.Join(known, ", "))
	}
	for _, name := range o.Only {
		if !slices.Contains(known, name) {
			return unknown("--listener", name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.Labels)) {
		if !slices.Contains(known, name) {
			return unknown("--label", name)
		}
		for _, other := range known {
			if other != name && o.Shows(name) && o.Shows(other) && o.Label(other) == o.Label(name) {
				return fmt.Errorf("--label: %s and %s would both be called %q", name, other, o.Label(name))
			}
		}
	}
	return nil
}

// chosenRows returns t with the rows whose listeners are all shown. That of --against always is, as a reference.
// A column that is headed by a listener's name is that listener's in every row.
func chosenRows(t table.Table, o section.Options) table.Table {
	naming, rows := namingColumns(t), t.Rows
	t.Columns, t.Rows = slices.Clone(t.Columns), nil
	for i, heading := range t.Columns {
		if _, builtIn := o.Listener(heading); builtIn && len(naming) == 0 {
			if !o.Shows(heading) {
				return t
			}
			if !slices.Contains(t.Columns, o.Label(heading)) { // JSON needs headings that differ
				t.Columns[i] = o.Label(heading)
			}
		}
	}
	for _, row := range rows {
		row, shown := slices.Clone(row), true
		for _, column := range naming {
			name := row[column].String()
			shown = shown && (o.Shows(name) || t.Columns[column] == "against" && name == o.Against)
			row[column] = table.Text(o.Label(name))
		}
		if shown {
			t.Add(row...)
		}
	}
	t.Notes = slices.Concat(t.Notes, labelNotes(o, append([]string{t.Title}, t.Notes...)...))
	return t
}

// labelNotes says what the listeners that some prose names are labelled. The prose itself stays, since a name such as
// "single" or "released" is also a word.
func labelNotes(o section.Options, prose ...string) (notes []string) {
	for _, name := range slices.Sorted(maps.Keys(o.Labels)) {
		word := regexp.MustCompile(`(^|\s)` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `($|[\s.,;'?])`)
		if o.Shows(name) && slices.ContainsFunc(prose, word.MatchString) {
			notes = append(notes, fmt.Sprintf("%s is shown as %s.", name, o.Label(name)))
		}
	}
	return notes
}

// choiceNotes tells the reader of a whole report that listeners are missing from it.
func (r *Report) choiceNotes() []string {
	if len(r.options.Only) == 0 {
		return nil
	}
	return []string{"Figures and tables show only " + strings.Join(r.options.Only, ", ") +
		". The verdicts, the metrics and Holm's correction rest on every listener."}
}
