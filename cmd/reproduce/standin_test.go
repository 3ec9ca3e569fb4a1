package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
)

func TestANamedDomainIsNeverReplaced(t *testing.T) {
	withoutData(t)
	for _, line := range []string{
		"replay --domain regex", "replay --domain animals --domain regex3500", "distill --domain regex",
		"synth 01 --domain regex3500", "study serve --domain regex3500 --address 127.0.0.1:0",
	} {
		o := reproduce(t, line, "--offline", "--out", t.TempDir())
		if o.status != 2 || o.stdout != "" || !strings.Contains(o.stderr, "--domain regex-grammar does not") {
			t.Errorf("%s: got %+v, want a refusal", line, o)
		}
	}
}

func TestStandInsAreForEverythingOrNothing(t *testing.T) {
	cached := []replaydata.File{replaydata.AnimalsLiteralLog, replaydata.AnimalsPragmaticLog, replaydata.AnimalsRanking}
	data := datatest.Store(t).Dir
	withoutData(t)
	cache, err := os.UserCacheDir()
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range cached {
		put(t, read(t, data, f.Name()), filepath.Join(cache, "pragrank"), f.Name())
	}
	for flags, people := range map[string]bool{"": false, "--domain animals": true} {
		out := t.TempDir()
		succeed(t, "replay --offline --listener L0 "+flags, "--out", out)
		if _, ok := metricsIn(t, out, "metrics.csv")["replay/animals/H0/L0/success"]; ok != people {
			t.Errorf("replay %s with only Animals in the cache: people replayed is %t", flags, ok)
		}
	}
}
