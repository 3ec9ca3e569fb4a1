// Package atomicfile replaces files so that a reader, a crash or a full disk
// never finds one half written.
package atomicfile

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
)

// Write replaces the file at path with what write produces, making its folder
// if need be. After an error the old file is as it was.
//
// A new file or folder gets the permissions that the umask allows, and an
// existing file keeps its own. If path is a symbolic link, its target is
// replaced or made. Anything but a regular file is refused.
func Write(path string, write func(io.Writer) error) error {
	if err := replace(path, write); err != nil {
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

// WriteBytes replaces the file at path with data.
func WriteBytes(path string, data []byte) error {
	return Write(path, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

var leftover = regexp.MustCompile(`^\.[0-9]+\.partial$`)

// IsLeftover reports whether name, which has no folder, is that of a temporary
// file: one that a killed process leaves beside the file it was replacing.
func IsLeftover(name string) bool { return leftover.MatchString(name) }

var errNotRegular = errors.New("it is not a regular file")

func replace(path string, write func(io.Writer) error) error {
	old, err := os.Stat(path)
	exists, perm := err == nil, fs.FileMode(0o666)
	switch {
	case exists && !old.Mode().IsRegular():
		return errNotRegular
	case exists:
		perm = old.Mode().Perm()
	case !errors.Is(err, fs.ErrNotExist):
		return err
	}
	if path, err = followLinks(path); err != nil {
		return err
	}
	dir, name := filepath.Split(path)
	if name == "" {
		return errNotRegular
	}
	if err := os.MkdirAll(cmp.Or(dir, "."), 0o777); err != nil {
		return err
	}
	// os.CreateTemp would give the mode 0600, whatever the umask.
	f, err := os.OpenFile(fmt.Sprintf("%s.%d.partial", dir, rand.Uint64()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, perm)
	if err != nil {
		return err
	}
	defer func() { _ = os.Remove(f.Name()) }() // already gone after a rename
	buffered := bufio.NewWriterSize(f, 64<<10)
	if err = write(buffered); err == nil && exists {
		err = f.Chmod(perm) // the umask may have cleared some bits
	}
	if err == nil {
		err = errors.Join(buffered.Flush(), f.Sync())
	}
	if err := errors.Join(err, f.Close()); err != nil {
		return err
	}
	return os.Rename(f.Name(), path)
}

// followLinks returns the file that path leads to, which need not exist. It
// cleans no path, since ".." after a linked folder does not undo that folder.
func followLinks(path string) (string, error) {
	const maxLinks = 255
	for range maxLinks {
		target, err := os.Readlink(path)
		if err != nil {
			return path, nil //nolint:nilerr // path is no link, and any other fault shows when it is written
		}
		if dir, _ := filepath.Split(path); !filepath.IsAbs(target) {
			target = dir + target
		}
		path = target
	}
	return "", errors.New("too many symbolic links")
}
