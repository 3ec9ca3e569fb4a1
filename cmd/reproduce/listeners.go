package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/internal/distinct"
	"pragrank/internal/tuned"
)

// listenersNamed returns the listeners that a flag stands for, each once. Each
// must be among the known ones, or be a built-in one of those with settings.
func listenersNamed(c *cli.Context, flag string, known []string) (names []string, err error) {
	for _, text := range c.StringSlice(flag) {
		expanded := []string{text}
		if !slices.Contains(known, text) {
			if expanded, err = catalog.Expand(text); err != nil {
				return nil, fmt.Errorf("--%s %q: %w", flag, text, err)
			}
			if _, builtIn := catalog.ListenerNamed(expanded[0]); !builtIn || !slices.Contains(known, tuned.Parse(expanded[0]).Base) {
				return nil, notAmong(flag, text, known)
			}
		}
		names = distinct.Append(names, expanded...)
	}
	return names, nil
}

// listenerGlossary has a line for each built-in listener, and says how to give settings.
func listenerGlossary() string {
	var definitions, settings string
	for _, l := range catalog.Listeners {
		definitions += fmt.Sprintf("%-10s %s\n", l.Name, l.Definition)
		if len(l.Settings) > 0 {
			settings += fmt.Sprintf("%-10s %s\n", l.Name, strings.Join(l.Keys(), ", "))
		}
	}
	return definitions + `
A name can carry settings, as in anneal:length=3, and a list such as L1:alpha=0.5,1,2 stands for
one listener a value. alpha is how sharply the speaker prefers informative examples (default 1);
the others are as in distill --help.

` + settings
}
