//go:build linux || darwin

package atomicfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func must(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

func modeOf(t *testing.T, path string) fs.FileMode {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	return info.Mode()
}

func TestNewFilesHonourTheUmask(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0))
	for _, umask := range []fs.FileMode{0o002, 0o022, 0o077} {
		syscall.Umask(int(umask))
		must(t, WriteBytes("new/file", nil))
		if file, dir := modeOf(t, "new/file"), modeOf(t, "new").Perm(); file != 0o666&^umask || dir != 0o777&^umask {
			t.Errorf("umask %03o gave the file %v and the folder %v", umask, file, dir)
		}
		must(t, os.RemoveAll("new"))
	}
}

func TestExistingFileKeepsItsPermissions(t *testing.T) {
	t.Chdir(t.TempDir())
	defer syscall.Umask(syscall.Umask(0o022))
	for _, want := range []fs.FileMode{0o600, 0o666, 0o755, 0o444} {
		must(t, WriteBytes("file", nil), os.Chmod("file", want), WriteBytes("file", []byte("new")))
		if got := modeOf(t, "file"); got != want {
			t.Errorf("got the mode %v, want %v", got, want)
		}
	}
}

func TestLinksAreFollowed(t *testing.T) {
	dir := t.TempDir()
	t.Chdir(dir)
	must(t, os.MkdirAll("a/b", 0o777), os.WriteFile("a/old", nil, 0o600), os.Symlink("a/b", "folder"))
	for _, c := range []struct{ link, to, file string }{
		{"relative", "a/old", "a/old"},
		{"chain", "relative", "a/old"},
		{"a/absolute", filepath.Join(dir, "a/old"), "a/old"},
		{"a/dangling", "new/file", "a/new/file"},
		{"folder/up", "../sibling", "a/sibling"},
	} {
		must(t, os.Symlink(c.to, c.link), WriteBytes(c.link, []byte(c.link)))
		if got, err := os.ReadFile(c.file); string(got) != c.link || modeOf(t, c.link).Type() != fs.ModeSymlink {
			t.Errorf("%s is now %v, and %s holds %q (%v)", c.link, modeOf(t, c.link), c.file, got, err)
		}
	}
	if got := modeOf(t, "a/old"); got != 0o600 {
		t.Errorf("the target's mode is %v, want it kept", got)
	}
}

func TestOnlyRegularFilesAreReplaced(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Mkdir("folder", 0o777), syscall.Mkfifo("pipe", 0o666))
	must(t, os.Symlink("pipe", "link"), os.Symlink("loop", "loop"))
	for path, want := range map[string]error{
		"folder": errNotRegular, "pipe": errNotRegular, "link": errNotRegular, "new/": errNotRegular,
		"loop": syscall.ELOOP,
	} {
		if err := WriteBytes(path, nil); !errors.Is(err, want) {
			t.Errorf("%s: got the error %v, want %v", path, err, want)
		}
	}
	if files, _ := os.ReadDir("."); len(files) != 4 || modeOf(t, "pipe").Type() != fs.ModeNamedPipe {
		t.Errorf("the folder now holds %v", files)
	}
}
