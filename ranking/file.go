package ranking

import (
	"context"
	"encoding/csv"
	"fmt"
	"io"
	"strconv"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// MaxFileBytes is the size of the largest ranking file.
const MaxFileBytes = 1 << 30

// Write writes a ranking as CSV with the header program,score, best first, so
// that Read gives back exactly the same scores. names[w] names program w. A
// name that a spreadsheet would run or rewrite gets an apostrophe before it.
func Write(w io.Writer, names []string, r Ranking) error {
	if len(names) != len(r) {
		return fmt.Errorf("a ranking of %d programs has %d names", len(r), len(names))
	}
	out := csv.NewWriter(w)
	_ = out.Write([]string{"program", "score"}) // out.Error reports any failure
	for _, program := range r.order() {
		_ = out.Write([]string{asText(names[program]), strconv.FormatFloat(r[program], 'g', -1, 64)})
	}
	out.Flush()
	return out.Error()
}

// asText guards formulas, and digits that would lose their leading zeros or their end.
func asText(name string) string {
	const exactDigits = 11 // a spreadsheet shows more as 1.23457E+11
	if userfile.ZeroPadded(name) || len(name) > exactDigits && userfile.Digits(name) {
		return "'" + name
	}
	return userfile.Guard(name)
}

// A Domain names the programs of a lexicon. Every domains.Domain is one.
type Domain interface {
	Lexicon() *rsa.Lexicon
	ProgramName(w int) string
	Program(name string) (int, error)
}

// ReadFile is Read for the file at path.
func ReadFile(ctx context.Context, path string, d Domain) (r Ranking, warnings []string, err error) {
	f, err := userfile.Open(path, MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	return Read(ctx, path, f, d)
}

// Read reads a ranking of d's programs. The name is for messages. The forms are
//
//	even            program,score        2,0,1        [2, 0, 1]
//	odd             even,1.5
//	                odd,-2
//
// that is, names best first; names with scores, higher being better, the header
// optional; and the authors' two lists of program numbers, best first. Under a
// header, columns may come in any order and rank may stand in for score.
// Numbers that could be ranks need the header. Programs that are left out, or
// whose score is empty or NA, share the last place, with a warning.
func Read(ctx context.Context, name string, file io.Reader, d Domain) (r Ranking, warnings []string, err error) {
	programs := d.Lexicon().Programs()
	f := &fileReader{
		rows:   userfile.NewReader(name, userfile.Text(ctx, file)),
		domain: d, scores: make(Ranking, programs), lines: make([]int, programs),
	}
	head, err := f.rows.Head(func(cell string) bool {
		_, err := userfile.Number(cell, ';')
		return err == nil && !userfile.Digits(cell) || f.isName(cell)
	})
	if err != nil {
		return nil, nil, err
	}
	if err := f.read(head); err != nil {
		return nil, nil, err
	}
	if err := f.rows.Err(); err != nil {
		return nil, nil, err
	}
	if f.count == 0 {
		return nil, nil, head[len(head)-1].Errorf("the ranking has no programs")
	}
	fault := fmt.Sprintf("it names %d of %d programs; left out, and so last", f.count, programs)
	return f.scores, f.placeLast().Warn(nil, name, fault), nil
}
