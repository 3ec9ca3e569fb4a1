package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"pragrank/internal/atomicfile"
)

// A Folder is a results folder that this process alone may write to.
type Folder struct {
	Dir string
	// Force lets any result replace any other.
	Force bool

	lock *flock.Flock
}

// Open makes the folder if need be, locks it until Close or the end of the
// process, and clears away what a killed run left half written. It fails at
// once if another run has the folder, or if nothing can be written there.
func Open(dir string) (*Folder, error) {
	f := &Folder{Dir: dir, lock: flock.New(filepath.Join(dir, ".lock"), flock.SetPermissions(0o644))}
	locked := false
	err := os.MkdirAll(dir, 0o755)
	if err == nil {
		locked, err = f.lock.TryLock()
	}
	if err == nil && !locked {
		return nil, fmt.Errorf("another run is writing to %s; wait for it, or choose another --out", dir)
	}
	if err == nil {
		err = f.probeAndSweep()
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("cannot write results to %s: %w", dir, err), f.Close())
	}
	return f, nil
}

// probeAndSweep leaves a temporary file of its own, to learn before any work is
// done that the folder takes files, and then removes all such files.
func (f *Folder) probeAndSweep() error {
	probe, err := os.CreateTemp(f.Dir, atomicfile.Leftover)
	if err != nil {
		return err
	}
	if err := probe.Close(); err != nil {
		return err
	}
	for _, folder := range []string{"", "figures/", "rankings/", "tables/"} {
		leftovers, err := fs.Glob(os.DirFS(f.Dir), folder+atomicfile.Leftover)
		if err != nil {
			return err
		}
		for _, name := range leftovers {
			if err := os.Remove(filepath.Join(f.Dir, name)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Close unlocks the folder.
func (f *Folder) Close() error { return f.lock.Unlock() }

// MayReplace says why a result with one of these headers may not be saved, so
// that a run can stop before it computes. A quick result never replaces a full
// one, a simulated one never replaces one from real data, and nothing replaces
// a newer version's file, unless f.Force is set. A damaged file may be replaced.
func (f *Folder) MayReplace(headers ...Header) error {
	if f.Force {
		return nil
	}
	const remedy = "choose another --out, or replace it with --force"
	for _, h := range headers {
		old, err := Read(pathOf(f.Dir, h))
		switch {
		case errors.Is(err, fs.ErrNotExist) || errors.Is(err, ErrDamaged):
		case errors.Is(err, ErrNewer):
			return fmt.Errorf("%w; %s", err, remedy)
		case err != nil:
			return err
		case h.Simulated && !old.Simulated:
			return fmt.Errorf("%s holds results from real data, and this run's are simulated; %s", old.Path, remedy)
		case h.Quick && !old.Quick:
			return fmt.Errorf("%s holds a full run, and this one is quick; %s", old.Path, remedy)
		}
	}
	return nil
}

// Save stores an experiment's parameters and data, if MayReplace allows. The
// experiment's name is lower-case letters; the domain's may have digits and hyphens too.
func Save[P, T any](f *Folder, h Header, params P, data T) error {
	if err := f.MayReplace(h); err != nil {
		return err
	}
	content, err := encode(h.stamped(), params, data)
	if err != nil {
		return fmt.Errorf("encoding %s: %w", h.Name(), err)
	}
	return atomicfile.WriteBytes(pathOf(f.Dir, h), content)
}

// RankingFile returns where a folder keeps a domain's named ranking, with slashes.
func RankingFile(domain, name string) string { return "rankings/" + domain + "-" + name + ".csv" }
