package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/domains/regex"
	"pragrank/experiments/distill"
	"pragrank/experiments/study"
	"pragrank/experiments/study/web"
	"pragrank/internal/progress"
	"pragrank/internal/report"
	"pragrank/internal/report/userstudy"
	"pragrank/internal/table"
	"pragrank/replaydata"
)

func studyCommand() *cli.Command {
	return &cli.Command{
		Name:        "study",
		Usage:       "run the paper's user study with your own participants",
		Description: "Example: reproduce study serve",
		Subcommands: []*cli.Command{studyServeCommand(), studyReportCommand()},
	}
}

func recordFlag(dst *string) cli.Flag {
	flag := pathFlag(dst, "record", "the `FILE` that records the study")
	flag.DefaultText = "study/record.jsonl in --out"
	return flag
}

func recordPath(record, out string) string {
	if record == "" {
		return filepath.Join(out, "study", "record.jsonl")
	}
	return record
}

func studyServeCommand() *cli.Command {
	var (
		l      live
		record string
		p      = study.Defaults()
	)
	domain := optionFlag(&l.otherwise, "domain", "the `DOMAIN` of the targets", option[string]{replaydata.Regex3500, replaydata.Regex3500},
		option[string]{replaydata.Regex, replaydata.Regex}, option[string]{regex.GrammarName, regex.GrammarName})
	return &cli.Command{
		Name:  "serve",
		Usage: "serve the study's page, and record what participants do",
		Description: `Participants describe regexes by examples to two anonymous robots. Stop it with Ctrl-C; the same
command resumes the study.

Example: reproduce study serve --listener L0 --listener L1`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "address", Usage: "listen on this `HOST:PORT`; port 0 picks a free one", Value: "127.0.0.1:8080"},
			&cli.StringSliceFlag{Name: "host", Usage: "a host `NAME` that participants use, besides localhost and IP addresses; repeat it for several"},
			recordFlag(&record), domain,
			intFlag(&p.Targets, "targets", 1, study.MaxTargets, "give each participant `N` targets"),
			intFlag(&p.Turns, "turns", 1, study.MaxTurns, "end an interaction after `N` examples"),
			optionFlag(&p.Ties, "ties", "the `RULE` for a robot's tied programs, drawn afresh at each turn or put in one order",
				option[study.Ties]{string(study.Redraw), study.Redraw}, option[study.Ties]{string(study.OneOrder), study.OneOrder}),
			intFlag(&p.Participants, "participants", 1, study.MaxParticipants, "admit at most `N` participants"),
		}, l.listenerFlags("give two (default: L0 and anneal, or L0 and your --ranking)"), l.dataFlags()),
		Action: func(c *cli.Context) error {
			names := l.chosen(c, "L0")
			if len(names) == 1 && !c.IsSet("listener") {
				names = append(names, distill.Anneal)
			}
			if len(names) != 2 {
				return fmt.Errorf("--listener: a study compares two different listeners, not %d", len(names))
			}
			d, listeners, err := l.load(c, names)
			if err != nil {
				return err
			}
			pair := [2]study.Robot{{Name: names[0], Listener: listeners[0]}, {Name: names[1], Listener: listeners[1]}}
			record = recordPath(record, l.shelf.Dir)
			s, err := study.Open(record, d, pair, p)
			if err != nil {
				return err
			}
			defer s.Close()
			return serve(c, s, fmt.Sprintf("%s against %s on %s, recorded in %s", names[0], names[1], d.Name(), record))
		},
	}
}

// serve prints the study's address, and serves it until Ctrl-C.
func serve(c *cli.Context, s *study.Study, description string) error {
	// To Listen, an empty address would mean every interface.
	host, _, err := net.SplitHostPort(c.String("address"))
	if err != nil {
		return fmt.Errorf("--address must be HOST:PORT, such as 127.0.0.1:8080, not %q", c.String("address"))
	}
	socket, err := net.Listen("tcp", c.String("address"))
	if err != nil {
		return fmt.Errorf("--address: %w", err)
	}
	to := progress.New(c.App.ErrWriter)
	if !socket.Addr().(*net.TCPAddr).IP.IsLoopback() {
		to.Warn("whoever can reach this address can take part, and the connection is not encrypted")
	}
	to.Say(description + "; Ctrl-C stops it")
	fmt.Fprintf(c.App.Writer, "http://%s/\n", socket.Addr())
	return web.Serve(c.Context, socket, s, web.Options{
		Hosts: append(c.StringSlice("host"), host),
		Failed: func(err error) {
			to.Warn(fmt.Sprintf("a step was not saved: %v; put that right and restart the server", err))
		},
	})
}

func studyReportCommand() *cli.Command {
	var (
		out, record string
		format      table.Format
		o           = report.Defaults()
	)
	return &cli.Command{
		Name:  "report",
		Usage: "turn the record into Figure 5, and into a log that replay reads",
		Description: `It may be run while the study is being served.

Example: reproduce study report --format markdown`,
		Flags: []cli.Flag{
			recordFlag(&record), outFlag(&out), formatFlag(&format),
			levelFlag(&o.Level),
		},
		Action: func(c *cli.Context) error {
			record = recordPath(record, out)
			document, err := userstudy.Report(c.Context, record, filepath.Join(out, "study"), o)
			if errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%w; `reproduce study serve` makes a record, and --record names another", err)
			} else if err != nil {
				return err
			}
			return show(c, document, format)
		},
	}
}
