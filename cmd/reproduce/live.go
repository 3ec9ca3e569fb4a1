package main

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"pragrank/domains"
	"pragrank/experiments/study"
	"pragrank/harness/catalog"
	"pragrank/harness/pipeline"
	"pragrank/internal/distinct"
	"pragrank/internal/parallel"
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
	return distinct.Append(nil, slices.Concat(names, l.ownNames())...), err
}

// load returns the chosen domain and the named listeners, which the caller must close.
func (l *live) load(c *cli.Context, names []string) (d domains.Domain, listeners []study.Robot, err error) {
	if l.Subject, err = l.subject(c, l.otherwise); err != nil {
		return nil, nil, err
	}
	l.Reporter = progress.New(c.App.ErrWriter)
	listeners = make([]study.Robot, len(names))
	// Side by side, since on regex2024 each listener's tables take a fifth of a second.
	faults := make([]error, len(names))
	err = parallel.For(c.Context, 0, len(names), func(i int) error {
		if listeners[i].Name = names[i]; l.external(names[i]) < 0 {
			listeners[i].Listener, faults[i] = l.Ranker(c.Context, names[i])
		}
		return nil // so that the first listener's fault is the one reported
	})
	if err = cmp.Or(append(faults, err)...); err != nil {
		return nil, nil, err
	}
	for i, name := range names {
		if j := l.external(name); j >= 0 {
			if listeners[i].External, err = l.Open(c.Context, l.Externals[j]); err != nil {
				return nil, nil, err
			}
		}
	}
	return l.Subject.Domain, listeners, nil
}

// external returns the index of the named listener among the external ones, or -1.
func (l *live) external(name string) int {
	return slices.IndexFunc(l.Externals, func(e pipeline.External) bool { return e.Name == name })
}
