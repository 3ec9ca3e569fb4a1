package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/harness/pipeline"
)

func allCommand() *cli.Command {
	s, ch, repeats := session{summary: true}, choice{}, 0
	return &cli.Command{
		Name:  "all",
		Usage: "run every experiment of the ranking paper, and write the report",
		Description: `Replays the human logs, distils the rankings, checks the theorem and simulates stability.
The logs are downloaded on first use; without them, simulated speakers stand in.

Example: reproduce all --quick --out trial`,
		Flags: slices.Concat(s.flags(), ch.dataFlags(), []cli.Flag{s.quickFlag(), repeatsFlag(&repeats)}),
		Action: func(c *cli.Context) error {
			return s.run(c, func(run *pipeline.Run) error {
				subjects, err := ch.subjects(c, run.Reporter)
				if err != nil {
					return err
				}
				return run.All(c.Context, subjects, repeats, func() error { return s.publishInterim(c, run) })
			})
		},
	}
}
