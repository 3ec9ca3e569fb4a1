package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/harness/check"
	"pragrank/internal/table"
)

func compareCommand() *cli.Command {
	var format table.Format
	var o check.Selection
	statistics := catalog.Options()
	return &cli.Command{
		Name:      "compare",
		Usage:     "set two runs' metrics side by side",
		ArgsUsage: "A B",
		Description: `Each of A and B is a folder of results or a metrics.csv.

Example: reproduce compare out trial --only replay/animals/H1 --changed`,
		Flags: append([]cli.Flag{
			onlyFlag(&o.Only), &cli.BoolFlag{Name: "changed", Usage: "leave out metrics that are the same", Destination: &o.Changed}, formatFlag(&format),
		}, statisticsFlags(&statistics)...),
		Action: func(c *cli.Context) error {
			if c.NArg() != 2 {
				return fmt.Errorf("compare takes two runs, not %d; see %s --help", c.NArg(), c.Command.HelpName)
			}
			var runs [2]check.Run
			for i, path := range c.Args().Slice() {
				var err error
				if runs[i], err = check.Load(c.Context, path, statistics); err != nil {
					return err
				}
			}
			t, err := check.Compare(runs[0], runs[1], o)
			if err != nil {
				return err
			}
			return show(c, table.Document{Tables: []table.Table{t}}, format)
		},
	}
}
