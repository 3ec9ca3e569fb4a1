package store

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"

	"pragrank/harness/catalog"
	"pragrank/internal/recipe"
)

// format is the version of the files that this program writes, and the newest that it reads.
const format = 2

// A file holds an experiment's parts for one domain: a header that sums up their
// recipes, each part's own recipe, and their data joined as the experiment's Result.
//
//	{"format": 2, "experiment": "replay", "domain": "animals", "seed": 1, ..., "parts": [...], "data": {...}}
type file struct {
	header
	Parts []recipe.Recipe `json:"parts"`
	Data  json.RawMessage `json:"data"`
}

type header struct {
	Format int `json:"format"`
	recipe.Recipe
}

// Why a file cannot be read, for errors.Is.
var (
	ErrDamaged = errors.New("is damaged")
	ErrNewer   = errors.New("was written by a newer version of reproduce")
	errForeign = errors.New("is not the result that its name says")
)

// ourStart matches how every result file starts, and so tells one that was cut short from a user's file.
var ourStart = regexp.MustCompile(`^\{\s*"format":\s*\d+,\s*"experiment":|^$`)

// readFile returns the parts in the file at path, which is to hold the named result.
func readFile(path, name string) (parts []catalog.Part, version int, err error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, 0, errForeign
	}
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, 0, err
	}
	var f file
	err = json.Unmarshal(content, &f)
	switch named := f.Format > 0 && f.Experiment != ""; {
	case named && f.Name() != name, !named && !ourStart.Match(content):
		return nil, 0, errForeign
	case f.Format > format: // before err, as a newer file may well have other types
		return nil, 0, fmt.Errorf("%s %w: it has format %d, and this version reads up to %d", path, ErrNewer, f.Format, format)
	case err == nil:
		parts, err = f.decode()
	}
	if err != nil {
		return nil, 0, fmt.Errorf("%s %w (%w); run its experiment again, or remove the file", path, ErrDamaged, err)
	}
	return parts, f.Format, nil
}

func (f file) decode() ([]catalog.Part, error) {
	experiment, known := catalog.ExperimentNamed(f.Experiment)
	if !known {
		return nil, errors.New("it names no experiment")
	}
	data, err := experiment.Decode(f.Data)
	if err != nil {
		return nil, err
	}
	parts := catalog.Split(f.Recipe, data)
	if f.Format == 1 {
		return parts, nil
	}
	var listed []catalog.Part
	places := placesOf(parts)
	for _, r := range f.Parts {
		i, ok := places[r.Place()]
		if !ok {
			return nil, fmt.Errorf("it lacks the data of its part %q", r.Part)
		}
		listed = append(listed, catalog.Part{Recipe: compacted(r), Data: parts[i].Data})
	}
	if len(listed) == 0 {
		return nil, errors.New("it lists no parts")
	}
	return listed, nil
}

func placesOf(parts []catalog.Part) map[recipe.Place]int {
	places := make(map[recipe.Place]int, len(parts))
	for i, part := range parts {
		places[part.Place()] = i
	}
	return places
}

// compacted undoes any indenting of the parameters, which are compared as text.
func compacted(r recipe.Recipe) recipe.Recipe {
	r.Params = recipe.Encode(r.Params)
	return r
}

// encode indents the header, for people, and keeps the bulky fields on a line each.
// The header has the command, seed and build of the latest run.
func encode(latest recipe.Recipe, parts []catalog.Part) ([]byte, error) {
	experiment, _ := catalog.ExperimentNamed(latest.Experiment)
	recipes := catalog.Recipes(parts)
	h := header{format, recipe.Merge(append([]recipe.Recipe{latest}, recipes...))}
	h.Inputs = slices.DeleteFunc(h.Inputs, func(in recipe.Input) bool { return in.SHA256 == "" })
	head, headErr := json.MarshalIndent(h, "", "  ")
	list, listErr := json.Marshal(recipes)
	data, dataErr := json.Marshal(experiment.Join(parts))
	if err := errors.Join(headErr, listErr, dataErr); err != nil {
		return nil, fmt.Errorf("encoding %s: %w", latest.Name(), err)
	}
	head = bytes.TrimSuffix(head, []byte("\n}"))
	return slices.Concat(head, []byte(",\n  \"parts\": "), list, []byte(",\n  \"data\": "), data, []byte("\n}\n")), nil
}
