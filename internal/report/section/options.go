package section

import (
	"strconv"

	"pragrank/internal/seed"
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

// Options says how to compute the statistics.
type Options struct {
	CI        CI
	Level     float64 // of every interval; tests are at 1 - Level
	Resamples int     // of the bootstrap
	Horizon   int     // the turn at which mean turns counts a failure
	Against   string  // the listener that the others are compared with; empty for every pair
	Workers   int     // zero means one for each core; nothing reported depends on it
}

// Defaults returns the options that the commands start from.
func Defaults() Options { return Options{CI: ByTarget, Level: 0.95, Resamples: 1000, Horizon: 10} }

// Percent returns the level as it is written in a note, such as "95%".
func (o Options) Percent() string { return strconv.FormatFloat(100*o.Level, 'g', 4, 64) + "%" }

// Bootstrap returns a bootstrap whose draws depend on the name alone, so that
// the same outcomes always get the same interval.
func (o Options) Bootstrap(name string) stats.Bootstrap {
	return stats.Bootstrap{Level: o.Level, Resamples: o.Resamples, Source: seed.Source(0, "bootstrap "+name)}
}
