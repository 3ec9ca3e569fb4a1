package main

import (
	"github.com/urfave/cli/v2"
)

func algolispCommand() *cli.Command {
	return &cli.Command{
		Name:  "algolisp",
		Usage: "the token-pairing talk: from an English description to a program",
		Description: `The real AlgoLisp files are read if you have them. Otherwise generate makes a dataset in their format.

Example: reproduce algolisp run '(reduce a 0 +)' --input '{"a": [1, 2, 3]}'`,
		Subcommands: []*cli.Command{
			generateCommand(),
			runCommand(),
			trainCommand(),
			evalCommand(),
			solveCommand(),
		},
	}
}

// datasetFlag is the folder of a dataset's splits. Empty means the --out folder, where generate writes.
func datasetFlag(dst *string) cli.Flag {
	flag := pathFlag(dst, "dataset", "the `FOLDER` of the metaset3.*.jsonl files, plain or gzipped")
	flag.DefaultText = "the --out folder"
	return flag
}
