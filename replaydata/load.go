package replaydata

import (
	"bytes"
	"context"
	"fmt"
	"maps"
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
	Domain     domains.Grammar
	Logs       []game.Log // H0 and H1, for the standard protocol
	PaperLogs  []game.Log // H0 and H1 as the paper's figures use them; none for regex3500
	Released   ranking.Ranking
	Incomplete bool    // Released leaves out programs, which come last
	Files      []File  // those it was read from
	Dropped    Dropped // examples left out of Logs
	Outside    int     // examples of Logs that are not in the sample, and so not in PaperLogs
}

// A release is the files of a domain, and what to make of them.
type release struct {
	lists   []File // those that build needs
	logs    []File
	ranking File
	build   func(name string, lists [][]string) (domains.Grammar, error)
	addLogs func(set *Dataset, logs [][]entry)
}

var releases = map[string]release{
	Animals:   {nil, []File{AnimalsLiteralLog, AnimalsPragmaticLog}, AnimalsRanking, buildAnimals, (*Dataset).addAnimalsLogs},
	Regex:     {[]File{RegexPrograms, RegexSample}, []File{RegexLog}, RegexRanking, buildRegexes, (*Dataset).addPaperRegexLogs},
	Regex3500: {[]File{Regex3500Programs, Regex3500Sample}, []File{RegexLog}, Regex3500Ranking, buildRegexes, (*Dataset).addRegexLogs},
}

func buildAnimals(string, [][]string) (domains.Grammar, error) { return animals.New(), nil }

func buildRegexes(name string, lists [][]string) (domains.Grammar, error) {
	return regex.FromLists(name, lists[0], lists[1])
}

// Load returns the dataset of Animals, Regex or Regex3500.
func Load(ctx context.Context, store Store, domain string) (*Dataset, error) {
	set, err := LoadWithoutLogs(ctx, store, domain)
	if err != nil {
		return nil, err
	}
	var logs [][]entry
	builder := newLogBuilder(set.Domain, RefuseUnknown)
	for _, f := range releases[domain].logs {
		data, err := store.Read(ctx, f)
		if err != nil {
			return nil, err
		}
		if err := builder.read(ctx, f.Name(), bytes.NewReader(data)); err != nil {
			return nil, err
		}
		logs, builder.entries = append(logs, builder.entries), nil
		set.Files = append(set.Files, f)
	}
	set.Dropped = builder.dropped()
	releases[domain].addLogs(set, logs)
	return set, nil
}

// LoadWithoutLogs returns a dataset that has only the domain and the authors' annealed ranking.
func LoadWithoutLogs(ctx context.Context, store Store, domain string) (*Dataset, error) {
	r, ok := releases[domain]
	if !ok {
		return nil, fmt.Errorf("no data was released for the domain %q, only for %s", domain, strings.Join(slices.Sorted(maps.Keys(releases)), ", "))
	}
	var lists [][]string
	for _, f := range r.lists {
		data, err := store.Read(ctx, f)
		if err != nil {
			return nil, err
		}
		lists = append(lists, strings.Fields(string(data)))
	}
	d, err := r.build(domain, lists)
	if err != nil {
		return nil, err
	}
	data, err := store.Read(ctx, r.ranking)
	if err != nil {
		return nil, err
	}
	released, warnings, err := ranking.Read(ctx, r.ranking.Name(), bytes.NewReader(data), d)
	if err != nil {
		return nil, err
	}
	return &Dataset{Domain: d, Released: released, Incomplete: len(warnings) > 0, Files: slices.Concat(r.lists, []File{r.ranking})}, nil
}

func (set *Dataset) addAnimalsLogs(logs [][]entry) {
	set.Logs = humanLogs(interactions(logs[0], noCondition), interactions(logs[1], noCondition))
	set.PaperLogs = set.Logs
}

// The blue robot is taken for the literal one and the green for the pragmatic
// one: only so does the released ranking score what the paper prints.
const literalRobot, pragmaticRobot = "b", "g"

func (set *Dataset) addRegexLogs(logs [][]entry) {
	entries := logs[0]
	set.Logs = humanLogs(interactions(entries, literalRobot), interactions(entries, pragmaticRobot))
	for i, e := range entries {
		entries[i].Examples = slices.DeleteFunc(slices.Clone(e.Examples), func(u rsa.Example) bool { return u.Number == rsa.Outside })
		set.Outside += len(e.Examples) - len(entries[i].Examples)
	}
}

func (set *Dataset) addPaperRegexLogs(logs [][]entry) {
	set.addRegexLogs(logs) // which leaves only the sampled strings in the entries
	set.PaperLogs = humanLogs(pooled(logs[0]), interactions(logs[0], pragmaticRobot))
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
