package patterns

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"pragrank/internal/userfile"
	"pragrank/rsa"
)

// MaxFileBytes is the size of the largest file of patterns or of strings.
const MaxFileBytes = 64 << 20

// Files are the lists of a domain. Each has one item a line, exactly as it is
// meant: nothing is quoted or trimmed. Empty lines are passed over.
type Files struct {
	Patterns string
	Strings  string // if empty, the strings are sampled
	Seed     uint64 // of that sample
}

// Read returns the domain of the files. The warnings are about strings with
// space at an end, and about patterns and strings that have no match.
func (f Files) Read(ctx context.Context, name string) (d *Domain, warnings []string, err error) {
	patterns, err := readList(ctx, f.Patterns)
	if err != nil {
		return nil, nil, err
	}
	for i, pattern := range patterns.items {
		// The readers of logs and rankings tidy a name, and would then find no such pattern, or another.
		if pattern != userfile.Clean(pattern) {
			return nil, nil, patterns.place(i).Errorf(
				"%+.60q has space at an end, or an accent apart from its letter: "+
					`remove it or, if it is meant, write it as [ ] or \x{301}`, pattern)
		}
	}
	var texts list
	if f.Strings == "" {
		d, err = Sampled(ctx, name, patterns.items, f.Seed)
	} else {
		if texts, err = readList(ctx, f.Strings); err != nil {
			return nil, nil, err
		}
		d, err = New(ctx, name, patterns.items, texts.items)
	}
	item, inItem := errors.AsType[*ItemError](err)
	switch {
	case inItem && item.InStrings:
		return nil, nil, texts.place(item.Index).Errorf("%w", err)
	case inItem:
		return nil, nil, patterns.place(item.Index).Errorf("%w", err)
	case err != nil:
		return nil, nil, fmt.Errorf("%s: %w", f.Patterns, err)
	}
	return d, warningsAbout(d.lexicon, patterns, texts), nil
}

// A list is the lines of a file that are not empty.
type list struct {
	path  string
	items []string
	lines []int
}

func (l list) place(i int) userfile.Place { return userfile.Place{File: l.path, Line: l.lines[i]} }

func (l list) describe(i int) func() string {
	return func() string { return fmt.Sprintf("%#.60q on line %d", l.items[i], l.lines[i]) }
}

func readList(ctx context.Context, path string) (list, error) {
	f, err := userfile.Open(path, MaxFileBytes)
	if err != nil {
		return list{}, err
	}
	defer f.Close()
	l := list{path: path}
	file := userfile.NewReader(path, userfile.Text(ctx, f))
	for number, line := range file.Lines {
		if line != "" {
			l.items, l.lines = append(l.items, line), append(l.lines, number)
		}
	}
	if file.Err() == nil && len(l.items) == 0 {
		return list{}, fmt.Errorf("%s: the file is empty", path)
	}
	return l, file.Err()
}

// warningsAbout takes no texts if they were sampled.
func warningsAbout(lex *rsa.Lexicon, patterns, texts list) (warnings []string) {
	var padded, unmatched, undescribed userfile.Tally
	for u, text := range texts.items {
		if text != strings.TrimSpace(text) {
			padded.Add(texts.describe(u))
		}
		if lex.Example(u).Programs.Count() == 0 {
			unmatched.Add(texts.describe(u))
		}
	}
	described := rsa.NewSet(lex.Programs())
	for u := range lex.Examples() {
		for i, word := range lex.Example(u).Programs {
			described[i] |= word
		}
	}
	for w := range patterns.items {
		if !described.Has(w) {
			undescribed.Add(patterns.describe(w))
		}
	}
	warnings = padded.Warn(warnings, texts.path, "strings with space at an end, which counts")
	warnings = unmatched.Warn(warnings, texts.path, "strings that no pattern matches as a whole")
	return undescribed.Warn(warnings, patterns.path, "patterns that match none of the speaker's strings")
}
