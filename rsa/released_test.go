package rsa_test

import (
	"strconv"
	"strings"
	"testing"

	"pragrank/replaydata"
	"pragrank/replaydata/datatest"
	"pragrank/rsa"
)

func numbers(t *testing.T, list string) (ns []int) {
	t.Helper()
	for field := range strings.SplitSeq(list, ",") {
		n, err := strconv.Atoi(field)
		if err != nil {
			t.Fatal(err)
		}
		ns = append(ns, n)
	}
	return ns
}

// Each line of the authors' file is target;examples;ranking. Their order of tied programs is arbitrary.
func TestPragmaticGivesTheReleasedRankings(t *testing.T) {
	lex := datatest.Load(t, replaydata.Regex).Domain.Lexicon()
	lines := strings.Fields(string(datatest.Read(t, replaydata.RegexTrainingData)))
	if len(lines) != 672 {
		t.Fatalf("read %d rankings, want 672", len(lines))
	}
	for i, line := range lines {
		fields, listener := strings.Split(line, ";"), rsa.NewPragmatic(lex)
		for _, u := range numbers(t, fields[1]) {
			listener.Hear(lex.Example(u))
		}
		ours, theirs, probability := listener.Best(lex.Programs()), numbers(t, fields[2]), map[int]float64{}
		for _, c := range ours {
			probability[c.Program] = c.Score
		}
		if len(ours) != len(theirs) {
			t.Fatalf("line %d ranks %d programs, and L1 %d", i+1, len(theirs), len(ours))
		}
		for place, w := range theirs {
			if probability[w] != ours[place].Score {
				t.Fatalf("line %d has program %d at place %d, where L1 has %d", i+1, w, place+1, ours[place].Program)
			}
		}
	}
}

func BenchmarkPragmaticTurn(b *testing.B) {
	for _, name := range []string{replaydata.Animals, replaydata.Regex, replaydata.Regex3500} {
		b.Run(name, func(b *testing.B) {
			data := datatest.Load(b, name)
			listener, turns := rsa.NewPragmatic(data.Domain.Lexicon()), 0
			for b.Loop() {
				for _, log := range data.Logs {
					for _, in := range log.Interactions {
						listener.Reset()
						for _, u := range in.Examples {
							listener.Hear(u)
						}
						turns += len(in.Examples)
					}
				}
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(turns), "ns/turn")
		})
	}
}
