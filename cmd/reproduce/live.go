package main

import (
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/domains"
	"pragrank/experiments/study"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
)

// live is the flags of the commands that use listeners, and run no experiment.
type live struct {
	choice
	pipeline.Live        // without a Subject until load
	otherwise     string // the domain, if choice names none
}

func (l *live) listenerFlags(howMany string) []cli.Flag {
	return append([]cli.Flag{
		&cli.StringSliceFlag{Name: "listener", Usage: "a `LISTENER`: " + strings.Join(catalog.ListenerNames(nil), ", ") + "; " + howMany},
		l.rankingFlag(), outFlag(&l.Dir), seedFlag(&l.Seed),
	}, l.externalFlags()...)
}

// chosen returns the listeners of --listener, or else the defaults, and then
// the user's own, each once.
func (l *live) chosen(c *cli.Context, defaults ...string) (names []string, err error) {
	names = defaults
	if c.IsSet("listener") {
		names, err = listenersNamed(c, "listener", l.listenerNames())
	}
	return distinct(slices.Concat(names, l.ownNames())), err
}

// load returns the chosen domain and the named listeners, which the caller must close.
func (l *live) load(c *cli.Context, names []string) (d domains.Domain, listeners []study.Robot, err error) {
	if l.Subject, err = l.subject(c, l.otherwise); err != nil {
		return nil, nil, err
	}
	l.Reporter = progress.New(c.App.ErrWriter)
	listeners = make([]study.Robot, len(names))
	for i, name := range names {
		listeners[i].Name = name
		if j := slices.IndexFunc(l.Externals, func(e pipeline.External) bool { return e.Name == name }); j >= 0 {
			listeners[i].External, err = l.Open(c.Context, l.Externals[j])
		} else {
			listeners[i].Listener, err = l.Ranker(c.Context, name)
		}
		if err != nil {
			return nil, nil, err
		}
	}
	return l.Subject.Domain, listeners, nil
}
