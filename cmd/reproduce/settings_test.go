package main

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/replaydata/datatest"
)

// The values come from a separate implementation in NumPy.
func TestASweepAndTheControlMeetKnownValues(t *testing.T) {
	out := t.TempDir()
	succeed(t, "replay --domain animals --domain regex3500 --protocol standard --listener L1:alpha=0.5,2 --listener narrowest --data",
		datatest.Store(t).Dir, "--out", out)
	got := metricsIn(t, out, "metrics.csv")
	for name, want := range map[string]float64{
		"animals/H1/L1:alpha=0.5": 0.905498, "animals/H1/L1:alpha=2": 0.816151, "animals/H1/narrowest": 0.167636,
		"regex3500/H1/L1:alpha=0.5": 0.616667, "regex3500/H0/narrowest": 0.683333, "regex3500/H1/narrowest": 0.630556,
	} {
		if value := got["replay/"+name+"/success"]; math.Abs(value-want) > 1e-6 {
			t.Errorf("%s has %v, want %v", name, value, want)
		}
	}
	if _, err := os.Stat(filepath.Join(out, "figures", "sweep-animals-L1-alpha.pdf")); err != nil {
		t.Error(err)
	}
}

func TestASettingInANameIsTheFlagOfDistill(t *testing.T) {
	out, swept, rankings := t.TempDir(), t.TempDir(), map[string]string{}
	succeed(t, "distill --lexicon ../../examples/lexicon.csv --method anneal --length 1 --out", out)
	succeed(t, "replay --lexicon ../../examples/lexicon.csv --listener anneal:length=1,4 --out", swept)
	for name, dir := range map[string]string{"anneal": out, "anneal_length=1": swept, "anneal_length=4": swept} {
		content, err := os.ReadFile(filepath.Join(dir, "rankings", "custom-"+name+".csv"))
		if rankings[name] = string(content); err != nil {
			t.Fatal(err)
		}
	}
	if rankings["anneal"] != rankings["anneal_length=1"] || rankings["anneal"] == rankings["anneal_length=4"] {
		t.Errorf("the rankings are %q", rankings)
	}
}

func TestBadSettingsNameTheirCause(t *testing.T) {
	for line, want := range map[string]string{
		"replay --listener L1:alpha=-1":        "alpha must be from 0",
		"replay --listener L1:beta=1":          "which are alpha",
		"replay --listener L0:alpha=1":         "has no settings",
		"replay --listener anneal:length=1.5":  "whole number",
		"replay --listener anneal:window=1":    "a million times window",
		"replay --listener L2:alpha=1":         "must be one of",
		"distill --method L1:alpha=1":          "must be one of",
		"synth --listener averaged:alpha=33 0": "from 0 to 32",
		"theorem --seed 1 --seed=2":            "--seed is given twice",
		"report --out=":                        "--out is empty",
	} {
		if got := reproduce(t, line); got.status != 2 || !strings.Contains(got.stderr, want) {
			t.Errorf("%s: want %q, got %+v", line, want, got)
		}
	}
}
