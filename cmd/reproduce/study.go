package main

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/study"
	"pragrank/experiments/study/present"
	"pragrank/experiments/study/web"
	"pragrank/figures"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/owned"
	"pragrank/internal/progress"
	"pragrank/internal/table"
	"pragrank/rsa"
	"pragrank/section"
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
	domain := optionFlag(&l.otherwise, "domain", "the `DOMAIN` of the targets", studyDomains()...)
	first, second := catalog.StudyRobots[0], catalog.StudyRobots[1]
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
		}, l.listenerFlags(fmt.Sprintf("give two (default: %s and %s, or %[1]s and your own)", first, second)),
			l.dataFlags()),
		Action: func(c *cli.Context) (err error) {
			if c.IsSet("domain") {
				l.Domains = []string{l.otherwise}
			}
			names, err := l.chosen(c, first)
			if err != nil {
				return err
			}
			if len(names) == 1 && !c.IsSet("listener") {
				names = append(names, second)
			}
			if len(names) != 2 {
				return fmt.Errorf("--listener: a study compares two different listeners, not %d", len(names))
			}
			d, listeners, err := l.load(c, names)
			if err != nil {
				return err
			}
			defer func() { err = errors.Join(err, l.Close()) }()
			if err := l.tryExternals(listeners); err != nil {
				return err
			}
			record = recordPath(record, l.Dir)
			s, err := l.openStudy(record, [2]study.Robot(listeners), p)
			if err != nil {
				return err
			}
			defer s.Close()
			return serve(c, s, fmt.Sprintf("%s against %s on %s, recorded in %s", names[0], names[1], d.Name(), record))
		},
	}
}

// tryExternals puts one prompt to each external robot, so that no participant
// meets a broken command, or waits for a model to load.
func (l *live) tryExternals(robots []study.Robot) error {
	if i := slices.IndexFunc(l.Externals, func(e pipeline.External) bool { return e.Command == "" }); i >= 0 {
		return fmt.Errorf("participants may give any example, so %s needs an --external command", l.Externals[i].Name)
	}
	for _, robot := range robots {
		if robot.External != nil {
			if _, err := robot.External.Top([]rsa.Example{l.Subject.Domain.Lexicon().Example(0)}); err != nil {
				return err
			}
		}
	}
	return nil
}

// studyDomains has the default first.
func studyDomains() (options []option[string]) {
	others := catalog.DomainNames(func(d catalog.Domain) bool { return d.InStudy && !d.HostsStudy })
	for _, name := range append([]string{catalog.StudyDomain()}, others...) {
		options = append(options, option[string]{name, name})
	}
	return options
}

// openStudy begins or resumes a study. A record may have been begun with the folder's
// rankings, of other settings than these robots'; its checksums tell.
func (l *live) openStudy(record string, pair [2]study.Robot, p study.Params) (*study.Study, error) {
	s, refusal := study.Open(record, l.Subject.Domain, pair, p)
	if refusal == nil {
		return s, nil
	}
	for i, robot := range pair {
		if stored, ok := l.Stored(robot.Name); ok {
			pair[i].Listener = stored
		}
	}
	if s, err := study.Open(record, l.Subject.Domain, pair, p); err == nil {
		return s, nil
	}
	return nil, refusal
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
		o           = catalog.Options()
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
			document, err := reportStudy(record, filepath.Join(out, "study"), o)
			if errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("%w; `reproduce study serve` makes a record, and --record names another", err)
			} else if err != nil {
				return err
			}
			return show(c, document, format)
		},
	}
}

// reportStudy writes a record's Figure 5, and its log for replay, into dir. It
// returns the tables, with notes that say where the files are.
func reportStudy(path, dir string, o section.Options) (table.Document, error) {
	record, err := study.Read(path)
	if err != nil {
		return table.Document{}, err
	}
	tables, figure, err := present.Record(record, o)
	if err != nil {
		return table.Document{}, fmt.Errorf("%s: %w", path, err)
	}
	stem := filepath.Join(dir, "figure5")
	log := owned.File{Path: "log.csv", Content: present.Log(record), Ours: func(file []byte) bool { return present.IsEarlierLog(file, record) }}
	if err := mayDraw(stem, figures.Formats()...); err != nil {
		return table.Document{}, err
	}
	if err := owned.Open(dir, ".written", path).Write(log); err != nil {
		return table.Document{}, err
	}
	replay := fmt.Sprintf("reproduce replay --domain %s --log %s --out %s",
		record.Settings.Domain.Name, filepath.Join(dir, log.Path), filepath.Join(dir, "replay"))
	notes := []string{"Figure 5: " + stem + ".png, .svg and .pdf", "To replay the log: " + replay}
	return table.Document{Tables: tables, Notes: notes}, writeFigure(stem, figure, figures.Formats()...)
}
