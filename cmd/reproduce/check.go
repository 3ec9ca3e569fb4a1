package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/harness/check"
	"pragrank/internal/table"
	"pragrank/section"
)

// A gate is the flags of check.
type gate struct {
	reporting
	check.Options
	checkFiles
	update, all bool
}

func checkCommand() *cli.Command {
	g := gate{Options: check.Options{Horizon: section.Defaults().Horizon}}
	var tolerance float64
	toleranceFlag := numberFlag(&tolerance, "tolerance", 0, 1, "let trained rankings and your own fall by `FRACTION`")
	slowdownFlag := numberFlag(&g.Slowdown, "slowdown", 1, 1000, "also fail if a timing grows by more than `FACTOR`")
	baselineFlag := pathFlag(&g.baseline, "baseline", "the `FILE` to hold the run to")
	toleranceFlag.DefaultText, slowdownFlag.DefaultText = "0, or what another seed explains", "never"
	baselineFlag.DefaultText = "the embedded reference"
	return &cli.Command{
		Name:  "check",
		Usage: "fail, with status 1, if the stored results lost accuracy against a baseline",
		Description: `Deterministic metrics may not move. Your own rankings may not get worse, by final success or by
mean turns. Nor may trained ones at the baseline's seed; at another they may fall by their spread.

Example: reproduce check --baseline baseline.json --junit check.xml`,
		Flags: append([]cli.Flag{
			baselineFlag,
			&cli.BoolFlag{Name: "update", Destination: &g.update,
				Usage: "write the run's metrics to --baseline, and check nothing; with --only, keep the rest"},
			onlyFlag(&g.Only), toleranceFlag, slowdownFlag, horizonFlag(&g.Horizon),
			&cli.BoolFlag{Name: "every-turn", Usage: "also fail a fall at any one turn", Destination: &g.EveryTurn},
			&cli.BoolFlag{Name: "all", Usage: "list every metric, not only failures and gains", Destination: &g.all},
			pathFlag(&g.junit, "junit", "write JUnit XML to `FILE`"),
			pathFlag(&g.summary, "summary", "append Markdown to `FILE`, such as $GITHUB_STEP_SUMMARY"),
		}, g.folderFlags()...),
		Action: func(c *cli.Context) error {
			if c.IsSet(toleranceFlag.Name) {
				g.Tolerance = &tolerance
			}
			if g.update && g.baseline == "" {
				return errors.New("--update needs --baseline FILE, the file to write")
			}
			if err := cmp.Or(g.refusals(g.out)); err != nil {
				return err
			}
			r, err := g.load(c)
			if err != nil {
				return err
			}
			if g.update {
				return g.write(c, r.Measured())
			}
			return g.check(c, r.Measured())
		},
	}
}

func (g *gate) write(c *cli.Context, run []section.Measured) error {
	written, kept, err := check.Update(c.Context, g.baseline, run, g.Only)
	if err != nil {
		return err
	}
	line := fmt.Sprintf("wrote %d metrics to %s", written, g.baseline)
	if kept > 0 {
		line += fmt.Sprintf(", and kept its other %d", kept)
	}
	fmt.Fprintln(c.App.ErrWriter, line)
	return nil
}

func (g *gate) check(c *cli.Context, run []section.Measured) (err error) {
	var b check.Baseline
	if g.baseline == "" {
		b = check.Reference(run, g.Only)
	} else if b, err = check.Read(c.Context, g.baseline, run); err != nil {
		return err
	}
	outcome, err := b.Check(run, g.Options)
	if err != nil {
		return err
	}
	err = g.writeForCI(outcome.WriteJUnit, outcome.Document(table.Markdown, g.all))
	if err := errors.Join(err, show(c, outcome.Document(g.format, g.all), g.format)); err != nil {
		return err
	}
	if failed, checked := outcome.Counts(); failed > 0 {
		return fmt.Errorf("%w: %d of %d metrics", errCheckFailed, failed, checked)
	}
	return nil
}
