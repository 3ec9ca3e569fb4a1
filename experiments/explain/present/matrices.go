package present

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/experiments/explain"
	"pragrank/figures"
	"pragrank/internal/table"
)

const heatMapNote = "Rows are the examples that could come next, and an outline marks the one that did. " +
	"L1 counts the earlier turns too. A ranking guesses the darkest program of a row."

// HeatMaps returns the figure of an explanation.
func HeatMaps(result explain.Result) figures.Figure {
	note := strings.Join(append([]string{heatMapNote}, outsideNotes(result)...), " ")
	return heatMaps(figures.Caption{Title: "RSA, turn by turn", Note: note}, result)
}

func outsideNotes(result explain.Result) []string {
	if !slices.ContainsFunc(result.Turns, func(t explain.Turn) bool { return t.Outside }) {
		return nil
	}
	return []string{"A negative example, or one from outside the lexicon, is an alternative only when it is given: " +
		"it counts in the S1 of its own row, and of no other."}
}

func heatMaps(caption figures.Caption, result explain.Result) figures.Figure {
	var groups []figures.HeatGroup
	for _, turn := range result.Turns {
		group := figures.HeatGroup{Heading: turn.Heading(), Rows: turn.Examples, Columns: turn.Programs, Outlined: turn.Given}
		for _, m := range turn.Matrices {
			heatMap := figures.HeatMap{Title: string(m.Kind), Cells: make([][]figures.HeatCell, len(m.Cells))}
			if m.Kind == explain.Ranking {
				heatMap.Title = "place in " + result.Ranking
			}
			for row := range m.Cells {
				for column := range m.Cells[row] {
					heatMap.Cells[row] = append(heatMap.Cells[row], heatCell(m, row, column))
				}
			}
			group.Maps = append(group.Maps, heatMap)
		}
		groups = append(groups, group)
	}
	return figures.HeatMaps(caption, groups)
}

func heatCell(m explain.Matrix, row, column int) figures.HeatCell {
	switch value := m.Cells[row][column]; {
	case value == 0:
		return figures.HeatCell{}
	case m.Kind == explain.Ranking && !m.Top(row, column):
		return figures.HeatCell{Label: fmt.Sprint(value), Heat: 0.2}
	case m.Kind == explain.Ranking || m.Kind == explain.M:
		return figures.HeatCell{Label: fmt.Sprint(value), Heat: 1}
	default:
		return figures.HeatCell{Label: fmt.Sprintf("%.2f", value), Heat: value}
	}
}

// Tables returns an explanation's matrices: a table each for people, and for
// CSV and JSON one table with a row for each cell.
func Tables(result explain.Result, format table.Format) table.Document {
	if format == table.CSV || format == table.JSON {
		return table.Document{Tables: []table.Table{cells(result)}}
	}
	d := table.Document{Notes: []string{"Rows are the examples that could come next, and columns the programs that fit the earlier ones."}}
	d.Notes = append(d.Notes, outsideNotes(result)...)
	for _, turn := range result.Turns {
		for _, m := range turn.Matrices {
			d.Tables = append(d.Tables, matrix(turn, m, result.Ranking))
		}
	}
	return d
}

func matrix(turn explain.Turn, m explain.Matrix, ranking string) table.Table {
	meaning := map[explain.Kind]string{
		explain.M:       "M is 1 where the program fits the example",
		explain.L0:      "L0 divides each row of M by its sum",
		explain.S1:      "S1 divides each column of L0 by its sum",
		explain.L1:      "L1 multiplies S1 over the turns so far, and divides each row by its sum",
		explain.Ranking: "The global ranking " + ranking + " guesses the lowest place in a row",
	}[m.Kind]
	t := table.Table{
		Name: fmt.Sprintf("turn%d-%s", len(turn.Earlier)+1, m.Kind), Title: turn.Heading() + ". " + meaning,
		Columns: append([]string{"example"}, turn.Programs...),
	}
	for row, example := range turn.Examples {
		if example == turn.Given {
			example += " (given)"
		}
		cells := []table.Cell{table.Text(example)}
		for _, value := range m.Cells[row] {
			cells = append(cells, cell(m.Kind, value))
		}
		t.Add(cells...)
	}
	return t
}

func cell(kind explain.Kind, value float64) table.Cell {
	switch {
	case kind == explain.Ranking && value == 0:
		return table.Cell{}
	case kind == explain.M || kind == explain.Ranking || value == 0:
		return table.Count(int(value))
	}
	return table.Decimal(value, 3)
}

func cells(result explain.Result) table.Table {
	t := table.Table{Name: "explain", Title: "RSA, turn by turn", Columns: []string{"turn", "matrix", "example", "program", "value"}}
	for i, turn := range result.Turns {
		for _, m := range turn.Matrices {
			for row, example := range turn.Examples {
				for column, program := range turn.Programs {
					t.Add(table.Count(i+1), table.Text(string(m.Kind)), table.Text(example), table.Text(program), cell(m.Kind, m.Cells[row][column]))
				}
			}
		}
	}
	return t
}
