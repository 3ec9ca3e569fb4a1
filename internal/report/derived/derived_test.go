package derived

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestUpdate(t *testing.T) {
	dir, made := t.TempDir(), 0
	file := func(path, key string) File {
		return File{path, key, func() ([]byte, error) { made++; return []byte(key), nil }}
	}
	update := func(files ...File) error {
		u := Begin(dir)
		made = 0
		return u.Finish(u.Make(t.Context(), 1, files...))
	}
	expect := func(step string, err error, wantMade int, want map[string]string) {
		t.Helper()
		if err != nil || made != wantMade {
			t.Errorf("%s: made %d files, with error %v; want %d", step, made, err, wantMade)
		}
		for name, content := range want {
			if got, _ := os.ReadFile(filepath.Join(dir, name)); string(got) != content {
				t.Errorf("%s: %s holds %q, want %q", step, name, got, content)
			}
		}
	}
	edit := func(name string) {
		if err := os.WriteFile(filepath.Join(dir, name), []byte("mine"), 0o644); err != nil {
			t.Fatal(err)
		}
	}

	expect("first", update(file("f/a", "1"), file("f/b", "1"), file("f/c", "1")), 3, map[string]string{"f/a": "1"})
	edit("f/a")
	expect("one spoilt, one changed", update(file("f/a", "1"), file("f/b", "2"), file("f/c", "1")), 2, map[string]string{"f/a": "1", "f/b": "2"})

	failing := File{"f/a", "3", func() ([]byte, error) { return nil, errors.ErrUnsupported }}
	if err := update(failing); !errors.Is(err, errors.ErrUnsupported) {
		t.Errorf("a failing file gave %v", err)
	}
	expect("after a failure", nil, 0, map[string]string{"f/a": "1", "f/b": "2"})

	edit("f/c")
	edit("f/own")
	expect("stale", update(file("f/a", "1")), 0, map[string]string{"f/a": "1", "f/b": "", "f/c": "mine", "f/own": "mine"})
}
