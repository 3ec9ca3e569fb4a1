package main

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"pragrank/section"

	"github.com/urfave/cli/v2"
)

// An outcome is what a command line did.
type outcome struct {
	status         int
	stdout, stderr string
}

// reproduce runs a command line, given as words and then as further arguments.
func reproduce(t *testing.T, line string, more ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := run(t.Context(), append(strings.Fields(line), more...), strings.NewReader(""), &stdout, &stderr)
	return outcome{status, stdout.String(), stderr.String()}
}

// succeed is reproduce for a command line that must work.
func succeed(t *testing.T, line string, more ...string) outcome {
	t.Helper()
	o := reproduce(t, line, more...)
	if o.status != 0 {
		t.Fatalf("%s %v: status %d: %s", line, more, o.status, o.stderr)
	}
	return o
}

// withoutData hides the public data, and any cache of it, from the commands.
func withoutData(t *testing.T) {
	t.Setenv("REPRODUCE_DATA", "")
	for _, cache := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(cache, t.TempDir())
	}
}

// metricsIn returns the values of a metrics file by name, timings aside.
func metricsIn(t *testing.T, path ...string) map[string]float64 {
	t.Helper()
	metrics, err := section.ReadMetrics(t.Context(), filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	values := map[string]float64{}
	for _, m := range metrics {
		if m.Unit != section.Seconds {
			values[m.Name] = m.Value
		}
	}
	return values
}

func TestBadCommandLinesGetOneLine(t *testing.T) {
	withoutData(t)
	for line, want := range map[string]string{
		"everything":                                  `no command "everything"`,
		"all now":                                     `not "now"`,
		"all --fast":                                  "--fast",
		"all --workers 0":                             "--workers",
		"all --workers many":                          "--workers",
		"all --seed -1":                               "--seed",
		"all --repeats 1000000":                       "--repeats",
		"all --format xml":                            "--format",
		"all --mirror nowhere":                        "--mirror",
		"all --require-data":                          "not available",
		"all --data " + t.TempDir():                   "does not exist",
		"replay --domain plants":                      "--domain",
		"replay --listener L2":                        "--listener",
		"replay --listener released":                  "no released ranking",
		"replay --protocol paper":                     "--protocol",
		"replay --log a.csv":                          "--patterns or --domain",
		"replay --domain animals --ranking a.csv":     "NAME=FILE",
		"replay --domain animals --ranking L1=a.csv":  "named L1 already",
		"replay --domain regex --ranking mine=a.csv":  "not available",
		"replay --domain animals --alternatives all":  "--alternatives",
		"replay --domain animals --lexicon words.csv": "together",
		"distill --window 0":                          "--window",
		"distill --patience 1":                        "--patience",
		"distill --window 1":                          "max-draws",
	} {
		o := reproduce(t, line, "--offline", "--out", t.TempDir())
		lines := slices.DeleteFunc(strings.Split(o.stderr, "\n"), func(l string) bool { return l == "" || strings.HasPrefix(l, "warning:") })
		if o.status != 2 || o.stdout != "" || len(lines) != 1 || !strings.Contains(lines[0], want) {
			t.Errorf("%s: got %+v, want status 2 and one line with %q", line, o, want)
		}
	}
}

func TestFlagsMayFollowArguments(t *testing.T) {
	commands := []*cli.Command{{Name: "c", Flags: []cli.Flag{&cli.IntFlag{Name: "n"}, &cli.BoolFlag{Name: "b"}}}}
	for line, want := range map[string]string{
		"c x --n -1 y --b z": "c --n -1 --b -- x y z",
		"c x --n=1 -- --b":   "c --n=1 -- x --b",
		"c x --n":            "c --n",
	} {
		ordered, err := flagsFirst(commands, strings.Fields(line))
		if got := strings.Join(ordered, " "); got != want || err != nil {
			t.Errorf("%s became %s, want %s", line, got, want)
		}
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var check func(path string, commands []*cli.Command)
	check = func(path string, commands []*cli.Command) {
		for _, c := range commands {
			check(path+c.Name+" ", c.Subcommands)
			if help := succeed(t, path+c.Name+" --help").stdout; !strings.Contains(help, "Example") {
				t.Errorf("the help of %s%s has no example", path, c.Name)
			}
		}
	}
	check("", commands())
}

func TestAnInterruptedRunLeavesNothingHalfWritten(t *testing.T) {
	out := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	// The first sign of progress is the cue.
	stderr := writerFunc(func(p []byte) (int, error) { cancel(); return len(p), nil })
	status := run(ctx, []string{"theorem", "--out", out}, nil, io.Discard, stderr)
	files, _ := os.ReadDir(out)
	files = slices.DeleteFunc(files, func(f os.DirEntry) bool { return strings.Contains(f.Name(), "lock") })
	if status != 2 || len(files) > 0 {
		t.Errorf("got status %d and the files %v, want 2 and none", status, files)
	}
}

func TestAClosedPipeLosesNoResult(t *testing.T) {
	out, stderr := t.TempDir(), new(strings.Builder)
	closed := writerFunc(func([]byte) (int, error) { return 0, syscall.EPIPE })
	status := run(t.Context(), []string{"theorem", "--lexicons", "5", "--out", out}, nil, closed, stderr)
	if got := metricsIn(t, out, section.MetricsFile)["theorem/lexicons"]; status != 2 || got != 5 || !strings.Contains(stderr.String(), "printing") {
		t.Errorf("got status %d, %q and %g lexicons", status, stderr, got)
	}
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }
