package examples

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"pragrank/replaydata/datatest"
)

// TestTheWalkThroughOfListeners runs the page's commands in order, and then a worse listener against its gate.
func TestTheWalkThroughOfListeners(t *testing.T) {
	dir := t.TempDir()
	program := filepath.Join(dir, "reproduce.exe")
	if output, err := exec.Command("go", "build", "-o", program, "../cmd/reproduce").CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	must(t, os.Mkdir(filepath.Join(dir, "examples"), 0o755))
	for _, name := range []string{"lexicon.csv", "log.csv", "listener.py"} {
		must(t, os.WriteFile(filepath.Join(dir, "examples", name), read(t, name), 0o644))
	}
	run := func(commands string) (string, error) {
		const offline = `reproduce() { if [ "$1" = check ]; then "$0" "$@"; else "$0" "$@" --offline; fi; }` + "\n"
		shell := exec.CommandContext(t.Context(), "sh", "-ec", offline+commands, program)
		shell.Dir = dir
		output, err := shell.CombinedOutput()
		return string(output), err
	}
	var withoutData, withData string
	page := read(t, "../docs/listeners.md")
	for _, block := range regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllSubmatch(page, -1) {
		if commands := string(block[1]); strings.Contains(commands, "--domain") {
			withData += commands
		} else {
			withoutData += commands
		}
	}
	if output, err := run(withoutData); err != nil || !strings.Contains(output, "PASS") {
		t.Fatalf("%v: %s", err, output)
	}

	const replay = `reproduce replay --lexicon examples/lexicon.csv --log examples/log.csv --listener L0 --listener L1 \
		--out out-mine --external 'mine=python3 examples/listener.py examples/lexicon.csv'
		reproduce check --out out-mine --baseline baseline.json`
	widest := strings.Replace(string(read(t, "listener.py")), "min(", "max(", 1)
	must(t, os.WriteFile(filepath.Join(dir, "examples", "listener.py"), []byte(widest), 0o644))
	if output, err := run(replay); err == nil || !strings.Contains(output, "FAIL") {
		t.Errorf("a worse listener: %v: %s", err, output)
	}

	t.Run("on the human logs", func(t *testing.T) {
		t.Setenv("REPRODUCE_DATA", datatest.Store(t).Dir)
		if output, err := run(withData); err != nil {
			t.Errorf("%v: %s", err, output)
		}
	})
}
