package main

import (
	"crypto/sha1"
	"crypto/sha256"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"pragrank/replaydata"
)

const tiny = " --width 8 --embedding 4 --epochs 1 "

// A standInMirror serves a small generated dataset, which is pinned in place of the real one while a test runs.
type standInMirror struct {
	address string
	files   string // the folder that it serves
	mu      sync.Mutex
	asked   []string
}

func newStandInMirror(t *testing.T) *standInMirror {
	m := &standInMirror{files: t.TempDir()}
	succeed(t, "algolisp generate --gzip --records 600 --out", m.files)
	mux := http.NewServeMux()
	for _, f := range []*replaydata.File{&replaydata.AlgoLispTrain, &replaydata.AlgoLispDev, &replaydata.AlgoLispTest} {
		pinned, file := *f, filepath.Join(m.files, path.Base(f.Path))
		t.Cleanup(func() { *f = pinned })
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		if f.Blob != "" {
			f.Blob = fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(content), content)))
		} else {
			f.Size, f.SHA256 = int64(len(content)), fmt.Sprintf("%x", sha256.Sum256(content))
		}
		mux.HandleFunc("/"+path.Join(f.Source.Owner, f.Source.Repository, f.Source.Commit, f.Path), func(w http.ResponseWriter, r *http.Request) {
			m.mu.Lock()
			defer m.mu.Unlock()
			m.asked = append(m.asked, strings.Split(path.Base(file), ".")[1])
			http.ServeFile(w, r, file)
		})
	}
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.address = server.URL
	return m
}

// served returns the splits that were asked for since the last call.
func (m *standInMirror) served() string {
	m.mu.Lock()
	defer m.mu.Unlock()
	asked := strings.Join(m.asked, " ")
	m.asked = nil
	return asked
}

func TestOnlyTrainingFetchesTheTrainSplit(t *testing.T) {
	withoutData(t)
	m, out := newStandInMirror(t), t.TempDir()
	for _, step := range [][2]string{
		{"eval --model embedded --limit 2", "dev test"},
		{"train --learn-from dev" + tiny, ""},
		{"train --force" + tiny, "train"},
		{"train --force" + tiny, ""},
	} {
		if succeed(t, "algolisp "+step[0], "--mirror", m.address, "--out", out); m.served() != step[1] {
			t.Errorf("%s did not download just %q", step[0], step[1])
		}
	}

	// A data folder is whole without train, and gets it only when that is asked for.
	data := t.TempDir()
	store := replaydata.Store{Dir: data, Mirror: m.address}
	if _, err := store.Fetch(t.Context(), replaydata.AlgoLispDev); err != nil {
		t.Fatal(err)
	}
	train := "algolisp train --force" + tiny + "--mirror " + m.address
	if o := succeed(t, train, "--out", out, "--data", data); !strings.Contains(o.stderr, "learning from the dev split") || m.served() != "dev" {
		t.Errorf("without train, it said %s", o.stderr)
	}
	if succeed(t, train, "--out", out, "--data", data, "--learn-from", "train"); store.Verify(replaydata.AlgoLispTrain) != nil {
		t.Error("--learn-from train did not fetch it")
	}

	withoutData(t)
	if err := os.Truncate(filepath.Join(m.files, "metaset3.train.jsonl.gz"), 100); err != nil {
		t.Fatal(err)
	}
	if o := reproduce(t, train, "--out", out); o.status != 2 || !strings.Contains(o.stderr, "git blob id") || !strings.Contains(o.stderr, "--learn-from dev") {
		t.Errorf("with a damaged train split: status %d, %s", o.status, o.stderr)
	}
}

func TestTalkKeepsWhatIsDoneAndRefusesWhatHasChanged(t *testing.T) {
	withoutData(t)
	m, out := newStandInMirror(t), t.TempDir()
	talk := "algolisp talk --limit 4 --repeats 2 --mirror " + m.address + " --out " + out + tiny
	first := succeed(t, talk)
	for _, want := range []string{"each model less Model_200-train", "Model_200-no-syntax-train", "covers other seeds"} {
		if !strings.Contains(strings.Join(strings.Fields(first.stdout), " "), want) {
			t.Errorf("talk did not print %q:\n%s", want, first.stdout)
		}
	}
	if again := succeed(t, talk); again.stdout != first.stdout || !strings.Contains(again.stderr, "0 of 10 models") || strings.Contains(again.stderr, "searching") {
		t.Errorf("the second run said\n%s%s", again.stderr, again.stdout)
	}
	if o := reproduce(t, strings.Replace(talk, "--epochs 1", "--epochs 2", 1)); o.status != 2 || !strings.Contains(o.stderr, "has other settings or data") {
		t.Errorf("with other settings: status %d, %s", o.status, o.stderr)
	}
}

func TestAModelIsNeverJudgedOnTheDevRecordsThatItLearned(t *testing.T) {
	out := t.TempDir()
	succeed(t, "algolisp generate --records 2000 --out", out)
	succeed(t, "algolisp train --learn-from dev"+tiny+"--out", out)
	succeed(t, "algolisp eval --beam 1 --split dev --out", out)
	metrics := metricsIn(t, out, "metrics.csv")
	_, onDev := metrics["algolisp/model-200/dev/top1-tests"]
	if _, onHeldOut := metrics["algolisp/model-200/held-out/top1-tests"]; onDev || !onHeldOut {
		t.Errorf("the metrics are %v", metrics)
	}

	// The embedded model learned from another dev split, so all of a user's own counts.
	mine := t.TempDir()
	const record = `{"text":["sum","a"],"short_tree":["reduce","a","0","+"],"args":{"a":"int[]"},"return_type":"int","tests":[{"input":{"a":[1,2]},"output":3}]}`
	if err := os.WriteFile(filepath.Join(mine, "metaset3.dev.jsonl"), []byte(record), 0o600); err != nil {
		t.Fatal(err)
	}
	if succeed(t, "algolisp eval --split dev --out", mine); metricsIn(t, mine, "metrics.csv")["algolisp/embedded/dev/top1-tests"] != 1 {
		t.Errorf("the metrics are %v", metricsIn(t, mine, "metrics.csv"))
	}
}
