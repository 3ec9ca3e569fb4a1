package owned

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyOwnFilesAreReplacedOrRemoved(t *testing.T) {
	dir := t.TempDir()
	path := func(name string) string { return filepath.Join(dir, name) }
	update := func(content string, names []string, inputs ...string) error {
		var files []File
		for _, name := range names {
			files = append(files, File{Path: name, Content: []byte(content)})
		}
		l := Open(dir, ".list", inputs...)
		if err := l.Write(files...); err != nil {
			return err
		}
		return l.RemoveOthers(files)
	}
	edit := func(name, content string) {
		if err := os.WriteFile(path(name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(step string, err error, refused bool, want map[string]string) {
		t.Helper()
		if (err != nil) != refused {
			t.Errorf("%s: got the error %v", step, err)
		}
		for name, content := range want {
			if got, _ := os.ReadFile(path(name)); string(got) != content {
				t.Errorf("%s: %s holds %q, want %q", step, name, got, content)
			}
		}
	}
	abc := []string{"a", "b", "c"}
	edit("a", "1")
	expect("a file that is already right", update("1", abc), false, map[string]string{"c": "1"})
	expect("a change", update("2", abc), false, map[string]string{"a": "2"})
	expect("an input that stays the same", update("2", abc, path("b")), false, nil)
	if err := update("3", abc, path("b")); !errors.Is(err, ErrInput) {
		t.Errorf("replacing an input gave %v", err)
	}
	edit("c", "mine")
	expect("an edited file", update("3", abc), true, map[string]string{"a": "2", "c": "mine"})
	expect("stale files", update("3", nil, path("b")), false, map[string]string{"a": "", "b": "2", "c": "mine"})
	expect("the former input", update("3", nil), false, map[string]string{"b": ""})

	// A run is killed after it has written a file, and before it has said so in the list.
	expect("before", update("4", []string{"a"}), false, nil)
	l := Open(dir, ".list")
	planned, _ := l.plan([]File{{Path: "a", Content: []byte("5")}})
	l.entries = planned
	expect("noting what is to come", l.save(), false, nil)
	edit("a", "5")
	expect("after a run that was killed", update("6", []string{"a"}), false, map[string]string{"a": "6"})
}
