// Package derived keeps the files that are made from a folder's results up to date.
//
// A list in the folder records each file's checksum and what it was made from.
// So a costly file is made again only when that has changed, and a file that is
// no longer wanted is removed only if it is still the one that was made here.
package derived

import (
	"bytes"
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"pragrank/internal/atomicfile"
	"pragrank/internal/parallel"
)

// listName is the list's file. Losing it costs only a redrawing, so it needs no version.
const listName = ".derived"

// A File is one to be made.
type File struct {
	Path string // within the folder, with slashes
	// Key names all that the content depends on. With none, it is made every time.
	Key     string
	Content func() ([]byte, error)
}

type entry struct {
	SHA256 string `json:"sha256"`
	Key    string `json:"key,omitempty"`
}

// An Update brings one folder up to date. The caller holds the folder's lock.
type Update struct {
	dir string
	old map[string]entry

	mu   sync.Mutex
	made map[string]entry
}

// Begin starts an update of dir.
func Begin(dir string) *Update {
	u := &Update{dir: dir, made: map[string]entry{}}
	if list, err := os.ReadFile(u.path(listName)); err != nil || json.Unmarshal(list, &u.old) != nil {
		u.old = nil
	}
	return u
}

func (u *Update) path(name string) string { return filepath.Join(u.dir, filepath.FromSlash(name)) }

func checksum(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// Make writes those of the files that are not already as they should be.
func (u *Update) Make(ctx context.Context, workers int, files ...File) error {
	return parallel.For(ctx, workers, len(files), func(i int) error {
		e, err := u.refresh(files[i])
		if err == nil {
			u.mu.Lock()
			defer u.mu.Unlock()
			u.made[files[i].Path] = e
		}
		return err
	})
}

func (u *Update) refresh(f File) (entry, error) {
	present, err := os.ReadFile(u.path(f.Path))
	exists := err == nil
	if e := (entry{checksum(present), f.Key}); exists && f.Key != "" && u.old[f.Path] == e {
		return e, nil
	}
	content, err := f.Content()
	if err != nil {
		return entry{}, fmt.Errorf("making %s: %w", f.Path, err)
	}
	if !exists || !bytes.Equal(present, content) {
		err = atomicfile.WriteBytes(u.path(f.Path), content)
	}
	return entry{checksum(content), f.Key}, err
}

// Read returns a file that Make was given.
func (u *Update) Read(name string) ([]byte, error) { return os.ReadFile(u.path(name)) }

// Finish records what was made, and returns failure, the error of making it,
// with any of its own. Without a failure it removes the stale files.
func (u *Update) Finish(failure error) error {
	var errs []error
	for name, e := range u.old {
		if _, wanted := u.made[name]; wanted || !filepath.IsLocal(name) {
			continue
		}
		if failure != nil {
			u.made[name] = e
		} else if content, err := u.Read(name); err == nil && checksum(content) == e.SHA256 {
			errs = append(errs, os.Remove(u.path(name)))
		}
	}
	list, err := json.Marshal(u.made)
	if err == nil {
		err = atomicfile.WriteBytes(u.path(listName), list)
	}
	if failure != nil {
		return failure // a full disk need not be reported twice
	}
	return errors.Join(append(errs, err)...)
}
