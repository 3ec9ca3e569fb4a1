// Package store keeps the experiments' results in a folder, one JSON file for
// each experiment and domain. Everything that people read is derived from them.
//
// A result is a list of parts, such as one listener on one log, and each part has
// the recipe that made it. Three rules follow from the recipes:
//
//   - A stored part is reused only for an equal recipe.
//   - A new part replaces the one in its place, and supersedes every part for which
//     one of its inputs' names means something else. All others stay.
//   - Only files that the program wrote are replaced or removed.
package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"pragrank/harness/catalog"
	"pragrank/internal/parallel"
	"pragrank/internal/recipe"
)

// ErrNoResults is the error, for errors.Is, of a folder that is absent or has no result file.
var ErrNoResults = errors.New("there are no results")

// contents is what a folder holds.
type contents struct {
	parts      []catalog.Part
	unreadable map[string]error // by the name of the result
}

// Read returns the results in dir, which must hold at least one. It takes no lock.
func Read(ctx context.Context, dir string) ([]catalog.Part, error) {
	c, err := readFolder(ctx, dir)
	if err != nil {
		return nil, err
	}
	return c.results(dir)
}

func (c contents) results(dir string) ([]catalog.Part, error) {
	for _, name := range slices.Sorted(maps.Keys(c.unreadable)) {
		if err := c.unreadable[name]; !errors.Is(err, errForeign) {
			return nil, err
		}
	}
	if len(c.parts) == 0 {
		return nil, fmt.Errorf("%w in %s; `reproduce all` makes them", ErrNoResults, dir)
	}
	return c.parts, nil
}

// Peek returns the parts that dir holds of the recipe's experiment and domain, or
// none if they cannot be read. It takes no lock.
func Peek(dir string, r recipe.Recipe) []catalog.Part {
	parts, _, _ := readFile(pathOf(dir, r.Name()), r.Name())
	return parts
}

// Find returns the part that a recipe would make, and whether there is one.
func Find(parts []catalog.Part, r recipe.Recipe) (catalog.Part, bool) {
	if i := slices.IndexFunc(parts, func(part catalog.Part) bool { return part.Equal(r) }); i >= 0 {
		return parts[i], true
	}
	return catalog.Part{}, false
}

func pathOf(dir, name string) string { return filepath.Join(dir, name+".json") }

// readFolder returns at once when ctx is done. Decoding a long log cannot be
// interrupted, but it changes nothing, so it can be abandoned.
func readFolder(ctx context.Context, dir string) (contents, error) {
	var c contents
	done := make(chan error, 1)
	go func() { done <- c.read(ctx, dir) }()
	select {
	case err := <-done:
		return c, err
	case <-ctx.Done():
		return contents{}, ctx.Err()
	}
}

var resultFile = regexp.MustCompile(`^(([a-z]+)(?:-[a-z0-9-]+)?)\.json$`)

func (c *contents) read(ctx context.Context, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	var names []string
	for _, entry := range entries {
		if match := resultFile.FindStringSubmatch(entry.Name()); match != nil {
			if _, known := catalog.ExperimentNamed(match[2]); known {
				names = append(names, match[1])
			}
		}
	}
	parts, versions, errs := make([][]catalog.Part, len(names)), make([]int, len(names)), make([]error, len(names))
	err = parallel.For(ctx, 0, len(names), func(i int) error {
		parts[i], versions[i], errs[i] = readFile(pathOf(dir, names[i]), names[i])
		return nil
	})
	if err != nil {
		return err
	}
	c.unreadable = map[string]error{}
	var version1 []catalog.Part
	for i, name := range names {
		switch {
		case errs[i] != nil:
			c.unreadable[name] = errs[i]
		case versions[i] == 1:
			version1 = append(version1, parts[i]...)
		default:
			c.parts = append(c.parts, parts[i]...)
		}
	}
	c.parts, err = upgrade(ctx, version1, c.parts)
	return err
}
