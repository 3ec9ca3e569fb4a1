package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
)

// wantData runs reproduce data, and checks its status and how many files are in a state.
func wantData(t *testing.T, status int, state string, files int, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	got := run(t.Context(), append(append([]string{"data"}, args...), "--format", "csv"), nil, &stdout, &stderr)
	if got != status || strings.Count(stdout.String(), ","+state+"\n") != files {
		t.Errorf("data %v: status %d, want %d with %d files %s:\n%s%s", args, got, status, files, state, &stdout, &stderr)
	}
}

func neededFiles() []replaydata.File {
	return slices.DeleteFunc(replaydata.Files(), func(f replaydata.File) bool { return f.Source.OnlyFor != "" })
}

// mirrorOf returns the address of a server that has just these files.
func mirrorOf(t *testing.T, files []replaydata.File) string {
	mux := http.NewServeMux()
	for _, f := range files {
		content := datatest.Read(t, f)
		mux.HandleFunc("/"+strings.Join([]string{f.Source.Owner, f.Source.Repository, f.Source.Commit, f.Path}, "/"),
			func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) })
	}
	mirror := httptest.NewServer(mux)
	t.Cleanup(mirror.Close)
	return mirror.URL
}

func TestDataWithoutAny(t *testing.T) {
	dir := t.TempDir()
	wantData(t, 1, "missing", len(neededFiles()), "verify", "--data", dir)
	wantData(t, 2, "fetched", 0, "fetch", "--data", dir, "--offline")
}

func TestDataFetchFillsAndMendsAFolder(t *testing.T) {
	mirror, dir, all := mirrorOf(t, neededFiles()), t.TempDir(), len(neededFiles())
	wantData(t, 0, "fetched", all, "fetch", "--data", dir, "--mirror", mirror)
	if err := os.Truncate(filepath.Join(dir, replaydata.RegexLog.Name()), 100); err != nil {
		t.Fatal(err)
	}
	wantData(t, 1, "altered", 1, "verify", "--data", dir)
	wantData(t, 0, "fetched", 1, "fetch", "--data", dir, "--mirror", mirror)
	wantData(t, 0, "ok", all, "verify", "--data", dir)

	// That folder is whole without the files of regex2024 and AlgoLisp, and can get them later.
	wantData(t, 0, absent, 4, "fetch", "--data", dir, "--offline")
	wantData(t, 0, "fetched", 4, "fetch", "--data", dir, "--mirror", mirrorOf(t, replaydata.Files()))
	if err := os.Truncate(filepath.Join(dir, replaydata.Regex2024Log.Name()), 100); err != nil {
		t.Fatal(err)
	}
	wantData(t, 1, "altered", 1, "verify", "--data", dir)
}
