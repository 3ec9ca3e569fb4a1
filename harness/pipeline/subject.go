package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/domains/custom"
	"pragrank/experiments/replay"
	"pragrank/harness/catalog"
	"pragrank/internal/progress"
	"pragrank/ranking"
	"pragrank/replaydata"
	"pragrank/rsa"
)

// A Choice says which subjects to work on.
type Choice struct {
	Store       replaydata.Store
	RequireData bool     // missing data is an error, and nothing stands in for it
	Domains     []string // of the catalog; with none and no Lexicon, those of the paper
	WithoutLogs bool     // leave the human logs unread

	// The user's own files.
	Lexicon      string
	Alternatives rsa.Alternatives
	Log          string
	Unknown      replaydata.Drop // for the log's unknown examples
	False        replaydata.Drop // for its false ones
	Rankings     []NamedFile
}

// A NamedFile is a ranking file, and the name of its listener.
type NamedFile struct{ Name, Path string }

// Files returns the paths of the user's own files.
func (c Choice) Files() []string {
	paths := []string{c.Lexicon, c.Log}
	for _, file := range c.Rankings {
		paths = append(paths, file.Path)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Subjects loads the chosen subjects. Where the public data cannot be had, a
// domain built from its grammar stands in, with a warning.
func (c Choice) Subjects(ctx context.Context, to *progress.Reporter) ([]*catalog.Subject, error) {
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

func (c Choice) domains(ctx context.Context, to *progress.Reporter) (subjects []*catalog.Subject, err error) {
	if c.Lexicon != "" {
		d, warnings, err := custom.ReadFile(ctx, c.Lexicon, c.Alternatives)
		to.Warn(warnings...)
		return []*catalog.Subject{{Domain: d, LexiconNotes: warnings}}, err
	}
	warned := false
	for _, row := range catalog.Domains {
		if !slices.Contains(c.Domains, row.Name) && (len(c.Domains) > 0 || !row.InAll) {
			continue
		}
		s, unavailable, err := c.load(ctx, row)
		if err != nil {
			return nil, err
		}
		if unavailable != nil && !warned {
			to.Warn(fmt.Sprintf("%v; domains built from their grammars stand in, with no human logs", unavailable))
			warned, c.Store.Offline = true, true // one time-out is enough
		}
		i := slices.IndexFunc(subjects, func(earlier *catalog.Subject) bool { return earlier.Domain.Name() == s.Domain.Name() })
		if i < 0 {
			i, subjects = len(subjects), append(subjects, s)
		}
		subjects[i].HostsStudy = subjects[i].HostsStudy || row.HostsStudy
	}
	return subjects, nil
}

// load returns a domain's subject, or its stand-in and why that was needed.
func (c Choice) load(ctx context.Context, row catalog.Domain) (s *catalog.Subject, unavailable, err error) {
	if row.Load == nil {
		return &catalog.Subject{Domain: row.Build()}, nil, nil
	}
	s, err = row.Load(ctx, c.Store, row.Name, !c.WithoutLogs && c.Log == "")
	if !errors.Is(err, replaydata.ErrUnavailable) || c.RequireData || row.Build == nil {
		return s, nil, err
	}
	standIn := row.Build()
	if standIn.Name() != row.Name && len(c.Files()) > 0 {
		return nil, nil, err // a user's files name the programs of the domain that was asked for
	}
	return &catalog.Subject{Domain: standIn}, err, nil
}

func (c Choice) addOwnFiles(ctx context.Context, s *catalog.Subject, to *progress.Reporter) (err error) {
	if c.Log != "" {
		s.Logs, s.LogNotes, err = replaydata.ReadLogFile(ctx, c.Log, s.Domain, c.Unknown|c.False)
		if err != nil {
			return err
		}
		to.Warn(s.LogNotes...)
	}
	for _, file := range c.Rankings {
		r, warnings, err := ranking.ReadFile(ctx, file.Path, s.Domain)
		if err != nil {
			return err
		}
		to.Warn(warnings...)
		s.Rankings = append(s.Rankings, catalog.Given{Name: file.Name, Kind: replay.Own, Ranking: r, Notes: warnings})
	}
	return nil
}
