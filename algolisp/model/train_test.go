package model_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/algolisp/model"
	"pragrank/algolisp/model/modeltest"
)

func saved(t *testing.T, m *model.Model) []byte {
	t.Helper()
	path := filepath.Join(t.TempDir(), "model")
	err := m.Save(path)
	data, readErr := os.ReadFile(path)
	if err := errors.Join(err, readErr); err != nil {
		t.Fatal(err)
	}
	return data
}

func TestLearns(t *testing.T) {
	h := modeltest.Train(t, modeltest.Settings()).History
	if first, kept := h.Curve[0].Dev, h.Curve[h.Kept].Dev; !(first > 0.1 && kept < 0.01) {
		t.Errorf("the dev loss went from %v to %v", first, kept)
	}
}

func TestSameBytesForAnyWorkersAndInterruptions(t *testing.T) {
	c, s := modeltest.Corpus(), modeltest.Settings()
	s.Epochs, s.Batch = 20, 17 // two shards, and a last batch that leaves one empty
	want := saved(t, modeltest.Train(t, s))
	o := model.Options{Checkpoint: filepath.Join(t.TempDir(), "checkpoint")}
	for runs := 1; ; runs++ {
		ctx, cancel := context.WithCancel(t.Context())
		o.Workers, o.Report = runs, func(p model.Progress) {
			if p.Step%9 == 0 {
				cancel()
			}
		}
		m, err := model.Train(ctx, c, c, s, o)
		cancel()
		if errors.Is(err, context.Canceled) && runs < 5 {
			continue
		}
		if err != nil || runs != 5 || !bytes.Equal(saved(t, m), want) {
			t.Fatalf("run %d of 5 ended with error %v or another model", runs, err)
		}
		break
	}
	s.Seed++
	if _, err := model.Train(t.Context(), c, c, s, o); err == nil || !strings.Contains(err.Error(), "other settings") {
		t.Errorf("resuming with another seed: error %v", err)
	}
	s.Seed, c.Checksum = s.Seed-1, "changed"
	if _, err := model.Train(t.Context(), c, c, s, o); err == nil || !strings.Contains(err.Error(), "other data") {
		t.Errorf("resuming with other data: error %v", err)
	}
}

func TestParseRefusesBadFiles(t *testing.T) {
	s := modeltest.Settings()
	s.Epochs = 1
	good := string(saved(t, modeltest.Train(t, s)))
	if m, err := model.Parse([]byte(good)); err != nil || string(saved(t, m)) != good {
		t.Fatalf("a model did not survive its file: error %v", err)
	}
	for _, c := range [][2]string{
		{"", "not an AlgoLisp model"},
		{strings.Replace(good, "model 1", "checkpoint 1", 1), "not an AlgoLisp model"},
		{strings.Replace(good, "model 1", "model 2", 1), "version 2"},
		{strings.Replace(good, `"width":16`, `"width":18`, 1), "damaged"},
		{good[:len(good)/2], "cut short"},
		{good[:26], "cut short"},
	} {
		if _, err := model.Parse([]byte(c[0])); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("Parse(%.40q) gave error %v, want %q", c[0], err, c[1])
		}
	}
}
