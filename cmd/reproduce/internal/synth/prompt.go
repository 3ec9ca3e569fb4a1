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
	"pragrank/rsa"
)

// Run answers once for all the given examples.
func (s *Session) Run(examples []rsa.Utterance, o Output) error {
	for _, said := range examples {
		if err := s.Add(said); isRepeat(err) {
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
		if errors.Is(err, io.EOF) || s.command(line) == quit {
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
			return lines.Text(), nil
		case errors.Is(lines.Err(), bufio.ErrTooLong):
			return "", errTooLong
		case lines.Err() != nil:
			return "", lines.Err()
		}
		return "", io.EOF
	}
}

// The commands of the prompt. Only not takes an example after it.
const not, undo, reset, help, quit = "not", "undo", "reset", "help", "quit"

// commandWord returns the command that a line looks like, or nothing.
func commandWord(line string) string {
	word, _, hasMore := strings.Cut(strings.ToLower(strings.TrimPrefix(userfile.Clean(line), ":")), " ")
	if word == "exit" {
		word = quit
	}
	if word == not || !hasMore && slices.Contains([]string{undo, reset, help, quit}, word) {
		return word
	}
	return ""
}

// command returns the command on a line, or nothing. A lexicon may have an example
// called undo, so examples come first, and :undo is a command too. Where any text
// is an example, the colon decides.
func (s *Session) command(line string) string {
	word := commandWord(line)
	if word == "" || domains.IsFreeText(s.domain) && strings.HasPrefix(line, ":") {
		return word
	}
	if _, err := domains.Typed(s.domain, rsa.Utterance{Text: line}); err == nil {
		return ""
	}
	return word
}

// obey carries out a line, and reports whether it changed the examples.
func (s *Session) obey(line string, o Output) (changed bool, err error) {
	switch s.command(line) {
	case not:
		_, text, _ := strings.Cut(strings.TrimLeft(line, " "), " ")
		if text == "" {
			return false, errors.New("a negative example goes after the word not, on the same line")
		}
		err = s.Add(rsa.Utterance{Text: text, Negative: true})
	case undo:
		s.keep(max(0, len(s.given)-1))
	case reset:
		s.keep(0)
	case help:
		fmt.Fprintln(o.Stderr, s.help())
		return false, nil
	default:
		free := domains.IsFreeText(s.domain)
		if line == "" || !free && userfile.Clean(line) == "" {
			return false, nil
		}
		if word := commandWord(line); free && word != "" {
			fmt.Fprintf(o.Stderr, "%.60q is taken as an example; the command is :%s\n", line, word)
		}
		err = s.Add(rsa.Utterance{Text: line})
	}
	return err == nil, err
}

func (s *Session) help() string {
	lex, commands := s.domain.Lexicon(), "not EXAMPLE, undo, reset, help, quit"
	if domains.IsFreeText(s.domain) {
		commands = ":" + strings.ReplaceAll(commands, ", ", ", :")
	}
	sample := domains.Shown(s.domain, lex.Example(lex.Examples()/2))
	return table.Wrap(fmt.Sprintf("Type examples one at a time, such as %s. Also: %s.", sample, commands), table.Width)
}
