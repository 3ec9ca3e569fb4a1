package main

import (
	"errors"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/algolisp/dataset"
	"pragrank/harness/pipeline"
)

func algolispCommand() *cli.Command {
	return &cli.Command{
		Name:  "algolisp",
		Usage: "the token-pairing talk: from an English description to a program",
		Description: `The real AlgoLisp is downloaded on first use. Without a network, generate makes a dataset in its format.

Example: reproduce algolisp run '(reduce a 0 +)' --input '{"a": [1, 2, 3]}'`,
		Subcommands: []*cli.Command{
			solveCommand(),
			talkCommand(),
			trainCommand(),
			evalCommand(),
			generateCommand(),
			runCommand(),
		},
	}
}

// datasetFlags choose the records.
func datasetFlags(d *pipeline.AlgoLispData) []cli.Flag {
	dir := pathFlag(&d.Dir, "dataset", "the `FOLDER` of the metaset3.*.jsonl files, plain or gzipped")
	dir.DefaultText = "the --out folder if it has them, or else the real AlgoLisp"
	return append(storeFlags(&d.Store), dir, &cli.BoolFlag{
		Name: "real", Usage: "use the real AlgoLisp, though the --out folder has a dataset", Destination: &d.Real,
		Action: func(c *cli.Context, _ bool) error {
			if d.Real && c.IsSet("dataset") {
				return errors.New("give --real or --dataset, not both")
			}
			return nil
		},
	})
}

func learnFromFlag(d *pipeline.AlgoLispData) cli.Flag {
	splits := []string{dataset.Train, dataset.Dev}
	return &cli.StringFlag{
		Name: "learn-from", Usage: "learn from this `SPLIT`: train, or dev less a held-out part", DefaultText: "train if it can be had",
		Destination: &d.LearnFrom, Action: func(_ *cli.Context, split string) error {
			if !slices.Contains(splits, split) {
				return notAmong("learn-from", split, splits)
			}
			return nil
		},
	}
}
