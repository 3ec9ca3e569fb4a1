package main

import (
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/domains"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/progress"
	"pragrank/rsa"
)

// live is the flags of the commands that use listeners, and run no experiment.
type live struct {
	choice
	pipeline.Live        // without a Subject until load
	otherwise     string // the domain, if choice names none
}

func (l *live) listenerFlags(howMany string) []cli.Flag {
	return []cli.Flag{
		&cli.StringSliceFlag{Name: "listener", Usage: "a `LISTENER`: " + strings.Join(catalog.ListenerNames(nil), ", ") + "; " + howMany},
		l.rankingFlag(), outFlag(&l.Dir), seedFlag(&l.Seed),
	}
}

// chosen returns the listeners of --listener, or else the defaults, and then
// those of --ranking, each once.
func (l *live) chosen(c *cli.Context, defaults ...string) (names []string, err error) {
	names = defaults
	if c.IsSet("listener") {
		names, err = listenersNamed(c, "listener", l.listenerNames())
	}
	for _, file := range l.Rankings {
		names = append(names, file.Name)
	}
	return distinct(names), err
}

// load returns the chosen domain and the named listeners.
func (l *live) load(c *cli.Context, names []string) (d domains.Domain, listeners []rsa.Ranker, err error) {
	if l.Subject, err = l.subject(c, l.otherwise); err != nil {
		return nil, nil, err
	}
	l.Reporter = progress.New(c.App.ErrWriter)
	for _, name := range names {
		listener, err := l.Ranker(c.Context, name)
		if err != nil {
			return nil, nil, err
		}
		listeners = append(listeners, listener)
	}
	return l.Subject.Domain, listeners, nil
}
