package catalog

import (
	"context"
	"fmt"
	"slices"

	"pragrank/domains"
	"pragrank/domains/animals"
	"pragrank/domains/regex"
	"pragrank/experiments/replay"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/ranking"
	"pragrank/replaydata"
)

// A Domain is a built-in domain.
type Domain struct {
	Name       string
	Definition string // one line, for the glossary
	// Load, if set, reads it from the public data.
	Load func(context.Context, Request) (*Subject, error)
	// Build makes it without data or, if it has Load, makes what stands in for it.
	Build func() domains.Domain

	InAll      bool // it is one of the paper's, which commands take unless told otherwise
	InStudy    bool // the study has pages for it
	HostsStudy bool // the paper's study used it; it is the default of synth and study too
}

// A Request says how to load a domain.
type Request struct {
	Store    replaydata.Store
	Name     string
	WithLogs bool   // of people
	Seed     uint64 // for a domain that samples its examples
}

func buildAnimals() domains.Domain { return animals.New() }
func buildRegexes() domains.Domain { return regex.FromGrammar() }

// Domains are the built-in domains.
var Domains = []Domain{
	{Name: replaydata.Animals, Load: loadReleased, Build: buildAnimals, InAll: true, InStudy: true,
		Definition: "patterns of pigs and chickens on a grid; an example reveals one cell"},
	{Name: replaydata.Regex, Load: loadReleased, Build: buildRegexes, InAll: true, InStudy: true,
		Definition: "350 regular expressions over 0 and 1; an example is a string that matches"},
	{Name: replaydata.Regex3500, Load: loadReleased, Build: buildRegexes, InAll: true, InStudy: true, HostsStudy: true,
		Definition: "3,500 such expressions, as in the paper's user study"},
	{Name: regex.GrammarName, Build: buildRegexes, InStudy: true,
		Definition: "such expressions generated from their grammar, which needs no download"},
	{Name: replaydata.Regex2024, Load: loadRegex2024,
		Definition: "25,468 regular expressions from a later study; an example is a string that matches, or does not"},
}

// DomainNames returns the names of the rows that pick accepts, or of all for nil.
func DomainNames(pick func(Domain) bool) (names []string) {
	for _, d := range Domains {
		if pick == nil || pick(d) {
			names = append(names, d.Name)
		}
	}
	return names
}

// StudyDomain returns the name of the domain that hosts the study.
func StudyDomain() string { return DomainNames(func(d Domain) bool { return d.HostsStudy })[0] }

// A Subject is a domain with the logs and rankings that there are for it.
type Subject struct {
	Domain     domains.Domain
	Logs       []game.Log // of people; without any, simulated speakers stand in
	PaperLogs  []game.Log
	Rankings   []Given
	HostsStudy bool

	// What its results record of how it was read.
	Files                  []recipe.Input // the public ones
	LexiconNotes, LogNotes []string
}

// A Given is a ranking that was read, and not distilled.
type Given struct {
	Name    string
	Kind    replay.Kind
	Ranking ranking.Ranking
	Notes   []string // on programs that it leaves out
}

// Given returns the named ranking, and whether there is one.
func (s *Subject) Given(name string) (Given, bool) {
	if i := slices.IndexFunc(s.Rankings, func(g Given) bool { return g.Name == name }); i >= 0 {
		return s.Rankings[i], true
	}
	return Given{}, false
}

func loadReleased(ctx context.Context, r Request) (*Subject, error) {
	load, name := replaydata.LoadWithoutLogs, r.Name
	if r.WithLogs {
		load = replaydata.Load
	}
	data, err := load(ctx, r.Store, name)
	if err != nil {
		return nil, err
	}
	s := &Subject{Domain: data.Domain, Logs: data.Logs, PaperLogs: data.PaperLogs, Files: pinnedInputs(data.Files)}
	s.Rankings = []Given{{Name: Released, Kind: replay.Exact, Ranking: data.Released}}
	if data.Incomplete {
		s.Rankings[0].Notes = []string{fmt.Sprintf("The released ranking of %s is incomplete; what it leaves out comes last.", name)}
	}
	if n := data.Dropped.False + data.Dropped.Repeated; n > 0 {
		s.LogNotes = []string{fmt.Sprintf("On %s, people's examples that are false of their targets or repeated are dropped: %d.", name, n)}
	}
	if data.Outside > 0 && len(data.PaperLogs) > 0 {
		s.LogNotes = append(s.LogNotes, fmt.Sprintf("On %s, the paper protocol drops those outside the sampled strings: %d.", name, data.Outside))
	}
	return s, nil
}

func loadRegex2024(ctx context.Context, r Request) (*Subject, error) {
	d, err := replaydata.LoadRegex2024(ctx, r.Store, r.Seed)
	if err != nil {
		return nil, err
	}
	s := &Subject{Domain: d, Files: pinnedInputs([]replaydata.File{replaydata.Regex2024Patterns})}
	if !r.WithLogs {
		return s, nil
	}
	s.LogNotes = []string{fmt.Sprintf("The data of %s is by %s.", r.Name, replaydata.Regex2024Log.Source.Credit)}
	log, err := replaydata.LoadRegex2024Log(ctx, r.Store, d)
	s.Logs, s.Files = []game.Log{log}, append(s.Files, pinnedInputs([]replaydata.File{replaydata.Regex2024Log})...)
	return s, err
}
