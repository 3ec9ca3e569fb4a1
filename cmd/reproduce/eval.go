package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp/dataset"
	"pragrank/algolisp/search"
	"pragrank/experiments/tokenpairing"
	"pragrank/harness/pipeline"
)

func evalCommand() *cli.Command {
	s, e := session{}, pipeline.Evaluation{Params: tokenpairing.Defaults()}
	return &cli.Command{
		Name:  "eval",
		Usage: "search with trained models, and make the talk's tables",
		Description: `Judges every model in the --out folder's models, or the embedded one if there is none.

Example: reproduce algolisp eval --model embedded --split test --limit 500`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringSliceFlag{Name: "model", Usage: "judge the model in `FILE`, or \"embedded\"; repeat it for several", TakesFile: true},
			namesFlag(&e.Splits, "split", "judge only on this `SPLIT`", []string{dataset.Dev, dataset.Test, dataset.Hard}),
			limitFlag(&e.Limit, "judge on a random `N` records of each split"),
			beamFlag(&e.Beam),
			&cli.BoolFlag{Name: "solve", Usage: "also count how often solve answers a description, and is right", Destination: &e.Solve},
		}, datasetFlags(&e.Data), s.flags()),
		Action: func(c *cli.Context) error {
			e.Models, e.Data.Out = c.StringSlice("model"), s.out
			return s.run(c, func(run *pipeline.Run) error { return run.Evaluate(c.Context, e) }, e.Models...)
		},
	}
}

func beamFlag(dst *int) cli.Flag {
	return intFlag(dst, "beam", 1, search.MaxWidth, "keep the `N` likeliest programs")
}
