package pipeline

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"pragrank/domains/custom"
	"pragrank/domains/patterns"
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
	Domains     []string // of the catalog, asked for by name, so that no other may stand in
	Default     string   // the domain if none is named or given; if empty, those of the paper
	WithoutLogs bool     // leave the human logs unread
	SampleSeed  uint64   // of the strings that are sampled from patterns

	// The user's own files.
	Lexicon           string
	Alternatives      rsa.Alternatives
	Patterns, Strings string
	Log               string
	Unknown           replaydata.Drop // for the log's unknown examples
	False             replaydata.Drop // for its false ones
	Rankings          []NamedFile
	Externals         []External
}

// A NamedFile is a ranking file, and the name of its listener.
type NamedFile struct{ Name, Path string }

// Files returns the paths of the user's own files.
func (c Choice) Files() []string {
	paths := []string{c.Lexicon, c.Patterns, c.Strings, c.Log}
	for _, file := range c.Rankings {
		paths = append(paths, file.Path)
	}
	for _, e := range c.Externals {
		paths = append(paths, e.Predictions)
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}

// Subjects loads the chosen subjects. Where some of the public data cannot be had,
// it does without all of it, with a warning.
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
	if c.Patterns != "" {
		files := patterns.Files{Patterns: c.Patterns, Strings: c.Strings, Seed: c.SampleSeed}
		d, warnings, err := files.Read(ctx, custom.Name)
		to.Warn(warnings...)
		return []*catalog.Subject{{Domain: d, LexiconNotes: warnings}}, err
	}
	rows := slices.DeleteFunc(slices.Clone(catalog.Domains), func(row catalog.Domain) bool { return !c.takes(row) })
	c.Store.Say = to.Say
	for _, row := range rows {
		s, err := c.load(ctx, row)
		if errors.Is(err, replaydata.ErrUnavailable) && !c.RequireData {
			return c.standIns(rows, err, to)
		} else if err != nil {
			return nil, err
		}
		s.HostsStudy = row.HostsStudy
		subjects = append(subjects, s)
	}
	return subjects, nil
}

func (c Choice) takes(row catalog.Domain) bool {
	switch {
	case len(c.Domains) > 0:
		return slices.Contains(c.Domains, row.Name)
	case c.Default != "":
		return row.Name == c.Default
	}
	return row.InAll
}

func (c Choice) load(ctx context.Context, row catalog.Domain) (*catalog.Subject, error) {
	if row.Load == nil {
		return &catalog.Subject{Domain: row.Build()}, nil
	}
	return row.Load(ctx, catalog.Request{
		Store: c.Store, Name: row.Name, WithLogs: !c.WithoutLogs && c.Log == "", Seed: c.SampleSeed,
	})
}

// standIns builds every domain from its grammar, so that people never stand beside simulated speakers in their place.
func (c Choice) standIns(rows []catalog.Domain, cause error, to *progress.Reporter) ([]*catalog.Subject, error) {
	var subjects []*catalog.Subject
	for _, row := range rows {
		if row.Build == nil {
			return nil, cause
		}
		d := row.Build()
		// A user's files name the programs of the domain that they were made for.
		if d.Name() != row.Name && len(c.Domains)+len(c.Files()) > 0 {
			return nil, fmt.Errorf("%w; %s needs it, and --domain %s does not", cause, row.Name, d.Name())
		}
		i := slices.IndexFunc(subjects, func(earlier *catalog.Subject) bool { return earlier.Domain.Name() == d.Name() })
		if i < 0 {
			i, subjects = len(subjects), append(subjects, &catalog.Subject{Domain: d})
		}
		subjects[i].HostsStudy = subjects[i].HostsStudy || row.HostsStudy
	}
	to.Warn(fmt.Sprintf("%v; domains built from their grammars stand in, with no human logs", cause))
	return subjects, nil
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
