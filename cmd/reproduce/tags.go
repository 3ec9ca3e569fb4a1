package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/tags"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/replaydata"
)

func tagsCommand() *cli.Command {
	s, p, store := session{}, tags.Defaults(), replaydata.Store{}
	return &cli.Command{
		Name:  "tags",
		Usage: "the talk's bonus experiment: predict a Codeforces problem's tags from its statement",
		Description: `Reports macro-F1 by cross-validation on 2,193 public problems, which are not the talk's own.

Example: reproduce tags --method logistic --method best`,
		Flags: slices.Concat([]cli.Flag{
			namesFlag(&p.Methods, "method", "a `METHOD`", tags.Methods()),
			intFlag(&p.Folds, "folds", 2, 20, "cross-validate in `N` folds"),
		}, storeFlags(&store), s.flags()),
		Action: func(c *cli.Context) error {
			return s.run(c, func(run *pipeline.Run) error {
				store.Say = run.Reporter.Say
				return run.Do(c.Context, catalog.TagsJob(run.Conditions, store, p))
			})
		},
	}
}
