package main

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/distill"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func distillCommand() *cli.Command {
	s, ch, p := session{}, choice{}, pipeline.Distillation{Settings: distill.Defaults()}
	methods := catalog.ListenerNames(catalog.Listener.Distilled)
	var settings []cli.Flag
	for _, each := range catalog.DistillFlags {
		settings = append(settings, intFlag(each.Field(&p.Settings), each.Key, int(each.Lo), int(each.Hi), each.Usage))
	}
	return &cli.Command{
		Name:  "distill",
		Usage: "distil global rankings from a lexicon, and compare them with exact L1",
		Description: `No log is among a ranking's inputs. Afterwards the logs are replayed, to show how good each
ranking is. The rankings are written to the folder's rankings/, as --ranking reads them.

Example: reproduce distill --domain animals --method anneal --method averaged --repeats 5`,
		Flags: slices.Concat(ch.domainFlags(), []cli.Flag{
			ch.rankingFlag(),
			&cli.StringSliceFlag{Name: "method", Usage: "a `METHOD`, with settings as in replay --help: " + strings.Join(methods, ", ") + "; repeat it for several"},
			repeatsFlag(&p.Repeats),
		}, settings, []cli.Flag{s.quickFlag()}, s.flags()),
		Action: func(c *cli.Context) (err error) {
			if s.quick && (c.IsSet("networks") || c.IsSet("epochs")) {
				return errors.New("--quick sets --networks and --epochs itself")
			}
			p.Methods, err = listenersNamed(c, "method", methods)
			if err = cmp.Or(err, catalog.CheckDistillation(p.Settings)); err != nil {
				return err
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
