package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/replay"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func replayCommand() *cli.Command {
	var (
		s  session
		ch choice
		o  pipeline.ReplayOptions
	)
	type protocol = option[replay.Protocol]
	return &cli.Command{
		Name:  "replay",
		Usage: "replay logs against listeners: success and time by turn",
		Description: `By default it replays the paper's three domains against every listener, and distils the
rankings that the results folder lacks.

` + listenerGlossary() + `
Example: reproduce replay --domain regex --listener L1 --ranking mine=ranking.csv`,
		Flags: slices.Concat(ch.domainFlags(), ch.logFlags(), []cli.Flag{
			ch.rankingFlag(),
			&cli.StringSliceFlag{Name: "listener", Usage: "a `LISTENER`: " + strings.Join(catalog.ListenerNames(nil), ", ") + "; repeat it for several"},
			optionFlag(&o.Protocol, "protocol", "the `PROTOCOL` that scores a replay",
				protocol{"both", ""}, protocol{"standard", replay.Standard}, protocol{"paper", replay.Paper}),
			repeatsFlag(&o.Repeats), s.quickFlag(),
		}, s.flags()),
		Action: func(c *cli.Context) (err error) {
			if o.Listeners, err = listenersNamed(c, "listener", ch.listenerNames()); err != nil {
				return err
			}
			return s.run(c, func(run *pipeline.Run) error {
				subjects, err := ch.subjects(c, run.Reporter)
				if err != nil {
					return err
				}
				return run.Replay(c.Context, subjects, o)
			}, ch.Files()...)
		},
	}
}
