package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/scale"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
)

func scaleCommand() *cli.Command {
	s, p, families := session{}, scale.Defaults(), scale.Families()
	var names []string
	for _, family := range families {
		names = append(names, family.Name)
	}
	return &cli.Command{
		Name:  "scale",
		Usage: "grow both domains to a million programs: time, memory and accuracy",
		Description: `The speakers are simulated. The full run takes about a minute and under 2 GB.

Example: reproduce scale --domain regex --max-programs 100000`,
		Flags: append([]cli.Flag{
			namesFlag(&names, "domain", "a `DOMAIN` to grow", names),
			intFlag(&p.MaxPrograms, "max-programs", 1000, p.MaxPrograms, "leave out lexicons of more than `N` programs"),
			intFlag(&p.Targets, "targets", 2, 100_000, "play `N` interactions at each size"),
			intFlag(&p.Examples, "examples", 1, 100, "give `N` examples in each"),
		}, s.flags()...),
		Action: func(c *cli.Context) error {
			chosen := slices.DeleteFunc(families, func(f scale.Family) bool { return !slices.Contains(names, f.Name) })
			return s.run(c, func(run *pipeline.Run) error {
				return run.Do(c.Context, catalog.ScaleJobs(run.Conditions, chosen, p)...)
			})
		},
	}
}
