package synth

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/internal/table"
	"pragrank/internal/userfile"
)

// Run answers once for all the given examples.
func (s *Session) Run(examples []string, o Output) error {
	for _, name := range examples {
		if err := s.Add(name); isRepeat(err) {
			fmt.Fprintln(o.Stderr, "warning:", err)
		} else if err != nil {
			return err
		}
	}
	return s.Answer(o)
}

func isRepeat(err error) bool {
	_, repeat := errors.AsType[RepeatError](err)
	return repeat
}

// Prompt reads examples and commands, one a line, and answers each; as CSV or
// JSON it answers once, at the end. It goes on after a bad line, but unless a
// person is typing, and so saw the message, it then ends with an error.
func (s *Session) Prompt(ctx context.Context, in io.Reader, typed bool, o Output) error {
	if typed {
		fmt.Fprintln(o.Stderr, s.help())
	} else {
		in = userfile.Text(ctx, in)
	}
	lines, refused := bufio.NewScanner(in), 0
	for number := 1; ; number++ {
		if typed {
			fmt.Fprint(o.Stderr, "\nexample> ")
		}
		line, err := readLine(ctx, lines)
		if err != nil && typed {
			fmt.Fprintln(o.Stderr) // Ctrl-C and Ctrl-D leave the cursor after the prompt
		}
		if errors.Is(err, io.EOF) || s.command(line) == "quit" {
			break
		} else if err != nil {
			return fmt.Errorf("line %d: %w", number, err)
		}
		switch changed, err := s.obey(line, o); {
		case err != nil && typed:
			fmt.Fprintln(o.Stderr, err)
		case err != nil:
			fmt.Fprintf(o.Stderr, "line %d: %v\n", number, err)
			if !isRepeat(err) {
				refused++
			}
		case changed && !o.forPrograms():
			if err := s.Answer(o); err != nil {
				return err
			}
			if !typed {
				fmt.Fprintln(o.Stdout)
			}
		}
	}
	return s.finish(refused, o)
}

func (s *Session) finish(refused int, o Output) error {
	if o.forPrograms() {
		if err := s.Answer(o); err != nil {
			return err
		}
	}
	if refused > 0 {
		return fmt.Errorf("the answers leave out %d of the input's lines", refused)
	}
	return nil
}

// readLine gives up when ctx is done, which a read from a terminal does not.
func readLine(ctx context.Context, lines *bufio.Scanner) (string, error) {
	scanned := make(chan bool, 1)
	go func() { scanned <- lines.Scan() }()
	select {
	case <-ctx.Done():
		return "", ctx.Err()
	case ok := <-scanned:
		switch {
		case ok:
			return userfile.Clean(lines.Text()), nil
		case errors.Is(lines.Err(), bufio.ErrTooLong):
			return "", errTooLong
		case lines.Err() != nil:
			return "", lines.Err()
		}
		return "", io.EOF
	}
}

// command returns the command on a line, or nothing. A lexicon may have an
// example called undo, so examples come first, and :undo is a command too.
func (s *Session) command(line string) string {
	word := strings.ToLower(strings.TrimPrefix(line, ":"))
	if word == "exit" {
		word = "quit"
	}
	if !slices.Contains([]string{"undo", "reset", "help", "quit"}, word) {
		return ""
	}
	if _, err := s.domain.Example(line); err == nil {
		return ""
	}
	return word
}

// obey carries out a line, and reports whether it changed the examples.
func (s *Session) obey(line string, o Output) (changed bool, err error) {
	switch s.command(line) {
	case "undo":
		s.keep(max(0, len(s.given)-1))
	case "reset":
		s.keep(0)
	case "help":
		fmt.Fprintln(o.Stderr, s.help())
		return false, nil
	default:
		if line == "" {
			return false, nil
		}
		err = s.Add(line)
	}
	return err == nil, err
}

func (s *Session) help() string {
	sample := domains.Shown(s.domain.ExampleName(s.domain.Lexicon().Examples() / 2))
	return table.Wrap(fmt.Sprintf("Type examples one at a time, such as %s. Also: undo, reset, help, quit.", sample), table.Width)
}
