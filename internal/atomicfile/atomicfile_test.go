package atomicfile

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestFailedWriteKeepsTheOldFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	if err := WriteBytes(path, []byte("old")); err != nil {
		t.Fatal(err)
	}
	failure := errors.New("disk full")
	err := Write(path, func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return failure
	})
	got, _ := os.ReadFile(path)
	files, _ := os.ReadDir(filepath.Dir(path))
	if !errors.Is(err, failure) || string(got) != "old" || len(files) != 1 {
		t.Errorf("got error %v, %d bytes and %d files; want the failure and only the old file", err, len(got), len(files))
	}
}

func TestIsLeftover(t *testing.T) {
	for name, want := range map[string]bool{
		".123.partial": true, ".notes.partial": false, "..partial": false, ".1a.partial": false,
		"1.partial": false, "a.1.partial": false, ".1.partial.txt": false, ".1.partial\n": false,
	} {
		if got := IsLeftover(name); got != want {
			t.Errorf("IsLeftover(%q) = %t, want %t", name, got, want)
		}
	}
	dir := t.TempDir()
	err := Write(filepath.Join(dir, "file"), func(io.Writer) error {
		files, err := os.ReadDir(dir)
		if len(files) != 1 || !IsLeftover(files[0].Name()) {
			t.Errorf("while writing, the folder holds %v, want one temporary file", files)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}
