package custom

import (
	"slices"

	"pragrank/internal/userfile"
)

// isExampleHeading reports whether a heading says that examples' names are below it.
func isExampleHeading(heading string) bool {
	return userfile.Column([]string{heading},
		"", "_", "example", "examples", "utterance", "utterances", "string", "strings") == 0
}

// isProgramHeading reports whether a heading says that programs' names are below it.
func isProgramHeading(heading string) bool {
	return userfile.Column([]string{heading},
		"program", "programs", "regex", "regexes", "hypothesis", "hypotheses", "concept", "concepts", "target") == 0
}

func areBits(cells []string) bool {
	return !slices.ContainsFunc(cells, func(cell string) bool { return !isBit(cell) })
}

// findHeader passes over titles. The header names every column of a row of 0s
// and 1s below it. Where no row does, it picks the one under which reading will
// name the fault.
func findHeader(head []userfile.Row) (int, error) {
	if header := userfile.Header(head); len(header) > 2 && header[0] == "" && head[0].Quoted(0) &&
		!slices.Contains(header[1:], "") {
		return 0, nil // R writes no title
	}
	ofWidth := map[int]int{} // the row that would head so many columns
	widest, firstOfBits := 0, -1
	var cells []string
	for i, row := range head {
		if cells = row.Cells(cells); len(cells) < 2 {
			continue
		}
		at, headed := ofWidth[len(cells)]
		// The corner tells a header whose programs are named 0 and 1.
		isCorner := isExampleHeading(cells[0])
		switch allBits := areBits(cells[1:]); {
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
		return 0, head[0].Errorf("the first row has 0s and 1s where the programs' names belong: add a header")
	case firstOfBits > 0:
		return firstOfBits - 1, nil
	default:
		return ofWidth[widest], nil
	}
}

// hasIndex reports whether the first column only numbers the rows, as pandas
// and R do unless told not to, so that the examples' names are in the second.
func hasIndex(header []string, rows []userfile.Row) bool {
	if len(header) < 3 || userfile.Column(header[:1], "", "index", "Unnamed: 0") < 0 {
		return false
	}
	names := map[string]bool{} // in the second column, and no 0 or 1
	for _, row := range rows {
		number, rest := cutFirst(row)
		if !userfile.Digits(number) {
			return false
		}
		if name, _ := rest.First(); !isBit(name) {
			names[name] = true
		}
	}
	// One or two such cells among 0s and 1s are more likely faults in a program's column.
	return header[1] != "" && isExampleHeading(header[1]) || len(names) > 1 && 2*len(names) >= len(rows)
}

// cutFirst returns the first cell of a row, and the row without it.
func cutFirst(row userfile.Row) (string, userfile.Row) {
	cell, rest := row.First()
	row.Text = rest[min(1, len(rest)):]
	return cell, row
}
