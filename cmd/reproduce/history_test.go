package main

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

var histories = flag.Int("histories", 2, "how many random sequences of commands to try")

// A step is a command, and the versions of the files and settings that it runs with.
type step struct {
	command                                     string
	listeners                                   []string
	lexicon, log, ranking, seed, length, window int // a log or ranking of 0 is none
	repeats                                     int
}

// next changes about one choice in four, and seldom the lexicon, so that results pile up.
func (s step) next(r *rand.Rand) step {
	for _, c := range []struct {
		value          *int
		versions, odds int
	}{{&s.lexicon, 3, 6}, {&s.log, 3, 2}, {&s.ranking, 4, 2}, {&s.seed, 2, 4}, {&s.length, 2, 4}, {&s.window, 2, 2}, {&s.repeats, 2, 4}} {
		if r.IntN(c.odds) == 0 {
			*c.value = r.IntN(c.versions)
		}
	}
	s.command = []string{"replay", "replay", "replay", "distill", "distill", "synth", "explain", "theorem"}[r.IntN(8)]
	s.listeners = []string{"L0", "L1", "single", "anneal", "averaged"}
	if s.command == "distill" || s.command == "explain" {
		s.listeners = s.listeners[2:]
	}
	r.Shuffle(len(s.listeners), func(i, j int) { s.listeners[i], s.listeners[j] = s.listeners[j], s.listeners[i] })
	s.listeners = s.listeners[:1+r.IntN(3)]
	return s
}

// line saves the step's files in dir, always under the same names, and returns its command line.
func (s step) line(t *testing.T, dir string) string {
	save := func(name string, version int, edits ...*strings.Replacer) string {
		content := read(t, "../../examples", name)
		if version > 0 {
			content = edits[version-1].Replace(content)
		}
		must(t, os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644))
		return filepath.Join(dir, name)
	}
	line := fmt.Sprintf("%s --format markdown --seed %d", s.command, s.seed+1)
	if s.command == "theorem" {
		return line + " --lexicons 20"
	}
	line += " --lexicon " + save("lexicon.csv", s.lexicon, strings.NewReplacer("any,even,odd", "odd,any,even"), strings.NewReplacer("\n1,1,0,1,0,1", "\n1,1,1,0,1,0"))
	if s.command == "explain" {
		return line + " 4 --listener " + s.listeners[0]
	}
	if s.ranking > 0 {
		line += " --ranking mine=" + save("ranking.txt", s.ranking-1, strings.NewReplacer("even", "any", "any", "even"), strings.NewReplacer("odd\n", ""))
	}
	switch s.command {
	case "distill":
		return fmt.Sprintf("%s --repeats %d --length %d --window %d --method %s",
			line, s.repeats+1, 10-8*s.length, 1_000_000-999_000*s.window, strings.Join(s.listeners, " --method "))
	case "synth":
		line += " 4"
	case "replay":
		line += fmt.Sprint(" --repeats ", s.repeats+1)
		if s.log > 0 {
			line += " --false drop --log " + save("log.csv", s.log-1, strings.NewReplacer("careful", "wary", "4,8,6", "4,7"))
		}
	}
	return line + " --listener " + strings.Join(s.listeners, " --listener ")
}

// An oracle is the metrics that a folder should hold, worked out from their names alone.
type oracle struct {
	metrics  map[string]float64
	versions map[string]string // of whatever metrics with this in their names rest on
	repeated bool              // some ranking has had two seeds, so a mean over seeds may be of more than the last run's
}

func (m *oracle) apply(s step, fresh map[string]float64) {
	m.repeated = m.repeated || s.repeats > 0
	if s.command != "distill" {
		s.length, s.window = 0, 0
	}
	for _, rests := range []struct {
		parts   []string
		version string
	}{
		{[]string{"/custom/"}, fmt.Sprint(s.lexicon)},
		{[]string{"/careless/", "/careful/", "/wary/"}, fmt.Sprint(s.log)},
		{[]string{"/S0/", "/S1/", "/S1-sharp/"}, fmt.Sprint(s.seed)},
		{[]string{"distill/"}, fmt.Sprint(s.length)},
		{[]string{"/mine/"}, fmt.Sprint(s.ranking)},
		{[]string{"/anneal/"}, fmt.Sprint(s.seed, s.length, s.window)},
		{[]string{"/averaged/"}, fmt.Sprint(s.seed)},
	} {
		named := func(name string) bool {
			return slices.ContainsFunc(rests.parts, func(part string) bool { return strings.Contains(name, part) })
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(fresh)), named) && m.versions[rests.parts[0]] != rests.version {
			maps.DeleteFunc(m.metrics, func(name string, _ float64) bool { return named(name) })
			m.versions[rests.parts[0]] = rests.version
		}
	}
	maps.Copy(m.metrics, fresh)
}

// comparable leaves out what depends on how many seeds are kept, which a test of its own covers.
func (m *oracle) comparable(metrics map[string]float64) map[string]float64 {
	metrics = maps.Clone(metrics)
	for name := range metrics {
		if strings.HasSuffix(name, "/seed-sd") {
			delete(metrics, name)
		} else if m.repeated && (strings.Contains(name, "/anneal/") || strings.Contains(name, "/averaged/")) {
			metrics[name] = 0
		}
	}
	return metrics
}

// Whatever came before, a command shows what it shows in an empty folder. And the
// folder then holds that, with all of the earlier results that still hold and no others.
func TestHistoryChangesNothing(t *testing.T) {
	for history := range *histories {
		t.Run(fmt.Sprint(history), func(t *testing.T) {
			t.Parallel()
			r, files, out := rand.New(rand.NewPCG(uint64(history), 1)), t.TempDir(), t.TempDir()
			want, s := oracle{metrics: map[string]float64{}, versions: map[string]string{}}, step{}
			for range 14 {
				s = s.next(r)
				line, empty := s.line(t, files), t.TempDir()
				t.Log(strings.ReplaceAll(line, files, ""), s)
				shown := func(dir string) string { return timing.ReplaceAllString(succeed(t, line, "--out", dir).stdout, "COST") }
				if diff := cmp.Diff(shown(empty), shown(out)); diff != "" {
					t.Fatalf("an empty folder (-) against the used one (+):\n%s", diff)
				}
				if s.command == "synth" || s.command == "explain" {
					continue
				}
				want.apply(s, metricsIn(t, empty, "metrics.csv"))
				if diff := cmp.Diff(want.comparable(want.metrics), want.comparable(metricsIn(t, out, "metrics.csv"))); diff != "" {
					t.Fatalf("the metrics that hold (-) against the folder's (+):\n%s", diff)
				}
			}
		})
	}
}
