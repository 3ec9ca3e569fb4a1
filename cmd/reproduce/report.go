package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/figures"
	"pragrank/harness/store"
	"pragrank/internal/distinct"
	"pragrank/internal/table"
	"pragrank/internal/tuned"
	"pragrank/section"
)

func reportCommand() *cli.Command {
	s := session{summary: true}
	return &cli.Command{
		Name:  "report",
		Usage: "make the tables, figures, verdicts and report.html again from the stored results",
		Description: `It runs no experiment, so it is the quick way to other intervals, formats and figures.
--listener, --label and --width change no number and no verdict. They last until the next run in the folder.

Example: reproduce report --ci participant --level 0.9
Example: reproduce report --listener L0 --listener L1 --label "L1=exact RSA" --width 3.25in`,
		Flags: append(s.reportingFlags(), shownListenersFlag(&s.options), labelFlag(&s.options), widthFlag(&s.options)),
		Action: func(c *cli.Context) error {
			if _, err := os.Stat(s.out); err != nil { // before a mistyped folder is made
				return fmt.Errorf("%w in %s; `reproduce all` makes them", store.ErrNoResults, s.out)
			}
			if err := s.run(c, nil); err != nil {
				return err
			}
			if c.IsSet("listener") || c.IsSet("label") || c.IsSet("width") {
				fmt.Fprintln(c.App.ErrWriter,
					"the next run in this folder makes the plain figures and tables again: copy those that you need")
			}
			return nil
		},
	}
}

func shownListenersFlag(o *section.Options) cli.Flag {
	return &cli.StringSliceFlag{
		Name: "listener", Usage: "show only the listener `NAME` in figures and tables; repeat it for several",
		Action: func(_ *cli.Context, given []string) error {
			for _, text := range given {
				names, err := tuned.Expand(text)
				if err != nil { // a user's name, such as mine:v2
					names = []tuned.Name{{Base: text}}
				}
				for _, name := range names {
					o.Only = append(o.Only, name.String())
				}
			}
			o.Only = distinct.Append(nil, o.Only...)
			return nil
		},
	}
}

// labelled splits NAME=TEXT. Both may have further equals signs, as in L1:alpha=2=α = 2.
var labelled = regexp.MustCompile(`(?s)^([^=:]+(?::[\w-]+=[-+.\deE]+)+|.[^=]*)=(.*)$`)

func labelFlag(o *section.Options) cli.Flag {
	return &cli.StringSliceFlag{
		Name: "label", Usage: "in figures and tables, call a listener by plain text: `NAME=TEXT`; repeat it for several",
		Action: func(_ *cli.Context, given []string) error {
			o.Labels = map[string]string{}
			for _, text := range given {
				parts := labelled.FindStringSubmatch(text)
				if parts == nil || strings.TrimSpace(table.Printable(parts[2])) == "" {
					return fmt.Errorf("--label %q: write NAME=TEXT", text)
				}
				name := strings.TrimSpace(parts[1])
				if _, twice := o.Labels[name]; twice {
					return fmt.Errorf("--label: %q has two labels", name)
				}
				o.Labels[name] = strings.TrimSpace(table.Printable(parts[2]))
			}
			return nil
		},
	}
}

func widthFlag(o *section.Options) cli.Flag {
	return &cli.StringFlag{
		Name: "width", Usage: "lay the figures out for this `WIDTH`, such as 3.25in or 8.5cm", DefaultText: "6.86in",
		Action: func(_ *cli.Context, text string) (err error) {
			if o.Width, err = figures.ParseWidth(text); err != nil {
				return fmt.Errorf("--width: %w", err)
			}
			return nil
		},
	}
}
