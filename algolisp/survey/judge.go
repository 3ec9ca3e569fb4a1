package survey

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"pragrank/algolisp"
	"pragrank/algolisp/dataset"
	"pragrank/internal/owned"
	"pragrank/internal/progress"
	"pragrank/internal/table"
)

// Judgement says which dataset to judge.
type Judgement struct {
	Path    string // a file, or a folder of splits
	Clean   string // a file or a folder, as Path is, for the records that pass; or ""
	Workers int
}

// faultsShown is how many dropped records of each file are listed.
const faultsShown = 5

// A file is one file of the dataset, with what judging it finds.
type file struct {
	name, path, clean string
	passed            []*algolisp.Tree
	dropped           int
	faults            []string
}

// Run runs every golden program on its own tests, and describes the dataset.
// If it has a training split, Run also measures how much pairing shortens programs.
func (j Judgement) Run(ctx context.Context, to *progress.Reporter) ([]table.Table, error) {
	files, err := j.files()
	if err != nil {
		return nil, err
	}
	for _, f := range files {
		if f.clean != "" {
			err = cmp.Or(err, cleaned(f.clean, f.path).Check(owned.File{Path: filepath.Base(f.clean)}))
		}
	}
	if err != nil {
		return nil, err
	}
	defer to.Done()
	s := survey{words: map[string]bool{}}
	for _, f := range files {
		to.Stage("judging " + table.Printable(f.path))
		if f.clean == "" {
			err = f.judge(ctx, j.Workers, &s, io.Discard)
		} else {
			err = cleaned(f.clean, f.path).Stream(filepath.Base(f.clean), func(path string) error {
				return dataset.Write(path, func(w io.Writer) error { return f.judge(ctx, j.Workers, &s, w) })
			})
		}
		if err != nil {
			return nil, err
		}
	}
	tables := []table.Table{s.table(j.Path), s.judgedTable(files)}
	if files[0].name != dataset.Train || len(files[0].passed) == 0 {
		return tables, nil
	}
	to.Stage("pairing tokens")
	paired, err := s.pairingTable(ctx, files, j.Workers)
	return append(tables, paired), err
}

// cleaned returns the list of the files that cleaning wrote in a target's folder.
func cleaned(target, source string) *owned.List {
	return owned.Open(filepath.Dir(target), ".cleaned", source)
}

func (j Judgement) files() (files []*file, err error) {
	info, err := os.Stat(j.Path)
	if err != nil {
		return nil, err
	}
	if owned.Same(j.Path, j.Clean) {
		return nil, fmt.Errorf("--clean %s would replace the dataset itself, and lose the dropped records", j.Clean)
	}
	if !info.IsDir() {
		return []*file{{name: "all", path: j.Path, clean: j.Clean}}, nil
	}
	for _, split := range dataset.Splits() {
		if path, err := dataset.Find(j.Path, split); err == nil {
			f := &file{name: split, path: path}
			if j.Clean != "" {
				f.clean = filepath.Join(j.Clean, filepath.Base(path))
			}
			files = append(files, f)
		}
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no %s, plain or gzipped", j.Path, dataset.FileName("*"))
	}
	return files, nil
}

// judge writes the lines that pass, as they were, to clean.
func (f *file) judge(ctx context.Context, workers int, s *survey, clean io.Writer) error {
	return dataset.ScanJudged(ctx, f.path, workers, func(l dataset.Line, fault error) error {
		s.add(f.name, l.Record)
		if fault == nil {
			f.passed = append(f.passed, l.Program)
			_, err := clean.Write(append(l.Bytes, '\n'))
			return err
		}
		if f.dropped++; f.dropped <= faultsShown {
			f.faults = append(f.faults, fmt.Sprintf("%s:%d: %v", f.path, l.Number, fault))
		}
		return nil
	})
}

func (s *survey) judgedTable(files []*file) table.Table {
	t := s.newTable("judged", "Golden programs on their own tests", "split", "pass", "fail", "share passing")
	for _, f := range files {
		t.Add(table.Text(f.name), table.Count(len(f.passed)), table.Count(f.dropped), table.Percent(float64(len(f.passed))/float64(len(f.passed)+f.dropped), 2))
		t.Notes = append(t.Notes, f.faults...)
		if f.dropped > faultsShown {
			t.Notes = append(t.Notes, fmt.Sprintf("%s: %s more fail.", f.path, table.Count(f.dropped-faultsShown)))
		}
		if f.clean != "" {
			t.Notes = append(t.Notes, fmt.Sprintf("The records that pass are in %s.", f.clean))
		}
	}
	return t
}
