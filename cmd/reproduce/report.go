package main

import (
	"github.com/urfave/cli/v2"

	"pragrank/internal/pipeline"
	"pragrank/internal/report"
)

func reportCommand() *cli.Command {
	s := session{digest: true}
	return &cli.Command{
		Name:  "report",
		Usage: "make the tables, figures, verdicts and report.html again from the stored results",
		Description: `It runs no experiment, so it is the quick way to other intervals or another format.

Example: reproduce report --ci participant --level 0.9`,
		Flags: s.reportingFlags(),
		Action: func(c *cli.Context) error {
			if _, err := report.Find(s.out); err != nil { // before a mistyped folder is made
				return err
			}
			return s.run(c, func(*pipeline.Run) error { return nil })
		},
	}
}
