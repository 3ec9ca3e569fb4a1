package pipeline

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"pragrank/domains"
	"pragrank/experiments/replay"
	"pragrank/external"
	"pragrank/game"
	"pragrank/harness/catalog"
	"pragrank/internal/progress"
	"pragrank/internal/recipe"
	"pragrank/rsa"
)

// An External is a listener of the user's that has a command, a file of predictions, or both.
type External struct {
	Name, Command, Predictions string
	Timeout                    time.Duration
}

// answering is an External at work on one domain. Its errors name it.
type answering struct {
	External
	listener *external.Listener
	to       *progress.Reporter
	mu       sync.Mutex // a server may still be taking a step when it is closed
}

var unsafeInFileNames = regexp.MustCompile(`[^\pL\pN._-]`)

// open reads the predictions. The command's answers will be saved in the results folder dir.
func (e External) open(ctx context.Context, d domains.Domain, dir string, to *progress.Reporter) (*answering, error) {
	l, err := external.Open(ctx, d, external.Options{
		Command: e.Command, Predictions: e.Predictions, Timeout: e.Timeout,
		SaveAs: filepath.Join(dir, "answers", d.Name()+"-"+unsafeInFileNames.ReplaceAllString(e.Name, "_")),
		Say:    func(line string) { to.Say(e.Name + ": " + line) },
	})
	return &answering{External: e, listener: l, to: to}, err
}

// top returns the names of the programs that are tied for first after these examples.
func (a *answering) top(ctx context.Context, examples []rsa.Example) ([]string, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	names, err := a.listener.Names(ctx, examples)
	return names, a.explain(err)
}

func (a *answering) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, external.ErrTimeout):
		err = fmt.Errorf("%w\nIt must end each answer with a line break, and flush it. --timeout gives it longer", err)
	}
	return fmt.Errorf("listener %s on %s: %w", a.Name, a.listener.Domain().Name(), err)
}

// close ends the command, and says where its answers are.
func (a *answering) close() error {
	a.mu.Lock()
	defer a.mu.Unlock()
	err := a.listener.Close()
	switch saved := a.listener.Saved(); {
	case saved != "" && errors.Is(err, external.ErrSurplus):
		err = fmt.Errorf("%w; do not use those in %s", err, saved)
	case saved != "":
		a.to.Say(fmt.Sprintf("the answers of %s are in %s; to use them again, give --predictions %s",
			a.Name, saved, recipe.Quote(a.Name+"="+saved)))
	}
	return a.explain(err)
}

// ask gets every answer that the replay needs from the external listeners. It comes
// before any distilling, so that a broken command fails at once.
func (r *Run) ask(ctx context.Context, s *catalog.Subject, o ReplayOptions) (listeners []listener, err error) {
	if len(o.Externals) == 0 {
		return nil, nil
	}
	_, prompts, err := r.prompts(ctx, s, o.Prompting)
	if err != nil {
		return nil, err
	}
	if len(s.Logs) == 0 && !o.Simulated {
		return nil, fmt.Errorf("there is no log of people on %s for the listener %s: give --log, or --simulated "+
			"to let it hear simulated speakers, which takes thousands of answers", s.Domain.Name(), o.Externals[0].Name)
	}
	opened := make([]*answering, len(o.Externals))
	for i, e := range o.Externals {
		if opened[i], err = e.open(ctx, s.Domain, r.Folder.Dir, r.Reporter); err != nil {
			return nil, err
		}
	}
	for _, a := range opened {
		stage := r.Reporter.Stage(fmt.Sprintf("asking %s %d prompts on %s", a.Name, len(prompts), s.Domain.Name()))
		if err := errors.Join(a.explain(a.listener.Ask(ctx, prompts, stage)), a.close()); err != nil {
			return nil, err
		}
		answers := catalog.AnswersInput(a.Name, a.listener.Checksum(), a.Command != "")
		l := listener{replay.External(a.Name, a.listener), []recipe.Input{answers}}
		l.PeopleOnly = !o.Simulated
		listeners = append(listeners, l)
	}
	return listeners, nil
}

// Prompting says which logs an external listener hears.
type Prompting struct {
	Protocol  replay.Protocol // or empty for both
	Simulated bool            // also those of simulated speakers
}

// prompts returns the logs of the standard protocol, and all that an external listener is asked.
func (r *Run) prompts(ctx context.Context, s *catalog.Subject, p Prompting) ([]game.Log, []external.Prompt, error) {
	var logs, asked []game.Log
	if p.Simulated {
		simulated, err := r.simulate(ctx, s, speakersFor(s))
		if err != nil {
			return nil, nil, err
		}
		logs = simulated
	}
	logs = slices.Concat(s.Logs, logs)
	if p.Protocol != replay.Paper {
		asked = logs
	}
	if p.Protocol != replay.Standard {
		asked = slices.Concat(asked, s.PaperLogs)
	}
	return logs, external.Prompts(s.Domain, asked...), nil
}

// Export returns the subject's data, with the prompts that a replay asks. It needs no Folder.
func (r *Run) Export(ctx context.Context, s *catalog.Subject, p Prompting) (external.Export, error) {
	logs, prompts, err := r.prompts(ctx, s, p)
	return external.Export{Domain: s.Domain, Logs: logs, Prompts: prompts}, err
}
