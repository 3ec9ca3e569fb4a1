package main

import (
	"os"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/cmd/reproduce/internal/synth"
	"pragrank/experiments/distill"
	"pragrank/internal/progress"
	"pragrank/replaydata"
)

func synthCommand() *cli.Command {
	l, o := live{otherwise: replaydata.Regex3500}, synth.Output{Top: 3}
	return &cli.Command{
		Name:      "synth",
		Usage:     "give examples, and see each listener's best programs",
		ArgsUsage: "[EXAMPLE ...]",
		Description: `Without arguments it reads examples one a line, and takes undo, reset and quit. An example of
regex3500, the default domain, is any string of 0s and 1s; one of animals is column-row-cell, as
in 3-2-CG.

Example: reproduce synth 001 0001 --top 5`,
		Flags: slices.Concat(l.domainFlags(), l.listenerFlags("repeat it for several (default: L0, L1 and single)"), []cli.Flag{
			intFlag(&o.Top, "top", 1, 10_000, "show each listener's best `K` programs"), formatFlag(&o.Format),
		}),
		Action: func(c *cli.Context) error {
			names := l.chosen(c, "L0", "L1", distill.Single)
			d, rankers, err := l.load(c, names)
			if err != nil {
				return err
			}
			var listeners []synth.Listener
			for i, name := range names {
				listeners = append(listeners, synth.Listener{Name: name, Ranker: rankers[i]})
			}
			o.Stdout, o.Stderr = c.App.Writer, c.App.ErrWriter
			stdin, _ := c.App.Reader.(*os.File)
			stdout, _ := c.App.Writer.(*os.File)
			o.Colour = progress.IsTerminal(stdout) && os.Getenv("NO_COLOR") == ""
			s := synth.NewSession(d, listeners)
			if c.Args().Present() {
				return s.Run(c.Args().Slice(), o)
			}
			return s.Prompt(c.Context, c.App.Reader, progress.IsTerminal(stdin), o)
		},
	}
}
