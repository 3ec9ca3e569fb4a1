package model_test

import (
	"os"
	"path/filepath"
	"testing"

	"pragrank/algolisp/model"
	"pragrank/algolisp/model/modeltest"
)

// The fixtures were trained on modeltest.Corpus, and are never written again.

func TestVersion1ModelsOpen(t *testing.T) {
	c := modeltest.Corpus()
	for _, path := range []string{"testdata/v1.model", "testdata/v1-deep.model"} {
		m, err := model.Load(path)
		if err != nil {
			t.Fatal(err)
		}
		ids, err := m.Tokens.Encode(c.Programs[0])
		if err != nil {
			t.Fatal(err)
		}
		d := m.NewDecoder()
		next := d.Start(c.Texts[:1])
		for _, id := range append(ids, m.End()) {
			if next[0][id] < -0.1 {
				t.Errorf("%s gives token %d of %v the log-probability %v", path, id, c.Programs[0], next[0][id])
			}
			next = d.Extend([]int32{0}, []int32{int32(id)})
		}
	}
}

func TestVersion1CheckpointResumes(t *testing.T) {
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	steps := 0
	o := model.Options{Checkpoint: filepath.Join(dir, "v1.checkpoint"), Report: func(model.Progress) { steps++ }}
	m, err := model.Train(t.Context(), modeltest.Corpus(), modeltest.Corpus(), modeltest.Settings(), o)
	if err != nil {
		t.Fatal(err)
	}
	if last := m.History.Curve[len(m.History.Curve)-1]; steps != 3 || !(last.Dev < 0.01) {
		t.Errorf("%d steps ended at %+v, want 3 and a trained model", steps, last)
	}
}
