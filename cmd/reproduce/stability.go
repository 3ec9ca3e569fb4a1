package main

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/stability"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func stabilityCommand() *cli.Command {
	s, p := session{}, stability.Defaults()
	return &cli.Command{
		Name:  "stability",
		Usage: "measure on random lexicons how much of the final ranking is there at L1 (Figure 9)",
		Description: `The defaults are the paper's (Appendix B.2). It needs no data.

Example: reproduce stability --p 0.3,0.7 --max-size 40`,
		Flags: append([]cli.Flag{
			chancesFlag(&p.P),
			parameterFlag(&p.MinSize, "min-size", "use every square size from `N`"),
			parameterFlag(&p.MaxSize, "max-size", "up to `N`"),
			parameterFlag(&p.Lexicons, "lexicons", "draw `N` lexicons for each p and size"),
			parameterFlag(&p.Iterations, "iterations", "take listener `N` for the limit"),
		}, s.flags()...),
		Action: func(c *cli.Context) error {
			p.Resamples = s.options.Resamples
			if err := p.Validate(); err != nil {
				return fmt.Errorf("--%w", err)
			}
			return s.run(c, func(run *pipeline.Run) error { return run.Do(c.Context, catalog.StabilityJob(run.Conditions, p)) })
		},
	}
}

// chancesFlag is a list of numbers. If it is given, it replaces what *dst holds.
func chancesFlag(dst *[]float64) cli.Flag {
	return &cli.StringSliceFlag{
		Name: "p", Usage: "the `CHANCES` that a cell is true, with commas or by repeating the flag",
		DefaultText: strings.NewReplacer("[", "", "]", "", " ", ",").Replace(fmt.Sprint(*dst)),
		Action: func(_ *cli.Context, given []string) error {
			*dst = nil
			for word := range strings.SplitSeq(strings.Join(given, ","), ",") {
				chance, err := strconv.ParseFloat(strings.TrimSpace(word), 64)
				if err != nil {
					return fmt.Errorf("--p must be numbers such as 0.1,0.5, not %q", word)
				}
				*dst = append(*dst, chance)
			}
			return nil
		},
	}
}
