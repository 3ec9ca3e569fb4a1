// Package datatest gives tests the public data, or skips them without it. It
// never downloads.
package datatest

import (
	"errors"
	"io/fs"
	"os"
	"testing"

	"pragrank/replaydata"
)

// Store returns the store of the folder that REPRODUCE_DATA names, which should
// be an absolute path since each package's tests run in their own folder.
func Store(t testing.TB) replaydata.Store {
	t.Helper()
	dir := os.Getenv("REPRODUCE_DATA")
	if dir == "" {
		t.Skip("needs the public data: run `reproduce data fetch` and set REPRODUCE_DATA to its folder")
	}
	return replaydata.Store{Dir: dir, Offline: true}
}

// Load returns the dataset of animals, regex or regex3500.
func Load(t testing.TB, domain string) *replaydata.Dataset {
	t.Helper()
	set, err := replaydata.Load(t.Context(), Store(t), domain)
	if err != nil {
		t.Fatal(err)
	}
	return set
}

// Read returns the content of a pinned file. It skips the test for one that the folder need not have, and lacks.
func Read(t testing.TB, f replaydata.File) []byte {
	t.Helper()
	data, err := Store(t).Read(t.Context(), f)
	if f.Source.OnlyFor != "" && errors.Is(err, fs.ErrNotExist) {
		t.Skip(err)
	}
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Path is Read for a file that is to be streamed: it returns where the file is.
func Path(t testing.TB, f replaydata.File) string {
	t.Helper()
	Read(t, f)
	path, err := Store(t).Path(f)
	if err != nil {
		t.Fatal(err)
	}
	return path
}
