// Package owned writes files without harming a user's: it replaces and removes
// only files that this program wrote, and never one that the run has read.
//
// A file is known as the program's own by its content, or by a hidden list in
// its folder, which has the checksum of each file as it was written:
//
//	{"metrics.csv": {"sha256": "9f2c..."}, "tables/success.csv": {"sha256": "41d0..."}}
package owned

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"pragrank/internal/atomicfile"
)

// ErrInput marks the refusal to replace a file that the run has read.
var ErrInput = errors.New("is an input of this run, which would replace it")

// InTheWay returns the refusal to replace files that are not the program's own.
func InTheWay(paths ...string) error {
	const listed = 5
	names := strings.Join(paths[:min(len(paths), listed)], ", ")
	if len(paths) > listed {
		names += fmt.Sprintf(" and %d more", len(paths)-listed)
	}
	return fmt.Errorf("not replacing %s, which this program did not write, or which changed since; move that away, or write elsewhere", names)
}

// Same reports whether two paths lead to one file.
func Same(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// MayReplace returns a refusal unless path is absent, empty, or ours by its content.
func MayReplace(path string, ours func(content []byte) bool) error {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return InTheWay(path)
	}
	content, err := os.ReadFile(path)
	if err == nil && len(content) > 0 && !ours(content) {
		return InTheWay(path)
	}
	return err
}

// A File is one to be written.
type File struct {
	Path    string // within the folder, with slashes
	Content []byte
	// Ours, if set, recognises an earlier file of this name that no list has.
	Ours func(content []byte) bool
}

// A List is the files that the program wrote in one folder.
type List struct {
	dir, name string
	entries   map[string]entry
	inputs    []string
}

type entry struct {
	SHA256 string `json:"sha256"`
	// Next is the checksum of what is being written, so that a killed run disowns neither.
	Next string `json:"next,omitempty"`
}

// Open reads the named list in dir. The inputs are the paths that the run reads.
func Open(dir, name string, inputs ...string) *List {
	l := &List{dir: dir, name: name, inputs: inputs}
	if content, err := os.ReadFile(l.path(name)); err != nil || json.Unmarshal(content, &l.entries) != nil || l.entries == nil {
		l.entries = map[string]entry{} // then no file is taken for ours
	}
	return l
}

func (l *List) path(name string) string { return filepath.Join(l.dir, filepath.FromSlash(name)) }

func (l *List) isInput(name string) bool {
	return slices.ContainsFunc(l.inputs, func(input string) bool { return Same(input, l.path(name)) })
}

// HasInput reports whether the run reads a listed file.
func (l *List) HasInput() bool {
	return slices.ContainsFunc(slices.Collect(maps.Keys(l.entries)), l.isInput)
}

// checksum returns that of a file, or "" if there is none to read.
func (l *List) checksum(name string) string {
	f, err := os.Open(l.path(name))
	if err != nil {
		return ""
	}
	defer f.Close()
	h := sha256.New()
	if _, err := io.Copy(h, f); err != nil {
		return ""
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

func (l *List) wrote(name, sum string) bool {
	return sum != "" && (sum == l.entries[name].SHA256 || sum == l.entries[name].Next)
}

// Check returns a refusal if writing the files would harm an input or a user's file.
func (l *List) Check(files ...File) error {
	_, err := l.plan(files)
	return err
}

// plan returns each file's checksum now and once written.
func (l *List) plan(files []File) (map[string]entry, error) {
	planned := map[string]entry{}
	var foreign []string
	for _, f := range files {
		e := entry{l.checksum(f.Path), fmt.Sprintf("%x", sha256.Sum256(f.Content))}
		planned[f.Path] = e
		_, listed := l.entries[f.Path]
		recognised := func(content []byte) bool { return !listed && f.Ours != nil && f.Ours(content) }
		switch {
		case e.SHA256 == e.Next:
		case l.isInput(f.Path):
			return nil, fmt.Errorf("%s %w; copy it elsewhere, and give the copy", l.path(f.Path), ErrInput)
		case !l.wrote(f.Path, e.SHA256) && MayReplace(l.path(f.Path), recognised) != nil:
			foreign = append(foreign, l.path(f.Path))
		}
	}
	if len(foreign) > 0 {
		return nil, InTheWay(foreign...)
	}
	return planned, nil
}

// Write writes the files that differ from what is there, or after a refusal none.
func (l *List) Write(files ...File) error {
	planned, err := l.plan(files)
	if err != nil {
		return err
	}
	maps.Copy(l.entries, planned)
	if err := l.save(); err != nil {
		return err
	}
	for _, f := range files {
		e := planned[f.Path]
		if e.SHA256 != e.Next {
			if err := atomicfile.WriteBytes(l.path(f.Path), f.Content); err != nil {
				return err
			}
		}
		l.entries[f.Path] = entry{SHA256: e.Next}
	}
	return l.save()
}

// Stream is Write for a file too large for memory, which write puts at the path that it is given.
func (l *List) Stream(name string, write func(path string) error) error {
	if err := l.Check(File{Path: name}); err != nil {
		return err
	}
	if err := write(l.path(name)); err != nil {
		return err
	}
	l.entries[name] = entry{SHA256: l.checksum(name)}
	return l.save()
}

// RemoveOthers removes the listed files that are not among these. One that was
// changed is now the user's, and an input stays until a later run.
func (l *List) RemoveOthers(files []File) error {
	for name := range l.entries {
		if slices.ContainsFunc(files, func(f File) bool { return f.Path == name }) || l.isInput(name) {
			continue
		}
		if filepath.IsLocal(name) && l.wrote(name, l.checksum(name)) {
			if err := os.Remove(l.path(name)); err != nil {
				return err
			}
		}
		delete(l.entries, name)
	}
	return l.save()
}

func (l *List) save() error {
	content, err := json.Marshal(l.entries)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(l.path(l.name), content)
}
