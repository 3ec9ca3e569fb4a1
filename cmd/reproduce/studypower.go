package main

import (
	"errors"
	"fmt"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/study"
	"pragrank/experiments/study/power"
	"pragrank/internal/table"
)

func studyPowerCommand() *cli.Command {
	var (
		p      = power.Defaults()
		seed   uint64
		format table.Format
	)
	number := func(dst *float64, name, usage string) *cli.Float64Flag {
		return &cli.Float64Flag{Name: name, Usage: usage, Value: *dst, Destination: dst}
	}
	difference := number(&p.Difference, "difference", "the difference in success to be found, in `POINTS`")
	difference.DefaultText = "none"
	return &cli.Command{
		Name:  "power",
		Usage: "say by simulation how many participants a difference needs",
		Description: `It puts simulated outcomes to the test that study report uses.

Example: reproduce study power --difference 10`,
		Flags: []cli.Flag{
			difference,
			number(&p.Success, "success", "the worse robot's success, in `PERCENT`"),
			number(&p.Correlation, "correlation",
				"how alike a participant's rounds with one robot are, a `NUMBER` from 0 to 1"),
			number(&p.Power, "power", "the wanted `CHANCE` of finding the difference"),
			intFlag(&p.Targets, "targets", 1, study.MaxTargets, "give each participant `N` targets"),
			levelFlag(&p.Level), seedFlag(&seed), formatFlag(&format),
		},
		Action: func(c *cli.Context) error {
			if !c.IsSet("difference") {
				return errors.New("--difference is needed: the smallest that is worth finding, in points, such as 10")
			}
			participants, reached, err := power.Needed(c.Context, p, seed)
			if err != nil {
				return err
			}
			return show(c, table.Document{Tables: []table.Table{powerTable(p, participants, reached)}}, format)
		},
	}
}

func powerTable(p power.Params, participants int, reached float64) table.Table {
	t := table.Table{
		Name: "study-power", Title: "Participants needed", Caveat: "simulated outcomes",
		Columns: []string{"worse robot", "better robot", "targets", "participants", "power"},
		Notes: []string{fmt.Sprintf(
			"Power is the share of %d simulated studies in which the report's test gives p < %.3g. "+
				"A participant's rounds with one robot have the correlation %g. "+
				"Everyone finishes, so recruit more for those who leave.",
			power.Studies, 1-p.Level, p.Correlation)},
	}
	t.Add(table.Percent(p.Success/100, 1), table.Percent((p.Success+p.Difference)/100, 1),
		table.Count(p.Targets), table.Count(participants), table.Percent(reached, 1))
	return t
}
