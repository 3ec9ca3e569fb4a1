package main

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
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

func TestDataWithoutAny(t *testing.T) {
	dir := t.TempDir()
	wantData(t, 1, "missing", len(replaydata.Files()), "verify", "--data", dir)
	wantData(t, 2, "fetched", 0, "fetch", "--data", dir, "--offline")
}

func TestDataFetchFillsAndMendsAFolder(t *testing.T) {
	files := http.NewServeMux()
	for _, f := range replaydata.Files() {
		content := datatest.Read(t, f)
		files.HandleFunc("/"+strings.Join([]string{f.Source.Owner, f.Source.Repository, f.Source.Commit, f.Path}, "/"),
			func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) })
	}
	mirror := httptest.NewServer(files)
	defer mirror.Close()
	dir, all := t.TempDir(), len(replaydata.Files())
	wantData(t, 0, "fetched", all, "fetch", "--data", dir, "--mirror", mirror.URL)
	if err := os.Truncate(filepath.Join(dir, replaydata.RegexLog.Name()), 100); err != nil {
		t.Fatal(err)
	}
	wantData(t, 1, "altered", 1, "verify", "--data", dir)
	wantData(t, 0, "fetched", 1, "fetch", "--data", dir, "--mirror", mirror.URL)
	wantData(t, 0, "ok", all, "verify", "--data", dir)
}
