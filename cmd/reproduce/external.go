package main

import (
	"fmt"
	"slices"
	"time"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/replay"
	"pragrank/external"
	"pragrank/harness/pipeline"
)

// externalFlags add listeners that are commands or files of predictions. No other
// code gives a listener a command, so none can come from a stored file.
func (ch *choice) externalFlags() []cli.Flag {
	seconds := int(external.DefaultTimeout.Seconds())
	each := func(flag, what string, field func(*pipeline.External) *string) func(*cli.Context, []string) error {
		return func(_ *cli.Context, values []string) error {
			for _, value := range values {
				if err := ch.addExternal(value, what, time.Duration(seconds)*time.Second, field); err != nil {
					return fmt.Errorf("--%s %q: %w", flag, value, err)
				}
			}
			return nil
		}
	}
	return []cli.Flag{
		intFlag(&seconds, "timeout", 1, 7*24*60*60, "wait at most `SECONDS` for an answer of an --external command"),
		&cli.StringSliceFlag{
			Name:   "external",
			Usage:  "add a listener that is a shell command, as `NAME=COMMAND`; it answers each line of JSON with one",
			Action: each("external", "COMMAND", func(e *pipeline.External) *string { return &e.Command }),
		},
		&cli.StringSliceFlag{
			Name: "predictions", TakesFile: true,
			Usage:  "add a listener from its answers, as `NAME=FILE`; an --external of that NAME is asked the rest",
			Action: each("predictions", "FILE", func(e *pipeline.External) *string { return &e.Predictions }),
		},
	}
}

// addExternal sets one field of the named listener, which may have the other already.
func (ch *choice) addExternal(value, what string, timeout time.Duration, field func(*pipeline.External) *string) error {
	name, content, err := cutListener(value, what)
	if err != nil {
		return err
	}
	i := slices.IndexFunc(ch.Externals, func(e pipeline.External) bool { return e.Name == name })
	if i < 0 || *field(&ch.Externals[i]) != "" {
		if err := ch.checkFree(name); err != nil {
			return err
		}
		i, ch.Externals = len(ch.Externals), append(ch.Externals, pipeline.External{Name: name, Timeout: timeout})
	}
	*field(&ch.Externals[i]) = content
	return nil
}

// promptingFlags choose the logs that a replay puts to an external listener.
func promptingFlags(p *pipeline.Prompting) []cli.Flag {
	type protocol = option[replay.Protocol]
	return []cli.Flag{
		optionFlag(&p.Protocol, "protocol", "the `PROTOCOL` that scores a replay",
			protocol{"both", ""}, protocol{"standard", replay.Standard}, protocol{"paper", replay.Paper}),
		&cli.BoolFlag{
			Name: "simulated", Destination: &p.Simulated,
			Usage: "let --external and --predictions hear the simulated speakers too, not only people",
		},
	}
}
