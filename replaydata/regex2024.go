package replaydata

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"pragrank/domains"
	"pragrank/domains/patterns"
	"pragrank/game"
)

// Regex2024 is the domain of a later study's patterns, with other people's examples of them.
const Regex2024 = "regex2024"

var study2024 = Source{
	Owner: "saujasv", Repository: "generating-pragmatic-examples", Commit: "e9e06afd9494894f13723d78a85a99e0fe4780c4",
	Credit: `Vaduguru, Fried and Pu, "Generating Pragmatic Examples to Train Neural Program Synthesizers" ` +
		"(ICLR 2024), and their participants",
	OnlyFor: "--domain " + Regex2024,
}

// The files of Regex2024.
var (
	Regex2024Patterns = pin(study2024, "data/programs/heldout-programs-sub30.txt", 569104,
		"e973526a06582704a27413bd8a758a27ef5ee8dbcb6f9f787d55017630683fe4")
	Regex2024Log = pin(study2024, "data/replay-record.json", 175093,
		"b72884a1c2fad16ffbeea7d5dac61ebe038522987eca459976d657876f1ed1d7")
)

// LoadRegex2024 returns the patterns, with strings sampled from them by the seed.
func LoadRegex2024(ctx context.Context, store Store, seed uint64) (*patterns.Domain, error) {
	data, err := store.Read(ctx, Regex2024Patterns)
	if err != nil {
		return nil, err
	}
	return patterns.Sampled(ctx, Regex2024, strings.Fields(string(data)), seed)
}

// LoadRegex2024Log returns the log H, in the domain from LoadRegex2024. It has
// every interaction, whichever of the study's three listeners was spoken to.
func LoadRegex2024Log(ctx context.Context, store Store, d domains.Domain) (game.Log, error) {
	data, err := store.Read(ctx, Regex2024Log)
	if err != nil {
		return game.Log{}, err
	}
	var records map[string]record2024
	if err := json.Unmarshal(data, &records); err != nil {
		return game.Log{}, fmt.Errorf("%s: %w", Regex2024Log.Name(), err)
	}
	log := game.Log{Name: "H", Source: game.Human}
	for _, id := range slices.Sorted(maps.Keys(records)) {
		in, err := records[id].interaction(d)
		if err != nil {
			return game.Log{}, fmt.Errorf("%s: interaction %s: %w", Regex2024Log.Name(), id, err)
		}
		log.Interactions = append(log.Interactions, in)
	}
	return log, nil
}

type record2024 struct {
	User, Program string
	Examples      []struct{ String, Label string }
}

func (r record2024) interaction(d domains.Domain) (in game.Interaction, err error) {
	in.Participant = r.User
	if in.Target, err = d.Program(r.Program); err != nil {
		return in, err
	}
	for _, given := range r.Examples {
		u, err := d.Example(given.String)
		if err != nil {
			return in, err
		}
		if given.Label == "-" {
			u = domains.Negation(d, u)
		}
		in.Examples = append(in.Examples, u)
	}
	return in, nil
}
