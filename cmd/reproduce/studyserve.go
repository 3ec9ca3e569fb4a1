package main

import (
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/urfave/cli/v2"

	"pragrank/experiments/study"
	"pragrank/experiments/study/web"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/rsa"
)

func studyServeCommand() *cli.Command {
	var (
		l          = live{Live: pipeline.Live{Copies: 4}}
		record     string
		recruiting web.Recruiting
		p          = study.Defaults()
	)
	domain := optionFlag(&l.otherwise, "domain", "the `DOMAIN` of the targets", studyDomains()...)
	first, second := catalog.StudyRobots[0], catalog.StudyRobots[1]
	return &cli.Command{
		Name:  "serve",
		Usage: "serve the study's page, and record what participants do",
		Description: `Participants describe patterns by examples to two anonymous robots. Stop it with Ctrl-C; the same
command resumes the study.

Example: reproduce study serve --listener L0 --listener L1`,
		Flags: slices.Concat([]cli.Flag{
			&cli.StringFlag{Name: "address", Value: "127.0.0.1:8080",
				Usage: "listen on this `HOST:PORT`; port 0 picks a free one"},
			&cli.StringSliceFlag{Name: "host",
				Usage: "a host `NAME` that participants use, besides localhost and IP addresses; repeat it for several"},
			recordFlag(&record), domain,
			intFlag(&p.Targets, "targets", 1, study.MaxTargets, "give each participant `N` targets"),
			intFlag(&p.Turns, "turns", 1, study.MaxTurns, "end an interaction after `N` examples"),
			optionFlag(&p.Ties, "ties",
				"the `RULE` for a robot's tied programs, drawn afresh at each turn or put in one order",
				option[study.Ties]{string(study.Redraw), study.Redraw},
				option[study.Ties]{string(study.OneOrder), study.OneOrder}),
			intFlag(&p.Participants, "participants", 1, study.MaxParticipants, "admit at most `N` participants"),
			intFlag(&l.Copies, "copies", 1, 256, "run `N` copies of an --external command, to answer so many at once"),
		}, recruitingFlags(&recruiting),
			l.listenerFlags(fmt.Sprintf("give two (default: %s and %s, or %[1]s and your own)", first, second)),
			l.patternFlags(), l.dataFlags()),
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
			if err := checkRecruiting(record, recruiting); err != nil {
				return err
			}
			return serve(c, s, recruiting,
				fmt.Sprintf("%s against %s on %s, recorded in %s", names[0], names[1], d.Name(), record))
		},
	}
}

// tryExternals puts one prompt to each copy of each external robot, so that no
// participant meets a broken command, or waits for a model to load.
func (l *live) tryExternals(robots []study.Robot) error {
	if i := slices.IndexFunc(l.Externals, func(e pipeline.External) bool { return e.Command == "" }); i >= 0 {
		return fmt.Errorf("participants may give any example, so %s needs an --external command", l.Externals[i].Name)
	}
	for _, robot := range robots {
		for i := 0; robot.External != nil && i < l.Copies; i++ {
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
func serve(c *cli.Context, s *study.Study, recruiting web.Recruiting, description string) error {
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
	if recruiting.Parameter != "" {
		to.Say(fmt.Sprintf("a participant's link must end in ?%s= and their id", recruiting.Parameter))
	}
	fmt.Fprintf(c.App.Writer, "http://%s/\n", socket.Addr())
	return web.Serve(c.Context, socket, s, web.Options{
		Recruiting: recruiting,
		Hosts:      append(c.StringSlice("host"), host),
		Failed: func(err error) {
			to.Warn(fmt.Sprintf("a step was not saved: %v", err))
		},
	})
}
