package generate

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"pragrank/algolisp/dataset"
)

// Write saves the dataset in dir, gzipped if zipped is set, and shows each
// record to visit. It replaces an earlier generated dataset only when the new
// one is whole, and never replaces any other dataset.
func Write(ctx context.Context, dir string, zipped bool, p Params, visit func(split string, r *dataset.Record)) error {
	g, err := newGenerator(p)
	if err != nil {
		return err
	}
	old, err := earlierFiles(ctx, dir)
	if err != nil {
		return err
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	staging, err := os.MkdirTemp(dir, ".generating")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(staging) }() // empty after success
	var names []string
	for _, split := range dataset.Splits() {
		name := dataset.FileName(split)
		if zipped {
			name += ".gz"
		}
		names = append(names, name)
		if err := dataset.Write(filepath.Join(staging, name), func(w io.Writer) error { return g.write(ctx, w, split, visit) }); err != nil {
			return err
		}
	}
	// The old files go first, since the splits of two seeds must never be mixed.
	for _, path := range old {
		err = errors.Join(err, os.Remove(path))
	}
	for i := 0; i < len(names) && err == nil; i++ {
		err = os.Rename(filepath.Join(staging, names[i]), filepath.Join(dir, names[i]))
	}
	return err
}

func (g *generator) write(ctx context.Context, w io.Writer, split string, visit func(string, *dataset.Record)) error {
	var line []byte
	return g.each(ctx, split, func(r *dataset.Record) error {
		visit(split, r)
		line = r.AppendLine(line[:0])
		_, err := w.Write(line)
		return err
	})
}

// earlierFiles returns the dataset files in dir. It is an error if one of them was not generated.
func earlierFiles(ctx context.Context, dir string) (paths []string, err error) {
	errGenerated := errors.New("generated")
	for _, split := range dataset.Splits() {
		for _, ending := range []string{"", ".gz"} {
			path := filepath.Join(dir, dataset.FileName(split)+ending)
			err := dataset.Scan(ctx, path, 0, func(first dataset.Line) error {
				if first.Generated() {
					return errGenerated
				}
				return fmt.Errorf("%s has records that were not generated", path)
			})
			switch {
			case errors.Is(err, errGenerated):
				paths = append(paths, path)
			case !errors.Is(err, fs.ErrNotExist):
				return nil, fmt.Errorf("will not write a dataset in %s: %w", dir, err)
			}
		}
	}
	return paths, nil
}
