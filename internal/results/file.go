package results

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

// Why a file cannot be read, for errors.Is.
var (
	ErrDamaged = errors.New("is damaged")
	ErrNewer   = errors.New("was written by a newer version of reproduce")
)

// A File is a result as it was stored.
type File[T any] struct {
	Header
	Data T `json:"data"`

	Path   string            `json:"-"`
	Digest [sha256.Size]byte `json:"-"` // of its bytes
}

// Stored is a File whose data is not yet decoded.
type Stored = File[json.RawMessage]

// Damaged returns the error for a file whose content makes no sense.
func (f File[T]) Damaged(cause error) error {
	return fmt.Errorf("%s %w (%w); run its experiment again, or remove the file", f.Path, ErrDamaged, cause)
}

func pathOf(dir string, h Header) string { return filepath.Join(dir, h.Name()+".json") }

// Load reads the result of an experiment on a domain. If there is none, the
// error is fs.ErrNotExist.
func Load[T any](dir, experiment, domain string) (File[T], error) {
	stored, err := Read(pathOf(dir, Header{Experiment: experiment, Domain: domain}))
	if err != nil {
		return File[T]{}, err
	}
	return Decode[T](stored)
}

// List returns the paths of the named experiments' results in dir, in order of
// name. Files with other names are the user's own.
func List(dir string, experiments ...string) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	name := regexp.MustCompile(`^([a-z]+)(-[a-z0-9-]+)?\.json$`)
	var paths []string
	for _, entry := range entries {
		if parts := name.FindStringSubmatch(entry.Name()); parts != nil && slices.Contains(experiments, parts[1]) {
			paths = append(paths, filepath.Join(dir, entry.Name()))
		}
	}
	return paths, nil
}

// Read reads a result file.
func Read(path string) (Stored, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return Stored{}, err
	}
	f := Stored{Path: path, Digest: sha256.Sum256(content)}
	err = json.Unmarshal(content, &f)
	switch {
	case f.Format > Format: // before err, as a newer file may well have other types
		return Stored{}, fmt.Errorf("%s %w: it has format %d, and this version reads up to %d", path, ErrNewer, f.Format, Format)
	case err != nil:
		return Stored{}, f.Damaged(err)
	case f.Format < 1 || f.Experiment == "" || !bytes.HasPrefix(f.Data, []byte("{")):
		return Stored{}, f.Damaged(errors.New("it lacks a format, an experiment or data"))
	case pathOf(filepath.Dir(path), f.Header) != filepath.Clean(path):
		return Stored{}, fmt.Errorf("%s holds the result %q; give it that name, or move it out of the folder", path, f.Name())
	}
	return f, nil
}

// Decode decodes a stored result's data.
func Decode[T any](stored Stored) (File[T], error) {
	f := File[T]{Header: stored.Header, Path: stored.Path, Digest: stored.Digest}
	if err := json.Unmarshal(stored.Data, &f.Data); err != nil {
		return File[T]{}, f.Damaged(err)
	}
	return f, nil
}

// encode indents the header, for people, and keeps the bulky data on one line.
func encode[P, T any](h Header, params P, data T) ([]byte, error) {
	var err error
	if h.Params, err = json.Marshal(params); err != nil {
		return nil, err
	}
	head, err := json.MarshalIndent(h, "", "  ")
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(data)
	if err != nil {
		return nil, err
	}
	return slices.Concat(bytes.TrimSuffix(head, []byte("\n}")), []byte(",\n  \"data\": "), body, []byte("\n}\n")), nil
}
