// Package recipe records what a result was made from, and compares such records.
//
// Equal decides whether a stored result may be reused, and Contradiction whether
// two results may be shown together. No other code decides either.
package recipe

import (
	"bytes"
	"encoding/json"
	"slices"

	"pragrank/internal/distinct"
)

// A Recipe says what a result is and how it came about. It holds no clock time,
// so that the same seed gives the same bytes.
type Recipe struct {
	Experiment string `json:"experiment"`
	Domain     string `json:"domain,omitempty"` // empty for an experiment that has none
	// Part names the piece of the experiment's result that this is, such as one
	// listener on one log. It is empty for a whole result.
	Part  string `json:"part,omitempty"`
	Seed  uint64 `json:"seed"`
	Quick bool   `json:"quick"`
	// Simulated is set when generated data stood in for people's or published data.
	Simulated bool            `json:"simulated"`
	Version   string          `json:"version"`
	Build     string          `json:"build"` // tells apart executables that have one Version
	Command   string          `json:"command"`
	Machine   Machine         `json:"machine"`
	Inputs    []Input         `json:"inputs,omitempty"`
	Params    json.RawMessage `json:"parameters,omitempty"`
}

// An Input is something that results rest on, under the name that they show it
// by. Among one domain's results in a folder, each name means one thing.
type Input struct {
	Name string `json:"name"`
	// These three say what the name means: a checksum, or for what the program
	// makes itself, its settings in words and its seed.
	SHA256   string `json:"sha256,omitempty"`
	Settings string `json:"settings,omitempty"`
	Origin   string `json:"origin,omitempty"`
	// Shared is set if the name must mean one thing for all domains.
	Shared bool `json:"shared,omitempty"`
	// Notes say what was dropped, missing or unusual. Caveat is a few words for
	// the headings of tables, if the notes call for one.
	Notes  []string `json:"notes,omitempty"`
	Caveat string   `json:"caveat,omitempty"`
}

// The names of the inputs that reports look for.
const (
	Lexicon = "lexicon"
	OwnLog  = "your log"
)

// Ranking returns the name of the input that is a listener's ranking.
func Ranking(listener string) string { return "ranking " + listener }

func (in Input) equal(other Input) bool {
	return in.Name == other.Name && in.SHA256 == other.SHA256 && in.Settings == other.Settings && in.Origin == other.Origin
}

// Name returns the name of the result's file, less its ending: "replay-animals" or "theorem".
func (r Recipe) Name() string {
	if r.Domain == "" {
		return r.Experiment
	}
	return r.Experiment + "-" + r.Domain
}

// Input returns the named input, and whether there is one.
func (r Recipe) Input(name string) (Input, bool) {
	if i := slices.IndexFunc(r.Inputs, func(in Input) bool { return in.Name == name }); i >= 0 {
		return r.Inputs[i], true
	}
	return Input{}, false
}

// With returns r with further inputs.
func (r Recipe) With(inputs ...Input) Recipe {
	r.Inputs = slices.Concat(r.Inputs, inputs)
	return r
}

// A Place is where a part is stored. A folder has one part in each.
type Place struct{ Experiment, Domain, Part string }

// Place returns the recipe's.
func (r Recipe) Place() Place { return Place{r.Experiment, r.Domain, r.Part} }

// Equal reports whether the two give the same result: they have the same
// experiment, inputs, settings, seed and build.
func (r Recipe) Equal(other Recipe) bool {
	return r.Place() == other.Place() && r.Seed == other.Seed && r.Quick == other.Quick &&
		r.Build == other.Build && r.Build != unknownBuild &&
		bytes.Equal(r.Params, other.Params) && slices.EqualFunc(r.Inputs, other.Inputs, Input.equal)
}

// Contradiction returns the name of an input that means one thing in r and
// another in other, or "" if there is none.
func (r Recipe) Contradiction(other Recipe) string {
	for _, in := range r.Inputs {
		if theirs, ok := other.Input(in.Name); ok && !in.equal(theirs) && (in.Shared || r.Domain == other.Domain) {
			return in.Name
		}
	}
	return ""
}

// Encode returns an experiment's parameters as a Recipe holds them.
func Encode[P any](params P) json.RawMessage {
	encoded, _ := json.Marshal(params) // only NaN fails, and the experiment then refuses to run
	return encoded
}

// AnyQuick reports whether any of the recipes is of a quick run.
func AnyQuick(recipes []Recipe) bool {
	return slices.ContainsFunc(recipes, func(r Recipe) bool { return r.Quick })
}

// Notes returns the notes on the recipes' inputs, and their caveats, each once.
func Notes(recipes []Recipe) (notes, caveats []string) {
	for _, r := range recipes {
		for _, in := range r.Inputs {
			notes = distinct.Append(notes, in.Notes...)
			if in.Caveat != "" {
				caveats = distinct.Append(caveats, in.Caveat)
			}
		}
	}
	return notes, caveats
}

// Merge returns the first recipe as that of all the parts together: it has each of
// their inputs once, is quick if any is, and simulated if all are.
func Merge(parts []Recipe) Recipe {
	whole := parts[0]
	whole.Part, whole.Inputs = "", nil
	for _, part := range parts {
		whole.Quick, whole.Simulated = whole.Quick || part.Quick, whole.Simulated && part.Simulated
		for _, in := range part.Inputs {
			if _, known := whole.Input(in.Name); !known {
				whole.Inputs = append(whole.Inputs, in)
			}
		}
	}
	return whole
}
