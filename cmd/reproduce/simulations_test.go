package main

import (
	"strings"
	"testing"

	"pragrank/section"
)

func TestSimulationsTakeTheirFlags(t *testing.T) {
	cases := map[string]map[string]float64{
		"theorem --lexicons 30 --listeners 7 --min-size 5 --max-size 9 --p 0.4": {"theorem/listeners": 210, "theorem/violations": 0},
		// When L1 is the last listener, every order is formed there.
		"stability --p 0.3,0.4 --p 0.7 --min-size 6 --max-size 7 --iterations 1": {"stability/p0.3/n6/frac-stable": 1, "stability/p0.7/n7/frac-stable": 1},
	}
	for line, wants := range cases {
		out := t.TempDir()
		succeed(t, line, "--out", out)
		metrics := metricsIn(t, out, section.MetricsFile)
		for name, want := range wants {
			if got, ok := metrics[name]; !ok || got != want {
				t.Errorf("%s: got the metrics %v, want %s to be %v", line, metrics, name, want)
			}
		}
	}
}

func TestSimulationsNameABadFlag(t *testing.T) {
	for _, line := range []string{
		"theorem --lexicons 0", "theorem --p NaN", "theorem --listeners -1", "theorem --min-size 21", "theorem --max-size 99999",
		"stability --p 1", "stability --p half", "stability --iterations 0", "stability --resamples 3",
	} {
		o := reproduce(t, line, "--out", t.TempDir())
		if flag := strings.Fields(line)[1]; o.status != 2 || !strings.Contains(o.stderr, flag+" ") || strings.Count(o.stderr, "\n") != 1 {
			t.Errorf("%s: got %+v, want status 2 and one line that names %s", line, o, flag)
		}
	}
}
