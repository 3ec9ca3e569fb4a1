// Package clock times work so short that reading the clock is a large part of it.
package clock

import (
	"slices"
	"time"
)

// A Clock measures laps, less its own cost.
type Clock struct {
	origin time.Time
	cost   time.Duration // of a lap with nothing in it
}

// New returns a clock that has measured its own cost.
func New() Clock {
	c, costs := Clock{origin: time.Now()}, make([]time.Duration, 101)
	for i := range costs {
		costs[i] = c.Since(c.Now())
	}
	slices.Sort(costs)
	c.cost = costs[len(costs)/2]
	return c
}

// Now starts a lap.
func (c Clock) Now() time.Duration { return time.Since(c.origin) }

// Since ends a lap. One that is within the clock's jitter may come out negative.
func (c Clock) Since(start time.Duration) time.Duration { return c.Now() - start - c.cost }
