package main

import (
	"cmp"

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
		Flags: append([]cli.Flag{
			&cli.StringSliceFlag{Name: "model", Usage: "judge the model in `FILE`, or \"embedded\"; repeat it for several", TakesFile: true},
			datasetFlag(&e.Dataset),
			namesFlag(&e.Splits, "split", "judge only on this `SPLIT`", []string{dataset.Dev, dataset.Test, dataset.Hard}),
			limitFlag(&e.Limit, "judge on only the first `N` records of a split"),
			beamFlag(&e.Beam),
		}, s.flags()...),
		Action: func(c *cli.Context) error {
			e.Models, e.Dataset = c.StringSlice("model"), cmp.Or(e.Dataset, s.out)
			return s.run(c, func(run *pipeline.Run) error { return run.Evaluate(c.Context, e) }, e.Models...)
		},
	}
}

func beamFlag(dst *int) cli.Flag {
	return intFlag(dst, "beam", 1, search.MaxWidth, "keep the `N` likeliest programs")
}
