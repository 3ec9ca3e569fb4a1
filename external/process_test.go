//go:build unix

package external

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

const (
	answerOnce = `read -r p; echo '{"top":["0+"]}'; `
	answerAll  = `while read -r p; do echo "$p" >>asked; echo '{"top":["0+"]}'; done`
)

func open(t testing.TB, o Options) *Listener {
	t.Helper()
	o.SaveAs = "answers/mine"
	l, err := Open(t.Context(), regexes(t), o)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// stubborn starts a command with a grandchild that ignores SIGTERM, and holds the named pipe "alive" open.
const stubborn = `trap "" TERM; exec 3>alive; sh -c 'sleep 600 & wait' & exec 3>&-; trap - TERM; `

// watch returns a channel that is closed once no process holds the pipe of stubborn.
func watch(t *testing.T) <-chan struct{} {
	t.Chdir(t.TempDir())
	if err := syscall.Mkfifo("alive", 0o666); err != nil {
		t.Fatal(err)
	}
	gone := make(chan struct{})
	go func() {
		if pipe, err := os.Open("alive"); err == nil {
			_, _ = io.Copy(io.Discard, pipe)
			_ = pipe.Close()
			close(gone)
		}
	}()
	return gone
}

func TestAFailureNamesThePromptKeepsTheAnswersAndLeavesNoProcess(t *testing.T) {
	for then, want := range map[string]string{
		`exit 3`:                              "exit status 3",
		`kill -s KILL $$`:                     "killed",
		`echo Loading; cat`:                   "printed: Loading",
		`echo '{"top":[1]}'; cat`:             "JSON number",
		`echo '{"examples":["0"],"top":[]}'`:  "another prompt",
		`echo '{}'; trap "" TERM; sleep 600`:  `no list "top"`,
		`head -c 70000000 /dev/zero; cat`:     "longer than the limit",
		`exec >&-; while :; do sleep 9; done`: "gave no answer",
	} {
		gone := watch(t)
		l := open(t, Options{Command: stubborn + `echo out of memory >&2; ` + answerOnce + then})
		if _, err := l.Top(t.Context(), prompt("0")); err != nil {
			t.Fatal(err)
		}
		if want == "gave no answer" {
			l.options.Timeout = time.Millisecond
		}
		_, err := l.Top(t.Context(), prompt("01"))
		for _, part := range []string{want, `prompt: {"examples":["01"]}`, "last words:\n    out of memory"} {
			if err == nil || !strings.Contains(err.Error(), part) {
				t.Errorf("%s: got %v, want %q", then, err, part)
			}
		}
		if got := contentOf(t, l.Saved()); got != `{"examples":["0"],"top":["0+"]}`+"\n" {
			t.Errorf("%s: saved %q", then, got)
		}
		<-gone
	}
}

func TestAnInterruptionLeavesNoProcess(t *testing.T) {
	gone := watch(t)
	ctx, cancel := context.WithCancel(t.Context())
	l := open(t, Options{Command: stubborn + `echo thinking >&2; sleep 600`, Say: func(string) { cancel() }})
	// The prompt is more than a pipe holds, so even writing it blocks.
	if _, err := l.Top(ctx, prompt(strings.Repeat("0", 1<<20))); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
	<-gone
	err := l.Close()
	if files, _ := os.ReadDir("answers"); len(files) > 0 || l.Saved() != "" || err != nil {
		t.Errorf("without any answer, got the files %v and %v", files, err)
	}
}

func TestAKilledHarnessLeavesNoProcess(t *testing.T) {
	const role = "EXTERNAL_TEST_HARNESS"
	if os.Getenv(role) != "" {
		die := func(string) { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) }
		l := open(t, Options{Command: stubborn + `echo thinking >&2; sleep 600`, Say: die})
		_, err := l.Top(t.Context(), prompt("0"))
		t.Fatal(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	gone := watch(t)
	t.Setenv(role, "1")
	if out, err := exec.Command(self, "-test.run", t.Name()).Output(); err == nil || err.Error() != "signal: killed" {
		t.Fatalf("got %v, %s", err, out)
	}
	<-gone
}

func TestCloseEndsACommandThatStays(t *testing.T) {
	gone := watch(t)
	l := open(t, Options{Command: stubborn + answerOnce + "echo done; sleep 600"})
	if err := errors.Join(l.Ask(t.Context(), []Prompt{prompt("0")}, nil), l.Close()); err != nil {
		t.Error(err)
	}
	<-gone
}

func TestAnAnswerTooManyIsAnError(t *testing.T) {
	t.Chdir(t.TempDir())
	l := open(t, Options{Command: `echo '{"top":[]}'; ` + answerAll})
	if err := errors.Join(l.Ask(t.Context(), []Prompt{prompt("0")}, nil), l.Close()); !errors.Is(err, ErrSurplus) {
		t.Errorf("got %v", err)
	}
}

func TestAnswersAreAskedOnceAndReusedOnlyWhenGiven(t *testing.T) {
	t.Chdir(t.TempDir())
	run := func(predictions string, prompts ...Prompt) (saved string) {
		l := open(t, Options{Command: answerAll, Predictions: predictions})
		if err := errors.Join(l.Ask(t.Context(), prompts, nil), l.Close()); err != nil {
			t.Fatal(err)
		}
		return l.Saved()
	}
	a, b := prompt("0"), prompt("01")
	saved := []string{run("", a, a), run("", a), run("answers/mine-1.jsonl", a, b), run("answers/mine-3.jsonl", b, a)}
	want := []string{"answers/mine-1.jsonl", "answers/mine-2.jsonl", "answers/mine-3.jsonl", ""}
	if !slices.Equal(saved, want) {
		t.Fatalf("saved %q, want %q", saved, want)
	}
	want = []string{a.String(), a.String(), b.String()}
	if got := strings.Fields(contentOf(t, "asked")); !slices.Equal(got, want) {
		t.Errorf("asked %v, want %v", got, want)
	}
	for i, want := range []int{1, 1, 2} {
		if got := strings.Count(contentOf(t, saved[i]), "\n"); got != want {
			t.Errorf("%s has %d answers, want %d", saved[i], got, want)
		}
	}
}

// BenchmarkPrompt measures a whole exchange, saving included, with a command that does next to nothing.
func BenchmarkPrompt(b *testing.B) {
	b.Chdir(b.TempDir())
	l := open(b, Options{Command: `python3 -c 'import sys
for _ in sys.stdin: sys.stdout.write("{\"top\": [\"0+\", \"0+1{1}\"]}\n")'`})
	cpu := func() float64 {
		var usage syscall.Rusage
		_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
		return float64(usage.Utime.Nano() + usage.Stime.Nano())
	}
	before := cpu()
	for i := 0; b.Loop(); i++ {
		if _, err := l.Top(b.Context(), prompt("01", "001", strconv.Itoa(i))); err != nil {
			b.Fatal(err)
		}
	}
	b.ReportMetric((cpu()-before)/float64(b.N), "harness-cpu-ns/op")
}
