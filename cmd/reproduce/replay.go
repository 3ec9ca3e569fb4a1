package main

import (
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func replayCommand() *cli.Command {
	var (
		s  session
		ch choice
		o  pipeline.ReplayOptions
	)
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
		}, ch.externalFlags(), promptingFlags(&o.Prompting), []cli.Flag{
			repeatsFlag(&o.Repeats), s.quickFlag(),
		}, s.flags()),
		Action: func(c *cli.Context) (err error) {
			if o.Listeners, err = listenersNamed(c, "listener", ch.listenerNames()); err != nil {
				return err
			}
			if o.Externals = ch.Externals; len(o.Externals) == 0 && (o.Simulated || c.IsSet("timeout")) {
				return errors.New("--simulated and --timeout are for a listener of --external or --predictions")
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
