package section

import (
	"fmt"
	"strconv"

	"pragrank/internal/seed"
	"pragrank/internal/stats"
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
	Workers   int     // zero means one for each core; nothing reported depends on it
}

// Defaults returns the options that the commands start from.
func Defaults() Options { return Options{CI: ByTarget, Level: 0.95, Resamples: 1000, Horizon: 10} }

// Validate returns an error that names the flag of an option that is out of range.
func (o Options) Validate() error {
	switch {
	case o.CI != ByTarget && o.CI != ByParticipant && o.CI != ByBootstrap:
		return fmt.Errorf("--ci must be target, participant or bootstrap, not %q", o.CI)
	case !(o.Level >= 0.5 && o.Level <= 0.999):
		return fmt.Errorf("--level must be a fraction from 0.5 to 0.999, such as 0.95, not %v", o.Level)
	case o.Resamples < 100 || o.Resamples > 100_000:
		return fmt.Errorf("--resamples must be from 100 to 100000, not %d", o.Resamples)
	case o.Horizon < 2 || o.Horizon > 1_000_000:
		return fmt.Errorf("--horizon must be from 2 to 1000000, not %d", o.Horizon)
	}
	return nil
}

// Percent returns the level as it is written in a note, such as "95%".
func (o Options) Percent() string { return strconv.FormatFloat(100*o.Level, 'g', 4, 64) + "%" }

// Bootstrap returns a bootstrap whose draws depend on the name alone, so that
// the same outcomes always get the same interval.
func (o Options) Bootstrap(name string) stats.Bootstrap {
	return stats.Bootstrap{Level: o.Level, Resamples: o.Resamples, Source: seed.Source(0, "bootstrap "+name)}
}
