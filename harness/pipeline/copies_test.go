//go:build unix

package pipeline

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"pragrank/domains/regex"
	"pragrank/harness/catalog"
	"pragrank/internal/progress"
	"pragrank/rsa"
)

func TestAnotherCopyAnswersWhileOneIsBusy(t *testing.T) {
	d, dir := regex.FromGrammar(), t.TempDir()
	gate := filepath.Join(dir, "gate")
	if err := syscall.Mkfifo(gate, 0o600); err != nil {
		t.Fatal(err)
	}
	l := Live{Subject: &catalog.Subject{Domain: d}, Dir: dir, Reporter: progress.New(t.Output()), Copies: 2}
	command := `while read -r p; do case $p in *'"0"'*) cat '` + gate + `';; esac; echo '{"top": []}'; done`
	robot, err := l.Open(t.Context(), External{Name: "slow", Command: command})
	if err != nil {
		t.Fatal(err)
	}
	defer l.Close()
	ask := func(u int) error {
		_, err := robot.Top([]rsa.Example{d.Lexicon().Example(u)})
		return err
	}
	slow := make(chan error)
	go func() { slow <- ask(0) }()
	held, err := os.OpenFile(gate, os.O_WRONLY, 0) // returns once a copy waits at the gate
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(ask(1), ask(2), held.Close(), <-slow); err != nil {
		t.Error(err)
	}
}
