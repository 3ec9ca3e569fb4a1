// Package custom is the domain of a lexicon that a user supplies as a file.
//
// The file, CSV or NumPy, has a row for each example and a column for each program,
// with 1 where they are consistent; [Read] shows the format. The caller says, by
// [rsa.Alternatives], whether a speaker is taken to consider examples already
// given. The domain has no grammar, so every ranking but the neural one applies.
package custom

import (
	"context"
	"fmt"
	"io"
	"strings"

	"pragrank/domains"
	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// The limits of a lexicon.
const (
	MaxPrograms  = 4_000_000
	MaxExamples  = 1_000_000
	MaxCells     = 4_000_000_000 // 500 MB in memory
	MaxFileBytes = 8*MaxCells + 1<<30
)

// A Domain is a lexicon with the names that its file gave it. It has no grammar.
type Domain struct {
	lexicon            *rsa.Lexicon
	programs, examples names
	outside            matrix // the rows that are no alternatives
}

var _ domains.Domain = (*Domain)(nil)

// ReadFile is Read for the file at path.
func ReadFile(ctx context.Context, path string, alternatives rsa.Alternatives) (d *Domain, warnings []string, err error) {
	f, err := userfile.Open(path, MaxFileBytes)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	return Read(ctx, path, f, alternatives)
}

// Read reads a lexicon with a row for each example and a column for each
// program. The name is for messages. The file is a NumPy array of two
// dimensions, whose rows and columns are named by number from 0, or CSV:
//
//	example,even,small
//	2,1,1
//	7,0,0
//
// CSV with nothing but cells is named as an array is. With a header it may have an
// [AlternativeColumn]. The warnings are about empty rows and columns, and identical columns.
func Read(ctx context.Context, name string, file io.Reader, alternatives rsa.Alternatives) (d *Domain, warnings []string, err error) {
	var m matrix
	content := userfile.Bytes(ctx, file)
	if start, _ := content.Peek(len(npyMagic)); string(start) == npyMagic {
		if m, err = readNPY(content); err != nil {
			err = fmt.Errorf("%s: %w", name, err)
		}
	} else {
		m, err = readCSV(userfile.NewReader(name, userfile.Text(ctx, content)))
	}
	if err != nil {
		return nil, nil, err
	}
	m, outside, err := m.split()
	if err != nil {
		return nil, nil, fmt.Errorf("%s: %w", name, err)
	}
	if warnings, err = m.warnings(ctx, name); err != nil {
		return nil, nil, err
	}
	lexicon := rsa.NewLexicon(m.programs.count, m.rows, alternatives)
	return &Domain{lexicon, m.programs, m.examples, outside}, warnings, nil
}

// A matrix is what a file holds.
type matrix struct {
	programs, examples names
	rows               []rsa.Set
}

func checkSize(examples, programs int) error {
	switch {
	case programs > MaxPrograms:
		return fmt.Errorf("there are more programs than the limit of %d", MaxPrograms)
	case examples > MaxExamples:
		return fmt.Errorf("there are more examples than the limit of %d", MaxExamples)
	case examples*programs > MaxCells:
		return fmt.Errorf("%d examples by %d programs are more than the limit of %d cells", examples, programs, MaxCells)
	}
	return nil
}

// Name is the name of every user's domain.
const Name = "custom"

// Name returns the constant Name.
func (d *Domain) Name() string { return Name }

// Lexicon has the file's columns and those of its rows that are alternatives, in its order.
func (d *Domain) Lexicon() *rsa.Lexicon { return d.lexicon }

// ProgramName returns the name of column w.
func (d *Domain) ProgramName(w int) string { return d.programs.name(w) }

// ExampleName returns the name of row u.
func (d *Domain) ExampleName(u int) string { return d.examples.name(u) }

// Program returns the column with the name. Failing that, the name may have or
// lack the ^ and $ around a regex.
func (d *Domain) Program(name string) (int, error) {
	if w, ok := d.programs.number(name); ok {
		return w, nil
	}
	other := "^" + name + "$"
	if strings.HasPrefix(name, "^") && strings.HasSuffix(name, "$") {
		other = name[1 : len(name)-1]
	}
	if w, ok := d.programs.number(other); ok {
		return w, nil
	}
	if _, ok := d.examples.exactly(name); ok && d.programs.list != nil {
		return 0, fmt.Errorf("%.60q names a row of the lexicon, but programs are its columns", name)
	}
	return 0, unknownName{"program", name, &d.programs}
}

// Example returns the row with the name, which is rsa.Outside if it is no alternative.
func (d *Domain) Example(name string) (rsa.Example, error) {
	if u, ok := d.examples.numbers[name]; ok {
		return d.lexicon.Example(int(u)), nil
	}
	_, isOutside := d.outside.examples.exactly(name)
	if u, ok := d.examples.number(name); ok && !isOutside {
		return d.lexicon.Example(u), nil
	}
	if i, ok := d.outside.examples.number(name); ok {
		said := rsa.Utterance{Text: d.outside.examples.name(i)}
		return rsa.Example{Number: rsa.Outside, Programs: d.outside.rows[i], Said: &said}, nil
	}
	if _, ok := d.programs.exactly(name); ok && d.programs.list != nil {
		return rsa.Example{}, fmt.Errorf("%.60q names a column of the lexicon, but examples are its rows", name)
	}
	return rsa.Example{}, unknownName{"example", name, &d.examples}
}
