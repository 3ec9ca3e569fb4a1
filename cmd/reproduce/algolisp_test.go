package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRunPrintsEveryDigit(t *testing.T) {
	const input = `{"a": [1, 100000000000000000000]}`
	for format, want := range map[string]string{
		"table": "100000000000000000001\n",
		"json":  `{"program":"(reduce a 0 +)","result":100000000000000000001}` + "\n",
	} {
		if got := succeed(t, "algolisp run --format "+format, "( reduce a 0 + )", "--input", input).stdout; got != want {
			t.Errorf("as %s: got %q, want %q", format, got, want)
		}
	}
}

func TestRunAndGenerateNameTheCause(t *testing.T) {
	dir := t.TempDir()
	for _, c := range []struct {
		want string
		args []string
	}{
		{"give one program", []string{"run"}},
		{"closing bracket", []string{"run", "(len a"}},
		{`unknown name "a"`, []string{"run", "(len a)"}},
		{"--input: ", []string{"run", "a", "--input", "{a: 1}"}},
		{"--clean needs --dataset", []string{"run", "a", "--clean", dir}},
		{"cannot be used with", []string{"run", "a", "--dataset", dir}},
		{"has no metaset3", []string{"run", "--dataset", dir}},
		{"would replace the dataset", []string{"run", "--dataset", dir, "--clean", dir + "/."}},
		{"--records", []string{"generate", "--records", "0", "--out", dir}},
		{"--vocabulary", []string{"generate", "--vocabulary", dir, "--out", dir}},
	} {
		if o := reproduce(t, "algolisp", c.args...); o.status != 2 || !strings.Contains(o.stderr, c.want) {
			t.Errorf("%q: status %d and %q, want 2 and %q", c.args, o.status, o.stderr, c.want)
		}
	}
}

func TestAGeneratedDatasetIsJudgedAndCleaned(t *testing.T) {
	dir, clean, words := t.TempDir(), t.TempDir(), filepath.Join(t.TempDir(), "words.txt")
	save := func(path, text string) {
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	save(words, "the\nof\nThe\nzebra\nand\n")
	if o := succeed(t, "algolisp generate --records 100 --format csv --out", dir, "--vocabulary", words); !strings.Contains(o.stdout, ",3,0.75") {
		t.Errorf("three of four words are shared, but it printed\n%s", o.stdout)
	}
	dev := filepath.Join(dir, "metaset3.dev.jsonl")
	sound, _ := os.ReadFile(dev)
	save(dev, string(sound)+`{"text":["a"],"short_tree":"a","args":{"a":"int"},"return_type":"int","tests":[{"input":{"a":1},"output":2}]}`)
	printed := strings.Join(strings.Fields(succeed(t, "algolisp run --dataset", dir, "--clean", clean).stdout), " ")
	for _, want := range []string{"dev 5 1 83.33%", "jsonl:6: test 1: the result is 1, not 2", "not the real AlgoLisp", "token pairing"} {
		if !strings.Contains(printed, want) {
			t.Errorf("%q is missing from %s", want, printed)
		}
	}
	if cleaned, err := os.ReadFile(filepath.Join(clean, filepath.Base(dev))); err != nil || string(cleaned) != string(sound) {
		t.Errorf("cleaning left %d bytes of the %d sound ones: %v", len(cleaned), len(sound), err)
	}
}

func TestTagsNeedsItsData(t *testing.T) {
	withoutData(t)
	if o := reproduce(t, "tags --offline --out", t.TempDir()); o.status != 2 || !strings.Contains(o.stderr, "AMT20") {
		t.Errorf("status %d and %q", o.status, o.stderr)
	}
}
