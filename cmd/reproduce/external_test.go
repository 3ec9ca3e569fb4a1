//go:build unix

package main

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/seed"
	"pragrank/replaydata/datatest"
)

const numberFiles = "--lexicon ../../examples/lexicon.csv --log ../../examples/log.csv "

// always returns a listener that gives one answer to every prompt.
func always(top string) string { return `mine=while read -r p; do echo '{"top": ` + top + `}'; done` }

// scoresOf returns a listener's metrics on people's logs, by the rest of their names.
func scoresOf(t *testing.T, out, prefix, listener string) map[string]float64 {
	t.Helper()
	scores := map[string]float64{}
	for name, value := range metricsIn(t, out, "metrics.csv") {
		log, metric, hers := strings.Cut(name, "/"+listener+"/")
		log, ok := strings.CutPrefix(log, prefix)
		if ok && hers && metric != "outside" && !strings.HasPrefix(log, "/S") {
			scores[log+"/"+metric] = value
		}
	}
	if len(scores) == 0 {
		t.Fatalf("%s has no metric of %s under %s", out, listener, prefix)
	}
	return scores
}

func TestThePythonListenerEqualsTheBuiltInOneAlsoThroughAnExport(t *testing.T) {
	const e = "../../examples/"
	for name, flags := range map[string]string{
		"numbers":  numberFiles,
		"patterns": "--patterns " + e + "patterns.txt --strings " + e + "strings.txt --log " + e + "patterns-log.csv ",
		"regex":    "--domain regex ",
	} {
		t.Run(name, func(t *testing.T) {
			out, again, domain := t.TempDir(), t.TempDir(), "custom"
			if name == "regex" {
				flags, domain = flags+"--data "+datatest.Store(t).Dir+" ", name
			}
			flags += "--offline --out " + out
			said := succeed(t, "export "+flags).stderr
			listener := "mine=python3 " + e + "listener.py " + filepath.Join(out, "export", domain, "lexicon.csv")
			succeed(t, "replay --listener L1 --listener narrowest "+flags, "--external", listener)
			if !maps.Equal(scoresOf(t, out, "replay/"+domain, "mine"), scoresOf(t, out, "replay/"+domain, "narrowest")) {
				t.Error("listener.py differs from narrowest")
			}
			_, replay, _ := strings.Cut(said, "reproduce replay")
			saved := filepath.Join(out, "answers", domain+"-mine-1.jsonl")
			succeed(t, "replay --offline --listener L1 "+replay, "--out", again, "--predictions", "mine="+saved)
			for _, listener := range []string{"L1", "mine"} {
				want := scoresOf(t, out, "replay/"+domain, listener)
				if !maps.Equal(want, scoresOf(t, again, "replay/custom", listener)) {
					t.Errorf("the export gives %s other numbers", listener)
				}
			}
		})
	}
}

func TestARerunShowsOnlyTheNewAnswers(t *testing.T) {
	out := t.TempDir()
	replay := "replay --offline --listener mine " + numberFiles + "--out " + out
	succeed(t, replay+" --external", always(`["even"]`))
	if _, ok := metricsIn(t, out, "metrics.csv")["replay/custom/careful/mine/success"]; !ok {
		t.Fatal("the listener was not replayed")
	}
	first := filepath.Join(out, "answers", "custom-mine-1.jsonl")
	succeed(t, "replay --offline --lexicon ../../examples/lexicon.csv --listener mine --simulated --out "+out,
		"--external", always(`["odd"]`))
	printed := succeed(t, replay+" --external", always(`["even", "eleven"]`)).stdout
	got := metricsIn(t, out, "metrics.csv")
	_, stale := got["replay/custom/S0/mine/success"]
	if success := got["replay/custom/careful/mine/success"]; stale || fmt.Sprintf("%.4f", 7*success) != "0.5000" ||
		got["replay/custom/careful/mine/outside"] != 14 {
		t.Errorf("got %v", got)
	}
	const note = "14 of 14 answers of mine have a program outside"
	for _, text := range []string{printed, succeed(t, "report --out "+out).stdout} {
		if !strings.Contains(strings.Join(strings.Fields(text), " "), note) {
			t.Errorf("want %q in %s", note, text)
		}
	}

	succeed(t, replay, "--predictions", "mine="+first)
	metrics, err := os.ReadFile(filepath.Join(out, "metrics.csv"))
	if err != nil || strings.Contains(string(metrics), "seconds") ||
		!strings.Contains(string(metrics), "careful/mine/outside,0") {
		t.Errorf("predictions have a time, or old numbers: %v\n%s", err, metrics)
	}
	if saved, _ := os.ReadDir(filepath.Dir(first)); len(saved) != 3 {
		t.Errorf("three commands left the answers %v", saved)
	}
}

func TestACrashedListenerResumes(t *testing.T) {
	out := t.TempDir()
	replay := "replay --offline --listener mine " + numberFiles + "--out " + out
	twice := `mine=for i in 1 2; do read -r p; echo '{"top": ["even"]}'; done; echo no credit >&2`
	crash := reproduce(t, replay+" --external", twice)
	resume := regexp.MustCompile(`--predictions \S+`).FindString(crash.stderr)
	if crash.status != 2 || resume == "" || !strings.Contains(crash.stderr, "last words:\n    no credit") {
		t.Fatalf("got %+v", crash)
	}
	if o := reproduce(t, replay+" "+resume); o.status != 2 || !strings.Contains(o.stderr, "has no prediction for") {
		t.Errorf("without the command, got %+v", o)
	}
	succeed(t, replay+" "+resume+" --external", always("[]"))
	saved, err := os.ReadFile(filepath.Join(out, "answers", "custom-mine-2.jsonl"))
	if strings.Count(string(saved), "even") != 2 || !strings.Contains(string(saved), `"top":[]`) {
		t.Errorf("saved %s, %v", saved, err)
	}
}

func TestBadUsesOfExternalListeners(t *testing.T) {
	withoutData(t)
	for line, want := range map[string]string{
		"replay --external mine=cat":                                       "--domain",
		"replay --domain animals --external cat":                           "NAME=COMMAND",
		"replay --domain animals --external L1=cat":                        "named L1 already",
		"replay --domain animals --external a=cat --external a=cat":        "named a already",
		"replay --domain animals --ranking a=a.csv --predictions a=b":      "named a already",
		"replay --domain regex-grammar --external a=cat":                   "--simulated",
		"replay --domain regex-grammar --simulated":                        "--external",
		"replay " + numberFiles + "--predictions a=none.jsonl":             "none.jsonl",
		"study serve --domain regex-grammar --external a=false":            "exit status 1",
		"study serve --domain regex-grammar --predictions a=" + os.DevNull: "needs an --external",
	} {
		o := reproduce(t, line, "--offline", "--out", t.TempDir())
		if o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: got %+v, want %q", line, o, want)
		}
	}
}

func TestSynthAsksAnExternalListenerOnce(t *testing.T) {
	out := t.TempDir()
	got := succeed(t, "synth --offline --domain regex-grammar --listener L1 --format csv 001 --not 1 --out "+out,
		"--external", always(`["00*1", "oops"]`))
	saved, err := os.ReadFile(filepath.Join(out, "answers", "regex-grammar-mine-1.jsonl"))
	if want := `{"examples":["001","1"],"labels":[true,false],"top":["00*1","oops"]}` + "\n"; string(saved) != want {
		t.Errorf("saved %s, %v", saved, err)
	}
	if !strings.HasSuffix(got.stdout, "mine,1,0+1{1},,\nmine,2,oops,,\n") ||
		!strings.Contains(got.stderr, "1 of the 2") {
		t.Errorf("got %+v", got)
	}
}

func TestAnExternalListenerHasASeatInTheStudy(t *testing.T) {
	ctx, stop := context.WithCancel(t.Context())
	printed, stdout := io.Pipe()
	ended := make(chan struct{})
	args := strings.Fields("study serve --offline --domain regex-grammar --address 127.0.0.1:0 --out " + t.TempDir())
	go func() {
		defer close(ended)
		defer stdout.Close()
		run(ctx, append(args, "--external", always(`["oops"]`)), nil, stdout, t.Output())
	}()
	defer func() { stop(); <-ended }()
	address, _ := bufio.NewReader(printed).ReadString('\n')
	address = strings.TrimSuffix(address, "/\n")
	speaker, guesses := study.NewSpeaker(regex.FromGrammar(), seed.Rand(1, "seat")), 0
	var browser http.Client
	browser.Jar, _ = cookiejar.New(nil) // never fails
	_, _ = readRound(browser.Get(address))
	r, err := readRound(browser.PostForm(address, nil))
	for range 2 { // past practice, each robot in turn
		_, _ = readRound(browser.PostForm(address+r.step, url.Values{"give-up": {""}}))
		r, _ = readRound(browser.Get(address + "/next"))
		example, _ := speaker.Next(r.View)
		r, err = readRound(browser.PostForm(address+r.step, url.Values{"turn": {"1"}, "example": {example}}))
		if len(r.Turns) != 1 {
			t.Fatal(r, err)
		}
		if r.Turns[0].Guess == "oops" {
			guesses++
		}
	}
	if guesses != 1 || err != nil {
		t.Errorf("%d robots made the listener's guess: %v", guesses, err)
	}
}
