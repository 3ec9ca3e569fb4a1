package tags

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"slices"
	"strings"

	"pragrank/replaydata"
)

// A Problem is a programming problem with the tags that say how it is solved.
type Problem struct {
	Contest string   // problems of one contest may be versions of each other
	Words   []string // of the statement
	Tags    []string
}

// Files returns the pinned files that Load reads.
func Files() []replaydata.File {
	return []replaydata.File{replaydata.ProblemsValidation, replaydata.ProblemsTest}
}

// Load returns the 2,193 Codeforces problems, downloading them if store allows.
func Load(ctx context.Context, store replaydata.Store) (problems []Problem, err error) {
	for _, f := range Files() {
		data, err := store.Read(ctx, f)
		if err != nil {
			return nil, err
		}
		if problems, err = appendProblems(problems, data); err != nil {
			return nil, fmt.Errorf("%s: %w", f.Name(), err)
		}
	}
	return problems, nil
}

// appendProblems reads a header, then rows such as
//
//	1408/F,give integer $$$ n $$$ find ...,"['dp', 'math']",2300.0
//
// The last column, the difficulty, is left out: the talk predicts from the statement alone.
func appendProblems(problems []Problem, data []byte) ([]Problem, error) {
	r := csv.NewReader(bytes.NewReader(data))
	r.FieldsPerRecord = 4
	rows, err := r.ReadAll()
	if err != nil {
		return nil, err
	}
	for _, row := range rows[min(1, len(rows)):] {
		contest, _, _ := strings.Cut(row[0], "/")
		problems = append(problems, Problem{
			Contest: contest,
			Words:   slices.DeleteFunc(strings.Fields(row[1]), func(word string) bool { return word == "$$$" }),
			Tags:    strings.Split(strings.Trim(row[2], "[']"), "', '"),
		})
	}
	return problems, nil
}
