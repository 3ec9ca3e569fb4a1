package section

import (
	"cmp"
	"slices"
	"strconv"

	"pragrank/figures"
	"pragrank/internal/seed"
	"pragrank/internal/tuned"
	"pragrank/stats"
)

// CI says what the tables' intervals and tests treat as independent.
type CI string

// The values of --ci.
const (
	ByTarget      CI = "target"
	ByParticipant CI = "participant" // or by target, for a log that names none
	ByBootstrap   CI = "bootstrap"   // interactions, as the paper does
)

// A Listener is what reports know of a built-in listener.
type Listener struct {
	Name    string
	Look    figures.Look
	Seeded  bool
	Caution string // what must be said wherever it is shown on the human logs
	// PaperSettings are the settings at which the paper's values for it can be judged, if it has any.
	PaperSettings string
}

// Options says how to compute the statistics, and how to show listeners.
type Options struct {
	Listeners []Listener // the built-in ones, in the order of every table

	CI        CI
	Level     float64 // of every interval; tests are at 1 - Level
	Resamples int     // of the bootstrap
	Horizon   int     // the turn at which mean turns counts a failure
	Against   string  // the listener that the others are compared with; empty for every pair
	Turn      int     // listeners are also compared by their success by this turn; zero for none
	Workers   int     // zero means one for each core; nothing reported depends on it

	// How figures and tables look. No number and no verdict depends on these.
	Only   []string          // the listeners to show; empty for all
	Labels map[string]string // what to call listeners, by name
	Width  figures.Width     // of the figures' files
}

// Defaults returns the options that the commands start from.
func Defaults() Options {
	return Options{CI: ByTarget, Level: 0.95, Resamples: 1000, Horizon: 10, Width: figures.PageWidth}
}

// place returns a listener's place among the built-in ones, whatever its settings. A user's share the last.
func (o Options) place(name tuned.Name) int {
	if i := slices.IndexFunc(o.Listeners, func(l Listener) bool { return l.Name == name.Base }); i >= 0 {
		return i
	}
	return len(o.Listeners)
}

// Order compares two listeners by their places in tables.
func (o Options) Order(first, second string) int {
	a, b := tuned.Parse(first), tuned.Parse(second)
	return cmp.Or(o.place(a)-o.place(b), tuned.CompareSettings(a, b))
}

// Listener returns the named listener, and whether it is built in. One with settings has no look of its own.
func (o Options) Listener(name string) (Listener, bool) {
	i := o.place(tuned.Parse(name))
	if i == len(o.Listeners) {
		return Listener{Name: name}, false
	}
	l := o.Listeners[i]
	if l.Name != name {
		l.Name, l.Look = name, figures.Look{}
	}
	return l, true
}

// Curve returns a listener's curve, as yet without points.
func (o Options) Curve(name string) figures.Curve {
	l, _ := o.Listener(name)
	return figures.Curve{Name: name, Label: o.Label(name), Hidden: !o.Shows(name), Look: l.Look}
}

// Percent returns the level as it is written in a note, such as "95%".
func (o Options) Percent() string { return strconv.FormatFloat(100*o.Level, 'g', 4, 64) + "%" }

// Bootstrap returns a bootstrap whose draws depend on the name alone, so that
// the same outcomes always get the same interval.
func (o Options) Bootstrap(name string) stats.Bootstrap {
	return stats.Bootstrap{Level: o.Level, Resamples: o.Resamples, Source: seed.Source(0, "bootstrap "+name)}
}
