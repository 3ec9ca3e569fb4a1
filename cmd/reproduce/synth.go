package main

import (
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/cmd/reproduce/internal/synth"
	"pragrank/harness/catalog"
	"pragrank/internal/progress"
)

func synthCommand() *cli.Command {
	l, o := live{otherwise: catalog.StudyDomain()}, synth.Output{Top: 3}
	usual := catalog.ListenerNames(func(l catalog.Listener) bool { return l.InSynth })
	return &cli.Command{
		Name:      "synth",
		Usage:     "give examples, and see each listener's best programs",
		ArgsUsage: "[EXAMPLE ...]",
		Description: `Without arguments it reads examples one a line, and takes :not EXAMPLE, :undo, :reset and :quit.
An example of regex3500, the default domain, is any string of 0s and 1s; one of animals is
column-row-cell, as in 3-2-CG; one of regex2024 or --patterns is any string.

Example: reproduce synth 001 0001 --top 5`,
		Flags: slices.Concat(l.domainFlags(), l.listenerFlags("repeat it for several (default: "+strings.Join(usual, ", ")+")"), []cli.Flag{
			notFlag(),
			intFlag(&o.Top, "top", 1, 10_000, "show each listener's best `K` programs"), formatFlag(&o.Format),
		}),
		Action: func(c *cli.Context) (err error) {
			names, err := l.chosen(c, usual...)
			if err != nil {
				return err
			}
			d, loaded, err := l.load(c, names)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, l.Close()) }()
			var listeners []synth.Listener
			var externals []synth.External
			for _, each := range loaded {
				if each.External != nil {
					externals = append(externals, synth.External{Name: each.Name, Top: each.External.Top})
				} else {
					listeners = append(listeners, synth.Listener{Name: each.Name, Ranker: each.Listener})
				}
			}
			o.Stdout, o.Stderr = c.App.Writer, c.App.ErrWriter
			stdin, _ := c.App.Reader.(*os.File)
			stdout, _ := c.App.Writer.(*os.File)
			o.Colour = progress.IsTerminal(stdout) && os.Getenv("NO_COLOR") == ""
			s := synth.NewSession(d, listeners, externals...)
			if examples := typedExamples(c); len(examples) > 0 {
				return s.Run(examples, o)
			}
			return s.Prompt(c.Context, c.App.Reader, progress.IsTerminal(stdin), o)
		},
	}
}
