// Package external lets a listener be a program in any language, or a file of its answers.
//
// The program reads a [Prompt] a line and writes an answer a line, as JSON in UTF-8. An
// answer has the programs that are tied for first, or none:
//
//	{"examples": ["001", "0001"]}
//	{"top": ["0+1{1}"]}
//
// A file of predictions has both on each line, in any order:
//
//	{"examples": ["001", "0001"], "top": ["0+1{1}"]}
//
// A [Listener] asks each distinct prompt once, and saves each answer in that form as it
// comes. A name that is no program of the domain is wrong, and takes its share of a tie.
// In a domain that implements [domains.Languages], any spelling of a program is that program.
//
// replay.External plays logs against a Listener. [Export] gives the data to the other side.
package external

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"pragrank/domains"
	"pragrank/rsa"
)

// DefaultTimeout leaves time to load a model before the first answer.
const DefaultTimeout = 2 * time.Minute

// Options say where a listener's answers come from. With both a Command and
// Predictions, the command is asked only what the file lacks.
type Options struct {
	Command     string        // for sh, or on Windows for cmd
	Predictions string        // the path of a file
	Timeout     time.Duration // for one answer; zero means DefaultTimeout
	// SaveAs is the start of the path of a new file for the command's answers, to which
	// "-1.jsonl" or the next free number is added. If it is empty, none are saved.
	SaveAs string
	// Say, if set, gets each line of the command's standard error, from another goroutine.
	Say func(string)
}

// A Listener has the answers of one command or file, for one domain. It is not safe for concurrent use.
type Listener struct {
	options  Options
	programs programs
	answers  map[string]answer // by the prompt's key
	process  *process          // nil until it is needed, and after it failed
	saved    journal
	startup  time.Duration
}

type answer struct {
	prompt Prompt
	top    []int
	took   time.Duration // zero if it was not timed
}

// Open reads the predictions, if there are any. The command starts when it is first
// needed, and Close ends it.
func Open(ctx context.Context, d domains.Domain, o Options) (*Listener, error) {
	if o.Command == "" && o.Predictions == "" || o.Timeout < 0 {
		return nil, errors.New("an external listener needs a command or predictions, and no negative timeout")
	}
	o.Timeout = cmp.Or(o.Timeout, DefaultTimeout)
	l := &Listener{options: o, programs: programs{domain: d, numbers: map[string]int{}}, answers: map[string]answer{}}
	if o.Predictions != "" {
		if err := l.readPredictions(ctx); err != nil {
			return nil, err
		}
	}
	return l, nil
}

// Domain returns the domain that the listener was opened for.
func (l *Listener) Domain() domains.Domain { return l.programs.domain }

// Top returns the programs that the listener ties for first, in ascending order. Numbers
// past the lexicon's last are programs outside it. The caller must not change the slice.
// After an error the command has ended, and the next new prompt starts it again.
func (l *Listener) Top(ctx context.Context, p Prompt) ([]int, error) {
	key := p.key()
	if a, known := l.answers[key]; known {
		return a.top, nil
	}
	if l.options.Command == "" {
		return nil, fmt.Errorf("%s has no prediction for %.300s", l.options.Predictions, p)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	// A folder that takes no file must show before an answer is paid for.
	if err := l.beginSaving(); err != nil {
		return nil, fmt.Errorf("saving answers: %w", err)
	}
	names, took, err := l.ask(ctx, p)
	if err != nil {
		return nil, err
	}
	if err := l.saved.append(line{p, names}); err != nil {
		return nil, fmt.Errorf("saving answers: %w", err)
	}
	l.answers[key] = answer{p, l.programs.set(names), took}
	return l.answers[key].top, nil
}

// ask puts a prompt to the command. The time of its first answer counts as its start-up.
func (l *Listener) ask(ctx context.Context, p Prompt) (names []string, took time.Duration, err error) {
	begun, first := time.Now(), l.process == nil
	if first {
		if l.process, err = start(l.options.Command, l.Domain().Name(), l.options.Say); err != nil {
			return nil, 0, fmt.Errorf("starting the command: %w", err)
		}
	}
	if names, err = l.process.ask(ctx, p, l.options.Timeout); err != nil {
		l.process = nil
		return nil, 0, err
	}
	if first {
		l.startup = time.Since(begun)
		return names, 0, nil
	}
	return names, time.Since(begun), nil
}

// Ask gets an answer to each prompt. Progress may be nil.
func (l *Listener) Ask(ctx context.Context, prompts []Prompt, progress func(done, total int)) error {
	missing := slices.DeleteFunc(slices.Clone(prompts), func(p Prompt) bool {
		_, known := l.answers[p.key()]
		return known
	})
	for i, p := range missing {
		if _, err := l.Top(ctx, p); err != nil {
			return fmt.Errorf("%d of %d prompts have no answer: %w", len(missing)-i, len(prompts), err)
		}
		if progress != nil {
			progress(i+1, len(missing))
		}
	}
	return nil
}

// Close ends the command and all that it started. The answers stay usable. It is
// an error if the command gave more answers than it was asked for.
func (l *Listener) Close() (err error) {
	if l.process != nil {
		err, l.process = l.process.finish(), nil
	}
	return errors.Join(err, l.saved.close())
}

// ProgramName names a program of Top, in the lexicon or outside it.
func (l *Listener) ProgramName(w int) string { return l.programs.name(w) }

// Outside counts those of the prompts whose answers have a program outside the lexicon.
func (l *Listener) Outside(prompts []Prompt) (answers int) {
	for _, p := range prompts {
		if slices.ContainsFunc(l.answers[p.key()].top, l.programs.isOutside) {
			answers++
		}
	}
	return answers
}

// Checksum returns a SHA-256 of all the answers so far, whatever their order and spelling.
func (l *Listener) Checksum() string {
	h := sha256.New()
	for prediction := range l.predictions {
		h.Write(prediction.encode())
	}
	return fmt.Sprintf("%x", h.Sum(nil))
}

// predictions yields the answers so far, sorted.
func (l *Listener) predictions(yield func(line) bool) {
	for _, key := range slices.Sorted(maps.Keys(l.answers)) {
		if a := l.answers[key]; !yield(line{a.prompt, l.programs.names(a.top)}) {
			return
		}
	}
}

// Names is Top for someone who gives examples, and reads the names of programs.
func (l *Listener) Names(ctx context.Context, examples []rsa.Example) ([]string, error) {
	top, err := l.Top(ctx, PromptOf(l.Domain(), examples))
	names := make([]string, len(top))
	for i, w := range top {
		names[i] = l.programs.name(w)
	}
	return names, err
}
