package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"pragrank/harness/catalog"
	"pragrank/internal/atomicfile"
	"pragrank/internal/filelock"
	"pragrank/internal/owned"
	"pragrank/internal/recipe"
)

// derivedList names the list of the files that are made from a folder's results.
const derivedList = ".derived"

// A Folder is a results folder that this process alone may write to.
type Folder struct {
	Dir string
	// Force lets a quick or simulated result replace any other.
	Force bool
	// Say, if set, is told of results that were superseded and not made again.
	Say func(string)

	contents
	changes map[string]*change // by the name of the result, until it is saved
	derived *owned.List
	unlock  func() error
}

// Open makes the folder if need be, locks it until Close or the end of the
// process, and reads its results. It fails at once if another run has the folder,
// or if nothing can be written there. The inputs are the files that the run reads.
func Open(ctx context.Context, dir string, inputs ...string) (*Folder, error) {
	f := &Folder{Dir: dir, changes: map[string]*change{}}
	err := os.MkdirAll(dir, 0o777)
	if err == nil {
		f.unlock, err = filelock.Try(filepath.Join(dir, ".lock"))
	}
	if errors.Is(err, filelock.ErrHeld) {
		return nil, fmt.Errorf("another run is writing to %s (%w); wait for it, or choose another --out", dir, err)
	}
	if err == nil {
		if err = f.sweep(); err != nil {
			err = errors.Join(err, f.Close())
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot write results to %s: %w", dir, err)
	}
	if f.contents, err = readFolder(ctx, dir); err != nil {
		return nil, errors.Join(err, f.Close())
	}
	f.derived = owned.Open(dir, derivedList, inputs...)
	return f, nil
}

// sweep removes what a killed run left half written. It first leaves such a file
// itself, to learn before any work is done that the folder takes files.
func (f *Folder) sweep() error {
	if err := os.WriteFile(filepath.Join(f.Dir, ".0.partial"), nil, 0o666); err != nil {
		return err
	}
	for _, folder := range []string{"", "figures", "rankings", "tables", supersededFolder} {
		entries, _ := os.ReadDir(filepath.Join(f.Dir, folder)) // there may be no such folder
		for _, entry := range entries {
			if !atomicfile.IsLeftover(entry.Name()) {
				continue
			}
			if err := os.Remove(filepath.Join(f.Dir, folder, entry.Name())); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close unlocks the folder.
func (f *Folder) Close() error { return f.unlock() }

// Results returns all the folder's parts, saved or not. It is an error if there
// are none, or if a result cannot be read.
func (f *Folder) Results() ([]catalog.Part, error) { return f.results(f.Dir) }

// Find returns the stored part that a recipe would make, and whether there is one.
func (f *Folder) Find(r recipe.Recipe) (catalog.Part, bool) { return Find(f.parts, r) }

// Admit says why results with these recipes may not be added, so that a run can
// stop before it computes. Without Force, a quick result does not join a full
// one, a simulated one does not join one from real data, and nothing replaces a
// newer version's file. A damaged result may be replaced, and a user's file never.
func (f *Folder) Admit(recipes ...recipe.Recipe) error {
	const remedy = "choose another --out, or replace it with --force"
	for _, r := range recipes {
		path, err := pathOf(f.Dir, r.Name()), f.unreadable[r.Name()]
		holds := func(pick func(catalog.Part) bool) bool { return slices.ContainsFunc(f.partsOf(r.Name()), pick) }
		switch {
		case errors.Is(err, errForeign):
			return owned.InTheWay(path)
		case f.Force || errors.Is(err, ErrDamaged) || errors.Is(err, fs.ErrNotExist):
		case errors.Is(err, ErrNewer):
			return fmt.Errorf("%w; %s", err, remedy)
		case err != nil:
			return err
		case r.Simulated && holds(func(p catalog.Part) bool { return !p.Simulated }):
			return fmt.Errorf("%s holds results from real data, and this run's are simulated; %s", path, remedy)
		case r.Quick && holds(func(p catalog.Part) bool { return !p.Quick }):
			return fmt.Errorf("%s holds a full run, and this one is quick; %s", path, remedy)
		}
	}
	return nil
}

func (f *Folder) partsOf(name string) []catalog.Part {
	return slices.DeleteFunc(slices.Clone(f.parts), func(p catalog.Part) bool { return p.Name() != name })
}

// Foresee refuses at once if one of these derived files could not be written later.
func (f *Folder) Foresee(paths ...string) error {
	for _, path := range paths {
		if err := f.derived.Check(owned.File{Path: path}); err != nil {
			return err
		}
	}
	return nil
}

// Publish saves the results, and makes these the folder's derived files. If that
// would replace one of the run's inputs, it changes nothing.
func (f *Folder) Publish(files []owned.File) error {
	refusal := f.derived.Check(files...)
	if errors.Is(refusal, owned.ErrInput) {
		return refusal
	}
	if err := f.save(); err != nil {
		return err
	}
	if refusal != nil {
		return fmt.Errorf("%w; the results are saved, and `reproduce report` then writes the rest", refusal)
	}
	if err := f.derived.Write(files...); err != nil {
		return err
	}
	return f.derived.RemoveOthers(files)
}

// Holds reports whether path is one of the results in dir, or is made from them.
func Holds(dir, path string) bool {
	name := filepath.Base(path)
	_, _, err := readFile(path, name[:len(name)-len(filepath.Ext(name))])
	return err == nil || owned.Open(dir, derivedList, path).HasInput()
}
