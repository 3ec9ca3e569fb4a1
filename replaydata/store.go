package replaydata

import (
	"cmp"
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"pragrank/internal/atomicfile"
	"pragrank/internal/fetch"
)

var (
	// ErrUnavailable means no data and no network: a file is not in the cache
	// and could not be downloaded. No other error is a reason to do without it.
	ErrUnavailable = errors.New("the public data is not available")
	// ErrAltered means that a file, stored or downloaded, is not the pinned one.
	ErrAltered = errors.New("truncated or altered")
)

// A Store gives out pinned files, and only after checking them. The zero Store
// keeps them in the user's cache folder and downloads them on first use.
type Store struct {
	// Dir, if not empty, is a folder laid out as REPOSITORY/PATH. It must hold
	// every file that is read, and only Fetch writes to it.
	Dir string
	// Offline forbids downloads.
	Offline bool
	// Mirror, if not empty, replaces https://raw.githubusercontent.com before
	// OWNER/REPOSITORY/COMMIT/PATH.
	Mirror string
	// Say, if set, is told when a download is tried again.
	Say func(string)
}

// Folder returns Dir, or else the cache folder.
func (s Store) Folder() (string, error) {
	if s.Dir != "" {
		return s.Dir, nil
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return "", fmt.Errorf("there is no cache folder (%w): name a folder with --data", err)
	}
	return filepath.Join(cache, "pragrank"), nil
}

// Path returns where a file is kept, whether or not it is there.
func (s Store) Path(f File) (string, error) {
	folder, err := s.Folder()
	return filepath.Join(folder, filepath.FromSlash(f.Name())), err
}

// Read returns a file's content. Without a Dir it downloads a file that is
// missing from the cache or damaged there.
func (s Store) Read(ctx context.Context, f File) ([]byte, error) {
	data, stored := s.stored(f)
	if stored == nil {
		return data, nil
	}
	if s.Dir != "" {
		return nil, fmt.Errorf("%w; `reproduce data fetch --data %s` downloads it", stored, s.Dir)
	}
	data, err := s.download(ctx, f)
	switch {
	case err == nil:
		_ = s.keep(f, data) // a cache that cannot be written only costs another download
		return data, nil
	case ctx.Err() != nil, errors.Is(err, ErrAltered), errors.Is(err, fetch.ErrLogInPage), errors.Is(err, errMirror):
		return nil, err
	case errors.Is(stored, ErrAltered):
		return nil, fmt.Errorf("%w, and %w; delete it, or run `reproduce data fetch` when online", stored, err)
	default:
		return nil, fmt.Errorf("%w: %w", ErrUnavailable, err)
	}
}

// Locate is Read for a file that is to be streamed: it returns where the checked file is.
func (s Store) Locate(ctx context.Context, f File) (string, error) {
	data, err := s.Read(ctx, f)
	if err == nil && s.Verify(f) != nil {
		err = s.keep(f, data) // to learn why the cache did not take it
	}
	path, pathErr := s.Path(f)
	return path, cmp.Or(err, pathErr)
}

// Verify checks the stored copy of a file. The error is fs.ErrNotExist if there
// is none, and ErrAltered if it is not the pinned file.
func (s Store) Verify(f File) error {
	_, err := s.stored(f)
	return err
}

// Fetch downloads a file into the folder, unless a sound copy is there.
func (s Store) Fetch(ctx context.Context, f File) (downloaded bool, err error) {
	if _, err := s.Folder(); err != nil || s.Verify(f) == nil {
		return false, err
	}
	data, err := s.download(ctx, f)
	if err != nil {
		return false, err
	}
	return true, s.keep(f, data)
}

func (s Store) stored(f File) ([]byte, error) {
	path, err := s.Path(f)
	if err != nil {
		return nil, err
	}
	return f.readAt(path)
}

// IsAt reports whether path has a copy of the file.
func (f File) IsAt(path string) bool {
	_, err := f.readAt(path)
	return err == nil
}

func (f File) readAt(path string) ([]byte, error) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s: %w", path, fs.ErrNotExist)
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, f.Size+1))
	if err != nil {
		return nil, err
	}
	return data, f.check(path, data)
}

func (s Store) keep(f File, data []byte) error {
	path, err := s.Path(f)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(path, data)
}

// check returns ErrAltered unless data is the pinned file.
func (f File) check(origin string, data []byte) error {
	kind, got, want := "SHA-256 checksum", fmt.Sprintf("%x", sha256.Sum256(data)), f.SHA256
	if f.Blob != "" {
		kind, got, want = "git blob id", fmt.Sprintf("%x", sha1.Sum(append(fmt.Appendf(nil, "blob %d\x00", len(data)), data...))), f.Blob
	}
	if got != want {
		return fmt.Errorf("%s is %w (its %s is not the pinned one)", origin, ErrAltered, kind)
	}
	return nil
}
