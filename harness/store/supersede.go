package store

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"pragrank/harness/catalog"
	"pragrank/internal/atomicfile"
	"pragrank/internal/owned"
	"pragrank/internal/recipe"
)

// supersededFolder keeps the last version of each file that lost a part.
const supersededFolder = "superseded"

// A change is what has happened to one result's file since it was saved.
type change struct {
	latest  *recipe.Recipe    // of the last part that was added
	dropped map[string]string // for each part that was superseded, the input that changed
}

func (f *Folder) change(name string) *change {
	if f.changes[name] == nil {
		f.changes[name] = &change{dropped: map[string]string{}}
	}
	return f.changes[name]
}

// Add adds the parts of a result that Admit allowed. They supersede every stored
// part that they contradict. Nothing is written before Save or Publish.
func (f *Folder) Add(parts ...catalog.Part) {
	added := recipe.Merge(catalog.Recipes(parts))
	var kept []catalog.Part
	for _, stored := range f.parts {
		if input := added.Contradiction(stored.Recipe); input != "" {
			f.change(stored.Name()).dropped[stored.Part] = input
		} else {
			kept = append(kept, f.withNotesOf(added, stored))
		}
	}
	f.parts = kept
	places := placesOf(kept)
	for _, part := range parts {
		if i, taken := places[part.Place()]; taken {
			f.parts[i] = part
		} else {
			f.parts = append(f.parts, part)
		}
		c := f.change(part.Name())
		c.latest = &part.Recipe
		delete(c.dropped, part.Part)
		delete(f.unreadable, part.Name())
	}
}

// withNotesOf renews a part's notes on the inputs that it shares with a new
// result: a file may have been mended, and still mean the same.
func (f *Folder) withNotesOf(added recipe.Recipe, stored catalog.Part) catalog.Part {
	for i, in := range stored.Inputs {
		if now, ok := added.Input(in.Name); ok && added.Domain == stored.Domain && !reflect.DeepEqual(now, in) {
			stored.Inputs = slices.Replace(slices.Clone(stored.Inputs), i, i+1, now)
			f.change(stored.Name())
		}
	}
	return stored
}

// Save writes the results that have changed. A run that reads a derived file
// saves nothing before Publish, which can tell whether that file would change.
func (f *Folder) Save() error {
	if f.derived.HasInput() {
		return nil
	}
	return f.save()
}

// save first writes the files that only lost parts, so that a killed run leaves no contradiction.
func (f *Folder) save() error {
	for _, gained := range []bool{false, true} {
		for _, name := range slices.Sorted(maps.Keys(f.changes)) {
			if c := f.changes[name]; (c.latest != nil) == gained {
				if err := f.saveFile(name, c); err != nil {
					return err
				}
				delete(f.changes, name)
			}
		}
	}
	return nil
}

func (f *Folder) saveFile(name string, c *change) error {
	if len(c.dropped) > 0 {
		if err := f.setAside(name, slices.Compact(slices.Sorted(maps.Values(c.dropped)))); err != nil {
			return err
		}
	}
	parts := f.partsOf(name)
	if len(parts) == 0 {
		return os.Remove(pathOf(f.Dir, name))
	}
	if c.latest == nil {
		c.latest = &parts[0].Recipe
	}
	content, err := encode(*c.latest, parts)
	if err != nil {
		return err
	}
	return atomicfile.WriteBytes(pathOf(f.Dir, name), content)
}

// setAside copies a result's file as it is, before some of its parts go.
func (f *Folder) setAside(name string, changed []string) error {
	path, aside := pathOf(f.Dir, name), pathOf(filepath.Join(f.Dir, supersededFolder), name)
	if _, _, err := readFile(aside, name); errors.Is(err, errForeign) {
		return owned.InTheWay(aside)
	}
	content, err := os.ReadFile(path)
	if err == nil {
		err = atomicfile.WriteBytes(aside, content)
	}
	if err == nil && f.Say != nil {
		f.Say(fmt.Sprintf("%s had results from before a change of %s; they are now only in %s", path, strings.Join(changed, ", "), aside))
	}
	return err
}
