package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/harness/report"
	"pragrank/harness/store"
)

func claimsCommand() *cli.Command {
	var r reporting
	return &cli.Command{
		Name:  "claims",
		Usage: "judge each of the paper's quantitative claims by the stored results",
		Description: `Each has its place in the paper, the printed value, ours, the rule that judges it, and a
verdict. A claim whose results are missing is "not run".

Example: reproduce claims --format markdown`,
		Flags: r.folderFlags(),
		Action: func(c *cli.Context) error {
			loaded, err := r.load(c)
			if errors.Is(err, store.ErrNoResults) {
				fmt.Fprintln(c.App.ErrWriter, "warning:", err)
				loaded, err = report.New(c.Context, nil, r.options)
			}
			if err != nil {
				return err
			}
			return show(c, loaded.ClaimsDocument(r.format), r.format)
		},
	}
}
