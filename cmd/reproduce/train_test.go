package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTrainEvalAndCheck(t *testing.T) {
	out := t.TempDir()
	succeed(t, "algolisp generate --records 100 --out", out)
	const train = "algolisp train --width 8 --embedding 4 --epochs 1 --out"
	for _, tokens := range []string{"0", "200"} {
		if o := succeed(t, train, out, "--tokens", tokens); !strings.Contains(o.stdout, "not the real AlgoLisp") {
			t.Errorf("train printed\n%s", o.stdout)
		}
	}
	if o := reproduce(t, train, out); o.status != 2 || !strings.Contains(o.stderr, "--force") {
		t.Errorf("training over a model: status %d, %s", o.status, o.stderr)
	}
	printed := succeed(t, "algolisp eval --beam 2 --out", out).stdout
	if !strings.Contains(printed, "each model less Model_200") || strings.Contains(printed, "another dataset") {
		t.Errorf("eval printed\n%s", printed)
	}
	for _, file := range []string{"models/Model_81-loss.png", "figures/algolisp-accuracy.png", "figures/algolisp-loss.pdf"} {
		if _, err := os.Stat(filepath.Join(out, file)); err != nil {
			t.Error(err)
		}
	}

	// A barely trained model under the embedded one's name must fail its baseline.
	baseline, impostor := filepath.Join(out, "baseline.json"), filepath.Join(out, "embedded.model")
	if o := succeed(t, "algolisp eval --model embedded --split test --out", out); !strings.Contains(o.stdout, "another dataset") {
		t.Errorf("eval of the embedded model printed\n%s", o.stdout)
	}
	succeed(t, "check --update --out", out, "--baseline", baseline)
	succeed(t, train, out, "--model", impostor)
	succeed(t, "algolisp eval --split test --out", out, "--model", impostor)
	if o := reproduce(t, "check --out", out, "--baseline", baseline); o.status != 1 || !strings.Contains(o.stdout, "algolisp/embedded/test/top1-tests") {
		t.Errorf("check: status %d\n%s%s", o.status, o.stdout, o.stderr)
	}
}

func TestSolvePrintsTheProgramAndItsResult(t *testing.T) {
	const program = "(reduce (filter a (lambda1 (== (% arg1 2) 1))) 0 +)"
	for format, want := range map[string]string{"table": program + "\n4\n", "json": `{"program":"` + program + `","result":4}` + "\n"} {
		o := succeed(t, "algolisp solve", "Given an array of numbers a, kindly find the sum of the odd elements of a.", "--input", `{"a": [1, 2, 3]}`, "--format", format)
		if o.stdout != want || !strings.Contains(o.stderr, "an eighth of the talk's data, and from generated data") {
			t.Errorf("as %s: got %q and %q, want %q", format, o.stdout, o.stderr, want)
		}
	}
}

func TestTrainEvalAndSolveNameTheCause(t *testing.T) {
	t.Chdir(t.TempDir())
	withoutData(t)
	for line, want := range map[string]string{
		"train --offline":                    "algolisp generate",
		"talk --offline":                     "algolisp generate",
		"eval --offline":                     "algolisp generate",
		"eval --offline --split hard":        "has no hard split",
		"train --offline --learn-from test":  "--learn-from must be one of",
		"train --offline --real --dataset x": "not both",
		"train --offline --dataset x":        "no dev split",
		"train --width 7":                    "--width must be even",
		"train --epochs 0":                   "--epochs must be from",
		"train --rate NaN":                   "--rate must be from",
		"eval --offline --model absent":      "absent",
		"eval --beam 0":                      "--beam must be from",
		"eval --split train":                 "--split must be one of",
		"solve":                              "give a description",
		"solve sum --input [1]":              "--input: ",
		"solve sum --example {}":             "--example 1: ",
		"solve sum --model missing":          "missing",
	} {
		if o := reproduce(t, "algolisp "+line); o.status != 2 || !strings.Contains(o.stderr, want) {
			t.Errorf("%s: status %d and %q, want 2 and %q", line, o.status, o.stderr, want)
		}
	}
}
