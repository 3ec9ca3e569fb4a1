package main

import (
	"github.com/urfave/cli/v2"

	"pragrank/algolisp/generate"
	"pragrank/algolisp/survey"
	"pragrank/internal/progress"
	"pragrank/internal/table"
)

func generateCommand() *cli.Command {
	g := survey.Generation{Params: generate.Params{Records: generate.DefaultRecords}}
	var format table.Format
	return &cli.Command{
		Name:  "generate",
		Usage: "make a seeded dataset in AlgoLisp's format; it is not the real AlgoLisp",
		Description: `Writes metaset3.{train,dev,test,hard}.jsonl to the --out folder, about 100 MB by default. It replaces a
generated dataset there, and no other.

Example: reproduce algolisp generate --records 2000`,
		Flags: []cli.Flag{
			intFlag(&g.Records, "records", generate.MinRecords, generate.MaxRecords, "make `N` records for train, dev and test, and 2% more for the hard split"),
			&cli.BoolFlag{Name: "gzip", Usage: "write gzipped files", Destination: &g.Zipped},
			pathFlag(&g.Vocabulary, "vocabulary", "report the overlap with the words in `FILE`"),
			outFlag(&g.Dir), seedFlag(&g.Seed), workersFlag(&g.Workers), formatFlag(&format),
		},
		Action: func(c *cli.Context) error {
			tables, err := g.Run(c.Context, progress.New(c.App.ErrWriter))
			if err != nil {
				return err
			}
			return show(c, table.Document{Tables: tables}, format)
		},
	}
}
