package main

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/internal/bounds"
	"pragrank/internal/table"
)

// Each function here returns a flag that checks its value and stores it.

// intFlag is a whole number from lo to hi, whose default is what *dst holds.
func intFlag(dst *int, name string, lo, hi int, usage string) *cli.IntFlag {
	return &cli.IntFlag{Name: name, Usage: usage, Value: *dst, Destination: dst, Action: func(_ *cli.Context, n int) error {
		return bounds.Check("--"+name, n, lo, hi)
	}}
}

// pathFlag is a file or folder, whose default is what *dst holds.
func pathFlag(dst *string, name, usage string) *cli.StringFlag {
	return &cli.StringFlag{Name: name, Usage: usage, Value: *dst, Destination: dst, TakesFile: true}
}

// An option is a word that a flag accepts, and its meaning.
type option[T any] struct {
	word  string
	value T
}

// optionFlag is one of some words. Without it, *dst means the first.
func optionFlag[T any](dst *T, name, usage string, options ...option[T]) *cli.StringFlag {
	words := make([]string, len(options))
	for i, o := range options {
		words[i] = o.word
	}
	*dst = options[0].value
	return &cli.StringFlag{Name: name, Usage: usage + ": " + strings.Join(words, ", "), Value: words[0], Action: func(_ *cli.Context, word string) error {
		if !slices.Contains(words, word) {
			return notAmong(name, word, words)
		}
		*dst = options[slices.Index(words, word)].value
		return nil
	}}
}

// namesFlag is a repeatable choice among names. If it is given, it replaces what *dst holds.
func namesFlag(dst *[]string, name, usage string, names []string) *cli.StringSliceFlag {
	usage = fmt.Sprintf("%s: %s; repeat it for several", usage, strings.Join(names, ", "))
	return &cli.StringSliceFlag{Name: name, Usage: usage, Action: func(_ *cli.Context, given []string) error {
		for _, word := range given {
			if !slices.Contains(names, word) {
				return notAmong(name, word, names)
			}
		}
		*dst = slices.DeleteFunc(slices.Clone(names), func(n string) bool { return !slices.Contains(given, n) })
		return nil
	}}
}

func notAmong(flag, word string, words []string) error {
	return fmt.Errorf("--%s must be one of %s, not %q", flag, strings.Join(words, ", "), word)
}

const defaultOut = "out"

func outFlag(dst *string) cli.Flag {
	*dst = defaultOut
	return pathFlag(dst, "out", "the `FOLDER` of results")
}

const defaultSeed = 1

func seedFlag(dst *uint64) cli.Flag {
	return &cli.Uint64Flag{Name: "seed", Usage: "the `NUMBER` that decides every random draw", Value: defaultSeed,
		Destination: dst}
}

func workersFlag(dst *int) cli.Flag {
	flag := intFlag(dst, "workers", 1, 1024, "use `N` cores; results do not depend on it")
	flag.DefaultText = "all"
	return flag
}

func formatFlag(dst *table.Format) cli.Flag {
	var options []option[table.Format]
	for _, f := range table.Formats() {
		options = append(options, option[table.Format]{string(f), f})
	}
	return optionFlag(dst, "format", "the `FORMAT` of tables", options...)
}

func repeatsFlag(dst *int) cli.Flag {
	*dst = 1
	return intFlag(dst, "repeats", 1, 100, "distil each seeded ranking with `N` seeds, and report the mean and spread")
}
