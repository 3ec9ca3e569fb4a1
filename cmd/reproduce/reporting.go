package main

import (
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/harness/catalog"
	"pragrank/harness/report"
	"pragrank/harness/store"
	"pragrank/internal/bounds"
	"pragrank/internal/table"
	"pragrank/section"
)

// reporting is the flags that say which results to report, and how.
type reporting struct {
	out     string
	format  table.Format
	options section.Options
}

// folderFlags are for a command whose output has no intervals to choose.
func (r *reporting) folderFlags() []cli.Flag {
	r.options = catalog.Options()
	return []cli.Flag{outFlag(&r.out), formatFlag(&r.format), workersFlag(&r.options.Workers)}
}

func (r *reporting) reportingFlags() []cli.Flag {
	against := &cli.StringFlag{Name: "against", Usage: "compare each listener only with `LISTENER`; fewer tests can detect more", Destination: &r.options.Against}
	turn := intFlag(&r.options.Turn, "turn", 1, 1_000_000, "also compare listeners by their success within `N` turns")
	turn.DefaultText = "none"
	return slices.Concat(r.folderFlags(), statisticsFlags(&r.options), []cli.Flag{against, turn})
}

func statisticsFlags(o *section.Options) []cli.Flag {
	var kinds []option[section.CI]
	for _, ci := range []section.CI{section.ByTarget, section.ByParticipant, section.ByBootstrap} {
		kinds = append(kinds, option[section.CI]{string(ci), ci})
	}
	return []cli.Flag{
		optionFlag(&o.CI, "ci", "the `KIND` of interval in tables", kinds...),
		levelFlag(&o.Level),
		intFlag(&o.Resamples, "resamples", 100, 100_000, "bootstrap `N` times"),
		horizonFlag(&o.Horizon),
	}
}

func horizonFlag(dst *int) cli.Flag {
	return intFlag(dst, "horizon", 2, 1_000_000, "in mean turns to success, count a failure at `TURN`")
}

func levelFlag(dst *float64) cli.Flag {
	return numberFlag(dst, "level", 0.5, 0.999, "the intervals' confidence, as a `FRACTION`")
}

// numberFlag is a number from lo to hi, whose default is what *dst holds.
func numberFlag(dst *float64, name string, lo, hi float64, usage string) *cli.Float64Flag {
	return &cli.Float64Flag{Name: name, Usage: usage, Value: *dst, Destination: dst, Action: func(_ *cli.Context, x float64) error {
		return bounds.Check("--"+name, x, lo, hi)
	}}
}

func onlyFlag(dst *[]string) cli.Flag {
	return &cli.StringSliceFlag{
		Name: "only", Usage: "take only metrics whose names start with `PREFIX`; repeat it for several",
		Action: func(_ *cli.Context, prefixes []string) error {
			*dst = prefixes
			return nil
		},
	}
}

func (r *reporting) load(c *cli.Context) (*report.Report, error) {
	parts, err := store.Read(c.Context, r.out)
	if err != nil {
		return nil, err
	}
	return report.New(c.Context, parts, r.options)
}
