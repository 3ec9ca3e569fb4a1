package main

import (
	"fmt"
	"os"

	"github.com/urfave/cli/v2"

	"pragrank/harness/store"
)

func reportCommand() *cli.Command {
	s := session{summary: true}
	return &cli.Command{
		Name:  "report",
		Usage: "make the tables, figures, verdicts and report.html again from the stored results",
		Description: `It runs no experiment, so it is the quick way to other intervals or another format.

Example: reproduce report --ci participant --level 0.9`,
		Flags: s.reportingFlags(),
		Action: func(c *cli.Context) error {
			if _, err := os.Stat(s.out); err != nil { // before a mistyped folder is made
				return fmt.Errorf("%w in %s; `reproduce all` makes them", store.ErrNoResults, s.out)
			}
			return s.run(c, nil)
		},
	}
}
