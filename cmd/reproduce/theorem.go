package main

import (
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/theorem"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func theoremCommand() *cli.Command {
	s, p := session{}, theorem.Defaults()
	return &cli.Command{
		Name:  "theorem",
		Usage: "check on random lexicons that one ranking explains each single-example listener",
		Description: `The defaults are the paper's (Section 6). It needs no data.

Example: reproduce theorem --lexicons 1000 --min-size 30 --max-size 60 --p 0.2`,
		Flags: append([]cli.Flag{
			parameterFlag(&p.Lexicons, "lexicons", "draw `N` lexicons"),
			parameterFlag(&p.MinSize, "min-size", "with at least `N` examples, and as many programs"),
			parameterFlag(&p.MaxSize, "max-size", "and at most `N` of each"),
			&cli.Float64Flag{Name: "p", Usage: "the `CHANCE` that a cell is true", Value: p.P, Destination: &p.P},
			parameterFlag(&p.Listeners, "listeners", "check the first `N` listeners of each, from L1"),
		}, s.flags()...),
		Action: func(c *cli.Context) error {
			if err := p.Validate(); err != nil {
				return fmt.Errorf("--%w", err)
			}
			return s.run(c, func(run *pipeline.Run) error { return run.Do(c.Context, catalog.TheoremJob(run.Conditions, p)) })
		},
	}
}

// parameterFlag is an intFlag that is left to a simulation's Validate, whose
// errors start with the flag's name.
func parameterFlag(dst *int, name, usage string) cli.Flag {
	return &cli.IntFlag{Name: name, Usage: usage, Value: *dst, Destination: dst}
}
