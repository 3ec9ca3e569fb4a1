package external

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"time"
)

// grace is how long a command gets to end by itself, and again after it was told to.
const grace = time.Second

// ErrTimeout marks the error of a command that gave no answer in time.
var ErrTimeout = errors.New("gave no answer")

// A process is a running command, with all that it starts.
type process struct {
	cmd           *exec.Cmd
	group         *group
	input, output *os.File
	lines         *bufio.Scanner // of output
	stderr        lastWords
	exited        chan struct{} // closed once the command and its group have ended
	// stop ends the command, waits for that, and interrupts any read or write.
	stop func()
}

func start(command, domain string, say func(string)) (*process, error) {
	p := &process{cmd: shell(command), stderr: lastWords{say: say}, exited: make(chan struct{})}
	// Python would otherwise hold its answers back in a buffer, and on Windows use a code page.
	p.cmd.Env = append(os.Environ(), "REPRODUCE_DOMAIN="+domain, "PYTHONUNBUFFERED=1", "PYTHONIOENCODING=utf-8")
	// With pipes of our own, Wait does not wait for a child that has inherited them.
	stdin, input, errIn := os.Pipe()
	output, stdout, errOut := os.Pipe()
	diagnostics, stderr, errErr := os.Pipe()
	defer closeAll(stdin, stdout, stderr)
	err := errors.Join(errIn, errOut, errErr)
	if err == nil {
		p.cmd.Stdin, p.cmd.Stdout, p.cmd.Stderr = stdin, stdout, stderr
		p.group, err = startGroup(p.cmd)
	}
	if err != nil {
		closeAll(input, output, diagnostics)
		return nil, err
	}
	p.input, p.output, p.lines = input, output, newScanner(output)
	heard := make(chan struct{})
	go func() {
		p.stderr.readFrom(diagnostics)
		close(heard)
	}()
	go func() {
		_ = p.cmd.Wait() // ProcessState has the outcome
		p.group.kill()
		close(p.exited)
	}()
	p.stop = sync.OnceFunc(func() {
		closeAll(input)
		p.group.terminate()
		if !closesInTime(p.exited) {
			p.group.kill()
			_ = p.cmd.Process.Kill() // in case it has left the group
		}
		<-p.exited
		closesInTime(heard)
		closeAll(output, diagnostics)
		<-heard
	})
	return p, nil
}

func closeAll(files ...*os.File) {
	for _, f := range files {
		_ = f.Close() // a pipe loses nothing, and a nil file only gives an error
	}
}

func closesInTime(done <-chan struct{}) bool {
	select {
	case <-done:
		return true
	case <-time.After(grace):
		return false
	}
}

// ask returns the answer to a prompt. After an error the process has ended.
func (p *process) ask(ctx context.Context, prompt Prompt, timeout time.Duration) ([]string, error) {
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	disarm := context.AfterFunc(limited, p.stop)
	if limited.Err() == nil {
		_, _ = p.input.Write(line{Prompt: prompt}.encode()) // if it reads no more, its output says why
	}
	text, got := p.nextLine()
	inTime := disarm()
	answer, err := parseAnswer(text)
	switch {
	case ctx.Err() != nil && !inTime:
		p.stop()
		return nil, ctx.Err()
	case !inTime:
		err = fmt.Errorf("%w in %s", ErrTimeout, timeout)
	case errors.Is(p.lines.Err(), errLongLine):
		err = fmt.Errorf("printed no answer: %w", errLongLine)
	case !got && closesInTime(p.exited):
		err = fmt.Errorf("ended without an answer (%s)", p.cmd.ProcessState)
	case !got:
		err = errors.New("closed its output without an answer")
	case err != nil:
		err = fmt.Errorf("printed no answer: %w", err)
	case answer.Examples != nil && !slices.Equal(answer.Examples, prompt.Examples):
		err = errors.New("answered another prompt")
	default:
		return answer.Top, nil
	}
	p.stop()
	details := fmt.Sprintf("\n  prompt: %.300s", prompt)
	if got {
		details += fmt.Sprintf("\n  printed: %.300s", printable(text))
	}
	return nil, fmt.Errorf("the command %w%s%s", err, details, p.stderr.String())
}

// nextLine returns the next line that is not blank, and whether there is one.
func (p *process) nextLine() ([]byte, bool) {
	for p.lines.Scan() {
		if text := bytes.TrimSpace(p.lines.Bytes()); len(text) > 0 {
			return text, true
		}
	}
	return nil, false
}

// finish closes the command's input, lets it end, and stops what is left. How it ends
// does not matter. But an answer too many means that others went to the wrong prompts.
func (p *process) finish() error {
	closeAll(p.input)
	defer time.AfterFunc(grace, p.stop).Stop()
	defer p.stop()
	for text, got := p.nextLine(); got; text, got = p.nextLine() {
		if _, err := parseAnswer(text); err == nil {
			return ErrSurplus
		}
	}
	closesInTime(p.exited)
	return nil
}

// ErrSurplus is the error of a command that gave more answers than there were prompts.
var ErrSurplus = errors.New("the command gave more answers than there were prompts, so they do not belong together")
