package replaydata

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/regex"
	"pragrank/game"
	"pragrank/ranking"
	"pragrank/rsa"
)

// The domains that have released data.
const (
	Animals   = "animals"
	Regex     = "regex"
	Regex3500 = "regex3500"
)

// A Dataset is a domain with all that was released for it.
type Dataset struct {
	Domain    domains.Grammar
	Logs      []game.Log // H0 and H1, for the standard protocol
	PaperLogs []game.Log // H0 and H1 as the paper's figures use them; none for regex3500
	Released  ranking.Ranking
	Files     []File  // those it was read from
	Dropped   Dropped // examples left out of Logs
	Outside   int     // examples of Logs that are not in the sample, and so not in PaperLogs
}

// A release is the files of a domain.
type release struct {
	lists   []File // the regexes and the strings; none for Animals
	logs    []File
	ranking File
}

func releaseOf(domain string) (release, error) {
	switch domain {
	case Animals:
		return release{nil, []File{AnimalsLiteralLog, AnimalsPragmaticLog}, AnimalsRanking}, nil
	case Regex:
		return release{[]File{RegexPrograms, RegexSample}, []File{RegexLog}, RegexRanking}, nil
	case Regex3500:
		return release{[]File{Regex3500Programs, Regex3500Sample}, []File{RegexLog}, Regex3500Ranking}, nil
	default:
		return release{}, fmt.Errorf("no data was released for the domain %q, only for %s, %s and %s", domain, Animals, Regex, Regex3500)
	}
}

// Load returns the dataset of Animals, Regex or Regex3500.
func Load(ctx context.Context, store Store, domain string) (*Dataset, error) {
	files, err := releaseOf(domain)
	if err != nil {
		return nil, err
	}
	set := &Dataset{Files: slices.Concat(files.lists, files.logs, []File{files.ranking})}
	if set.Domain, err = LoadDomain(ctx, store, domain); err != nil {
		return nil, err
	}
	if set.Released, err = LoadRanking(ctx, store, set.Domain); err != nil {
		return nil, err
	}
	var logs [][]entry
	builder := newLogBuilder(set.Domain, RefuseUnknown)
	for _, f := range files.logs {
		data, err := store.Read(ctx, f)
		if err != nil {
			return nil, err
		}
		if err := builder.read(ctx, f.Name(), bytes.NewReader(data)); err != nil {
			return nil, err
		}
		logs, builder.entries = append(logs, builder.entries), nil
	}
	set.Dropped = builder.dropped()
	if domain == Animals {
		set.Logs = humanLogs(interactions(logs[0], noCondition), interactions(logs[1], noCondition))
		set.PaperLogs = set.Logs
	} else {
		set.addRegexLogs(logs[0])
	}
	return set, nil
}

// LoadDomain returns Animals, which needs no file, Regex or Regex3500.
func LoadDomain(ctx context.Context, store Store, domain string) (domains.Grammar, error) {
	if domain == Animals {
		return animals.New(), nil
	}
	files, err := releaseOf(domain)
	if err != nil {
		return nil, err
	}
	var lists [][]string
	for _, f := range files.lists {
		data, err := store.Read(ctx, f)
		if err != nil {
			return nil, err
		}
		lists = append(lists, strings.Fields(string(data)))
	}
	d, err := regex.FromLists(domain, lists[0], lists[1])
	if err != nil {
		return nil, err
	}
	return d, nil
}

// LoadRanking returns the authors' annealed ranking of a domain from LoadDomain.
// That of Regex leaves out one program, which comes last.
func LoadRanking(ctx context.Context, store Store, d domains.Domain) (ranking.Ranking, error) {
	files, err := releaseOf(d.Name())
	if err != nil {
		return nil, err
	}
	data, err := store.Read(ctx, files.ranking)
	if err != nil {
		return nil, err
	}
	r, _, err := ranking.Read(ctx, files.ranking.Name(), bytes.NewReader(data), d)
	return r, err
}

// addRegexLogs takes the blue robot for the literal one and the green for the
// pragmatic one: only so does the released ranking score what the paper prints.
func (set *Dataset) addRegexLogs(entries []entry) {
	const literal, pragmatic = "b", "g"
	set.Logs = humanLogs(interactions(entries, literal), interactions(entries, pragmatic))
	for i, e := range entries {
		entries[i].Examples = slices.DeleteFunc(slices.Clone(e.Examples), func(u rsa.Example) bool { return u.Number == rsa.Outside })
		set.Outside += len(e.Examples) - len(entries[i].Examples)
	}
	if set.Domain.Name() == Regex {
		set.PaperLogs = humanLogs(pooled(entries), interactions(entries, pragmatic))
	}
}

// pooled joins each participant's two interactions for a target, which are
// adjacent. The paper's printed H0 figures are met by this and by neither alone.
func pooled(entries []entry) []game.Interaction {
	var joined []game.Interaction
	for pair := range slices.Chunk(entries, 2) {
		both := pair[0].Interaction
		both.Examples = slices.Clone(both.Examples)
		for _, u := range pair[1].Examples {
			if !slices.ContainsFunc(both.Examples, func(given rsa.Example) bool { return given.Number == u.Number }) {
				both.Examples = append(both.Examples, u)
			}
		}
		joined = append(joined, both)
	}
	return joined
}

func humanLogs(h0, h1 []game.Interaction) []game.Log {
	return []game.Log{{Name: "H0", Source: game.Human, Interactions: h0}, {Name: "H1", Source: game.Human, Interactions: h1}}
}
