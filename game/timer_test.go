package game

import (
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"pragrank/rsa"
)

// A fakeClock is a clock and a listener in one. A reading takes 25 ns, a Reset
// 30 ns, and a Hear as many nanoseconds as its example's number.
type fakeClock struct {
	rsa.Listener
	elapsed time.Duration
	heard   int
	delays  map[int]time.Duration // added to the Hear of that count, from 1
}

func (c *fakeClock) timer() timer {
	return newTimer(func() time.Duration {
		c.elapsed += 25
		return c.elapsed
	})
}

func (c *fakeClock) Reset() { c.elapsed += 30 }

func (c *fakeClock) Hear(u rsa.Example) int {
	c.heard++
	c.elapsed += time.Duration(u.Number) + c.delays[c.heard]
	return rsa.None
}

// taking returns an interaction whose turns take a fakeClock the given nanoseconds.
func taking(nanoseconds ...int) (in Interaction) {
	for _, n := range nanoseconds {
		in.Examples = append(in.Examples, rsa.Example{Number: n})
	}
	return in
}

var toRounding = cmpopts.EquateApprox(1e-12, 0)

func TestTimeRounds(t *testing.T) {
	each := func(seconds float64) []float64 { return slices.Repeat([]float64{seconds}, 21) }
	for _, c := range []struct {
		log       []Interaction
		listeners int
		want      TurnTimes
	}{
		{[]Interaction{taking(10, 20), {}}, 64, TurnTimes{each(30e-9), [][]float64{each(40e-9), each(20e-9)}}},
		{[]Interaction{taking(970, 200)}, 6, TurnTimes{each(600e-9), [][]float64{each(1000e-9), each(200e-9)}}},
		{[]Interaction{taking(999_970)}, 1, TurnTimes{each(1e-3), [][]float64{each(1e-3)}}},
		{[]Interaction{taking(0, 0)}, 64, TurnTimes{each(15e-9), [][]float64{each(30e-9), each(1e-9)}}},
		{[]Interaction{{}}, 0, TurnTimes{}},
	} {
		clock, listeners := &fakeClock{}, 0
		got, err := clock.timer().rounds(t.Context(), []func() rsa.Listener{func() rsa.Listener { listeners++; return clock }}, c.log)
		if diff := cmp.Diff(c.want, got[0], toRounding); err != nil || diff != "" || listeners != c.listeners {
			t.Errorf("%v: error %v, %d listeners, want %d\n%s", c.log, err, listeners, c.listeners, diff)
		}
	}
}

func TestRoundCountsEachInteractionOnce(t *testing.T) {
	// Five listeners play five copies of the long interaction, and two of each short one.
	clock := &fakeClock{}
	sample := []Interaction{taking(100, 200, 600), taking(10), taking(40)}
	byTurn := clock.timer().round(slices.Repeat([]rsa.Listener{clock}, 5), sample)
	got := []float64{byTurn[0].mean(), byTurn[1].mean(), byTurn[2].mean(), total(byTurn).mean()}
	if want := []float64{80e-9, 200e-9, 600e-9, 208e-9}; !cmp.Equal(got, want, toRounding) || clock.heard != 19 {
		t.Errorf("got the means %v from %d turns, want %v from 19", got, clock.heard, want)
	}
}

func TestTimeEachTurn(t *testing.T) {
	clock := &fakeClock{delays: map[int]time.Duration{1: 5000, 6: 5000}} // one in each pass
	got, err := clock.timer().eachTurn(t.Context(), clock, []Interaction{taking(100, 3), {}, taking(70)})
	if want := []float64{100e-9, 10e-9, 70e-9}; err != nil || !cmp.Equal(got, want, toRounding) {
		t.Errorf("got %v and the error %v, want %v", got, err, want)
	}
}

func TestTimeMeanTurn(t *testing.T) {
	clock := &fakeClock{delays: map[int]time.Duration{1: 5000, 9: 5000}} // in the first pass and the last
	got, err := clock.timer().meanTurn(t.Context(), clock, []Interaction{taking(100, 10), taking(70)})
	if want := 80e-9; err != nil || !cmp.Equal(got, want, toRounding) || clock.heard != 9 {
		t.Errorf("got %v from %d turns and the error %v, want %v from 9", got, clock.heard, err, want)
	}
	if got, err := clock.timer().meanTurn(t.Context(), clock, nil); got != 0 || err != nil {
		t.Errorf("an empty log gave %v and the error %v, want 0", got, err)
	}
}

func TestTimersStopWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	clock, log := &fakeClock{}, []Interaction{taking(1)}
	_, roundsErr := TimeRounds(ctx, func() rsa.Listener { return clock }, log)
	_, eachErr := TimeEachTurn(ctx, clock, log)
	_, meanErr := TimeMeanTurn(ctx, clock, log)
	for i, err := range []error{roundsErr, eachErr, meanErr} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("timer %d returned %v, want the context's error", i, err)
		}
	}
}
