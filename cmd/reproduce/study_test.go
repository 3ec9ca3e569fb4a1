package main

import (
	"bufio"
	"html"
	"io"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pragrank/domains/regex"
	"pragrank/experiments/study"
	"pragrank/internal/seed"
)

// startServer starts the program, and returns its address and a function that kills it without warning.
func startServer(t *testing.T, program, out string) (address string, kill func()) {
	server := exec.Command(program, "study", "serve", "--offline", "--domain", regex.GrammarName, "--out", out,
		"--address", "127.0.0.1:0", "--listener", "L0", "--listener", "L1", "--targets", "50", "--turns", "3")
	server.Stderr = t.Output()
	stdout, err := server.StdoutPipe()
	if err == nil {
		err = server.Start()
	}
	if err != nil {
		t.Fatal(err)
	}
	kill = sync.OnceFunc(func() {
		_ = server.Process.Kill()
		_ = server.Wait()
	})
	t.Cleanup(kill)
	line, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSuffix(line, "/\n"), kill
}

// A round is the page of one interaction.
type round struct {
	path, step string // its own, and its form's
	over       bool
	study.View
}

func readRound(response *http.Response, err error) (round, error) {
	if err != nil {
		return round{}, err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	page := html.UnescapeString(string(body))
	r := round{path: response.Request.URL.RequestURI(), over: strings.Contains(page, `id="next"`)}
	if target := regexp.MustCompile(`id="target">([^<]*)`).FindStringSubmatch(page); target != nil {
		r.Target = target[1]
	}
	if step := regexp.MustCompile(`action="(round[^"]*)`).FindStringSubmatch(page); step != nil {
		r.step = "/" + step[1]
	}
	row := regexp.MustCompile(`<tr><td><code>([^<]*)</code><td><code>([^<]*)`)
	for _, turn := range row.FindAllStringSubmatch(page, -1) {
		r.Turns = append(r.Turns, study.Turn{Example: turn[1], Guess: turn[2]})
	}
	return r, err
}

// playUntilKilled returns each page that the server answered with.
func playUntilKilled(browser *http.Client, address string, speaker *study.Speaker, answered func(steps int)) []round {
	if _, err := readRound(browser.Get(address)); err != nil {
		return nil
	}
	var rounds []round
	for r, err := readRound(browser.PostForm(address, nil)); err == nil; {
		rounds = append(rounds, r)
		answered(len(rounds))
		example, ok := speaker.Next(r.View)
		switch {
		case r.over:
			r, err = readRound(browser.Get(address + "/next"))
		case ok:
			form := url.Values{"turn": {strconv.Itoa(len(r.Turns) + 1)}, "example": {example}}
			r, err = readRound(browser.PostForm(address+r.step, form))
		default:
			r, err = readRound(browser.PostForm(address+r.step, url.Values{"give-up": {""}}))
		}
	}
	return rounds
}

func TestAStudySurvivesBeingKilled(t *testing.T) {
	out := t.TempDir()
	program := filepath.Join(out, "reproduce.exe")
	if output, err := exec.Command("go", "build", "-o", program, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	address, kill := startServer(t, program, out)
	d, seen := regex.FromGrammar(), make([][]round, 8)
	var playing sync.WaitGroup
	browsers := make([]http.Client, len(seen))
	for i := range seen {
		browsers[i].Jar, _ = cookiejar.New(nil) // never fails
		playing.Go(func() {
			speaker := study.NewSpeaker(d, seed.Rand(1, "killed", i))
			seen[i] = playUntilKilled(&browsers[i], address, speaker, func(steps int) {
				if steps == 20 { // while the others are in the middle of turns
					kill()
				}
			})
		})
	}
	playing.Wait()

	address, _ = startServer(t, program, out)
	acknowledged := slices.Concat(seen...)
	if len(acknowledged) < 20 {
		t.Fatalf("only %d pages were served", len(acknowledged))
	}
	for i := range seen {
		for _, before := range seen[i] {
			after, err := readRound(browsers[i].Get(address + before.path))
			if err != nil || after.Target == "" || after.Target != before.Target || before.over && !after.over ||
				len(after.Turns) < len(before.Turns) || !slices.Equal(after.Turns[:len(before.Turns)], before.Turns) {
				t.Fatalf("%v became %v, %v", before, after, err)
			}
		}
	}

	if got := succeed(t, "study report --format csv --out", out).stdout; !strings.Contains(got, "study-success,L1,") || strings.Contains(got, "simulated") {
		t.Errorf("study report printed %s", got)
	}
	if _, err := os.Stat(filepath.Join(out, "study", "figure5.png")); err != nil {
		t.Error(err)
	}
	succeed(t, "replay --offline --domain regex-grammar --listener L1 --out", out, "--log", filepath.Join(out, "study", "log.csv"))
	if _, ok := metricsIn(t, out, "metrics.csv")["replay/regex-grammar/L0/L1/success"]; !ok {
		t.Error("the examples given to L0 were not replayed")
	}
}
