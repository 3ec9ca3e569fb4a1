package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func distillCommand() *cli.Command {
	s, ch, p := session{}, choice{}, pipeline.Distillation{Settings: distill.Defaults()}
	return &cli.Command{
		Name:  "distill",
		Usage: "distil global rankings from a lexicon, and compare them with exact L1",
		Description: `No log is among a ranking's inputs. Afterwards the logs are replayed, to show how good each
ranking is. The rankings are written to the folder's rankings/, as --ranking reads them.

Example: reproduce distill --domain animals --method anneal --method averaged --repeats 5`,
		Flags: slices.Concat(ch.domainFlags(), []cli.Flag{
			ch.rankingFlag(),
			namesFlag(&p.Methods, "method", "a `METHOD`", catalog.ListenerNames(catalog.Listener.Distilled)),
			repeatsFlag(&p.Repeats),
			intFlag(&p.Length, "length", 1, 1000, "Algorithm 1's `N`, the most examples for a program"),
			intFlag(&p.Anneal.Window, "window", 1, 1e9, "anneal's `V`, the draws over which swaps are counted"),
			intFlag(&p.Anneal.Patience, "patience", 2, 10_000, "anneal's `t`, the windows that are compared"),
			intFlag(&p.Anneal.Threshold, "threshold", 1, 1e9, "anneal's `T`: it stops when their counts differ by less"),
			intFlag(&p.Anneal.MaxDraws, "max-draws", 1, 1e12, "anneal stops after `N` draws, converged or not"),
			intFlag(&p.Neural.Networks, "networks", 1, 1000, "neural averages `N` networks"),
			intFlag(&p.Neural.Epochs, "epochs", 1, 1000, "neural trains each for `N` epochs, and keeps the best"),
			s.quickFlag(),
		}, s.flags()),
		Action: func(c *cli.Context) error {
			if s.quick && (c.IsSet("networks") || c.IsSet("epochs")) {
				return errors.New("--quick sets --networks and --epochs itself")
			}
			if mostWindows := 1_000_000; p.Anneal.MaxDraws/p.Anneal.Window > mostWindows {
				return errors.New("--max-draws must be at most a million times --window, as each window's swaps are kept")
			}
			return s.run(c, func(run *pipeline.Run) error {
				subjects, err := ch.subjects(c, run.Reporter)
				if err != nil {
					return err
				}
				if s.quick {
					p.Neural = distill.Quick().Neural
				}
				return run.Distill(c.Context, subjects, p)
			}, ch.Files()...)
		},
	}
}
