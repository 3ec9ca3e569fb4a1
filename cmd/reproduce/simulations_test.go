package main

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pragrank/internal/results"
)

// simulateIn runs a command line into out, and returns its status and standard error.
func simulateIn(t *testing.T, out, line string) (int, string) {
	var stderr strings.Builder
	return run(t.Context(), append(strings.Fields(line), "--out", out), nil, io.Discard, &stderr), stderr.String()
}

func TestSimulationsTakeTheirFlags(t *testing.T) {
	cases := map[string][]string{
		"theorem --lexicons 30 --listeners 7 --min-size 5 --max-size 9 --p 0.4":  {"theorem/listeners,210", "theorem/violations,0"},
		"stability --p 0.3,0.4 --p 0.7 --min-size 6 --max-size 7 --iterations 1": {"stability/p0.3/n6/frac-stable,1", "stability/p0.7/n7/frac-stable,1"},
	}
	for line, wants := range cases {
		out := t.TempDir()
		if status, stderr := simulateIn(t, out, line); status != 0 {
			t.Fatalf("%s: status %d: %s", line, status, stderr)
		}
		metrics, err := os.ReadFile(filepath.Join(out, results.MetricsFile))
		for _, want := range wants {
			if !strings.Contains(string(metrics), want) {
				t.Errorf("%s: the metrics lack %q: %s %v", line, want, metrics, err)
			}
		}
	}
}

func TestSimulationsNameABadFlag(t *testing.T) {
	for _, line := range []string{
		"theorem --lexicons 0", "theorem --p NaN", "theorem --listeners -1", "theorem --min-size 21", "theorem --max-size 99999",
		"stability --p 1", "stability --p half", "stability --iterations 0", "stability --resamples 3",
	} {
		status, stderr := simulateIn(t, t.TempDir(), line)
		if flag := strings.Fields(line)[1]; status != 2 || !strings.Contains(stderr, flag+" ") || strings.Count(stderr, "\n") != 1 {
			t.Errorf("%s: status %d and %q, want 2 and one line that names %s", line, status, stderr, flag)
		}
	}
}
