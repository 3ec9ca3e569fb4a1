package survey

import (
	"context"
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/generate"
	"pragrank/internal/progress"
	"pragrank/internal/table"
	"pragrank/internal/userfile"
)

// Generation says which dataset to make, and where.
type Generation struct {
	generate.Params
	Dir        string
	Zipped     bool
	Vocabulary string // a file of words to compare the texts' with, or ""
}

// Run writes the dataset and describes it.
func (g Generation) Run(ctx context.Context, to *progress.Reporter) ([]table.Table, error) {
	vocabulary, err := readVocabulary(ctx, g.Vocabulary)
	if err != nil {
		return nil, err
	}
	defer to.Done()
	// Trying tests makes much garbage and keeps little, so the default pace spends a quarter of the time collecting.
	defer debug.SetGCPercent(debug.SetGCPercent(600))
	s, done, total := survey{words: map[string]bool{}}, 0, g.Records+g.Size(dataset.Hard)
	err = generate.Write(ctx, g.Dir, g.Zipped, g.Params, func(split string, r *dataset.Record) {
		s.add(split, r)
		done++
		to.Update("generating records", done, total)
	})
	if err != nil {
		return nil, err
	}
	tables := []table.Table{s.table(g.Dir)}
	if vocabulary != nil {
		tables = append(tables, s.overlapTable(g.Vocabulary, vocabulary))
	}
	return tables, nil
}

// readVocabulary returns the distinct words of a file, or nil if path is "".
func readVocabulary(ctx context.Context, path string) ([]string, error) {
	if path == "" {
		return nil, nil
	}
	f, err := userfile.Open(path, 16<<20)
	if err != nil {
		return nil, fmt.Errorf("--vocabulary: %w", err)
	}
	defer f.Close()
	text, err := io.ReadAll(userfile.Text(ctx, f))
	if err != nil {
		return nil, fmt.Errorf("--vocabulary: %w", err)
	}
	words := slices.Compact(slices.Sorted(strings.FieldsSeq(strings.ToLower(string(text)))))
	if len(words) == 0 {
		return nil, fmt.Errorf("--vocabulary: %s has no words", path)
	}
	return words, nil
}
