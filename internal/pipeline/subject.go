package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/custom"
	"pragrank/domains/regex"
	"pragrank/experiments/distill"
	"pragrank/game"
	"pragrank/internal/progress"
	"pragrank/internal/results"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/rsa"
)

// A Subject is a domain with the logs and rankings that there are for it.
type Subject struct {
	Domain    domains.Domain
	Logs      []game.Log // of people; without any, simulated speakers stand in
	PaperLogs []game.Log
	Released  ranking.Ranking // nil if there is none
	Own       []distill.Given // the user's rankings
	files     []results.Input
}

// DomainNames returns the built-in domains. The last needs no data.
func DomainNames() []string {
	return []string{replaydata.Animals, replaydata.Regex, replaydata.Regex3500, regex.GrammarName}
}

// A Choice says which subjects to work on.
type Choice struct {
	Store       replaydata.Store
	RequireData bool     // missing data is an error, and nothing stands in for it
	Domains     []string // of DomainNames; with none and no Lexicon, those of the paper
	WithoutLogs bool     // leave the human logs unread

	// The user's own files.
	Lexicon      string
	Alternatives rsa.Alternatives
	Log          string
	Unknown      replaydata.Unknown
	Rankings     []NamedFile
}

// A NamedFile is a ranking file, and the name of its listener.
type NamedFile struct{ Name, Path string }

// Subjects loads the chosen subjects. Where the public data cannot be had, a
// domain built from its grammar stands in, with a warning.
func (c Choice) Subjects(ctx context.Context, to *progress.Reporter) ([]*Subject, error) {
	subjects, err := c.domains(ctx, to)
	if err != nil {
		return nil, err
	}
	for _, s := range subjects {
		if err := c.addOwnFiles(ctx, s, to); err != nil {
			return nil, err
		}
	}
	return subjects, nil
}

func (c Choice) domains(ctx context.Context, to *progress.Reporter) ([]*Subject, error) {
	if c.Lexicon != "" {
		d, warnings, err := custom.ReadFile(ctx, c.Lexicon, c.Alternatives)
		to.Warn(warnings...)
		return []*Subject{{Domain: d}}, err
	}
	names := c.Domains
	if len(names) == 0 {
		names = DomainNames()[:3]
	}
	var subjects []*Subject
	warned := false
	for _, name := range names {
		s, err := c.released(ctx, name)
		// A user's files name the programs of the domain that was asked for, so no other will do.
		exact := name != replaydata.Animals && (c.Log != "" || len(c.Rankings) > 0)
		if errors.Is(err, replaydata.ErrUnavailable) && !c.RequireData && !exact {
			if !warned {
				to.Warn(fmt.Sprintf("%v; domains built from their grammars stand in, with no human logs", err))
			}
			warned, c.Store.Offline = true, true // one time-out is enough
			s, err = fromGrammar(name), nil
		}
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(subjects, func(earlier *Subject) bool { return earlier.Domain.Name() == s.Domain.Name() }) {
			subjects = append(subjects, s)
		}
	}
	return subjects, nil
}

func (c Choice) released(ctx context.Context, name string) (*Subject, error) {
	if name == regex.GrammarName {
		return fromGrammar(name), nil
	}
	if c.WithoutLogs || c.Log != "" {
		d, err := replaydata.LoadDomain(ctx, c.Store, name)
		if err != nil {
			return nil, err
		}
		r, err := replaydata.LoadRanking(ctx, c.Store, d)
		return &Subject{Domain: d, Released: r}, err
	}
	data, err := replaydata.Load(ctx, c.Store, name)
	if err != nil {
		return nil, err
	}
	return &Subject{Domain: data.Domain, Logs: data.Logs, PaperLogs: data.PaperLogs, Released: data.Released, files: pinnedInputs(data.Files)}, nil
}

func pinnedInputs(files []replaydata.File) (inputs []results.Input) {
	for _, f := range files {
		inputs = append(inputs, results.Input{Name: f.Name(), SHA256: f.SHA256})
	}
	return inputs
}

func fromGrammar(name string) *Subject {
	if name == replaydata.Animals {
		return &Subject{Domain: animals.New()}
	}
	return &Subject{Domain: regex.FromGrammar()}
}

func (c Choice) addOwnFiles(ctx context.Context, s *Subject, to *progress.Reporter) error {
	if c.Log != "" {
		logs, warnings, err := replaydata.ReadLogFile(ctx, c.Log, s.Domain, c.Unknown)
		if to.Warn(warnings...); err != nil {
			return err
		}
		s.Logs = logs
	}
	for _, file := range c.Rankings {
		r, warnings, err := ranking.ReadFile(ctx, file.Path, s.Domain)
		if to.Warn(warnings...); err != nil {
			return err
		}
		s.Own = append(s.Own, distill.Given{Name: file.Name, Ranking: r})
		s.files = append(s.files, results.Input{Name: "ranking " + file.Name, SHA256: r.Checksum()})
	}
	return nil
}

// lexicon returns the input that identifies the subject's lexicon.
func (s *Subject) lexicon() results.Input {
	return results.Input{Name: results.Lexicon, SHA256: s.Domain.Lexicon().Checksum()}
}
