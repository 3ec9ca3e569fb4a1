package game

import (
	"context"
	"math"
	"slices"
	"time"

	"pragrank/internal/seed"
	"pragrank/rsa"
)

const (
	rounds    = 21
	roundTime = 8 * time.Millisecond // a round samples enough interactions to take about this long
	minSample = 4                    // the fewest interactions in a round
	maxSample = 5000                 // the most: fetching one from a long log takes longer than a quick listener's turns

	// Reading the clock costs as much as a ranking's turn. So several listeners,
	// each in its own interaction, take a turn between two readings: enough to
	// fill batchTime, up to maxBatch.
	batchTime = 4 * time.Microsecond
	maxBatch  = 64

	// A coarse clock may not see a quick turn, which then counts as these seconds.
	minMeanTurn   = 1e-9
	minSingleTurn = 10e-9
)

// TurnTimes is a listener's wall-clock time, in seconds, over several rounds.
// Other work on the machine can slow a round, so summarise the rounds by their median.
type TurnTimes struct {
	Turn   []float64   `json:"turn"`    // for each round, the mean over all turns
	ByTurn [][]float64 `json:"by_turn"` // for each turn from the first, each round's mean
}

// TimeRounds times Hear, and the Reset before a first turn, on one core. Each
// round draws its interactions from the log with replacement, so the rounds vary
// as a bootstrap's resamples do. A log without turns gives no rounds.
func TimeRounds(ctx context.Context, newListener func() rsa.Listener, log []Interaction) (TurnTimes, error) {
	times, err := TimeSideBySide(ctx, []func() rsa.Listener{newListener}, log)
	return times[0], err
}

// TimeSideBySide is TimeRounds for several listeners, who take their rounds in turn.
// A slow spell of the machine then falls on all alike, and does not pass for a difference.
func TimeSideBySide(ctx context.Context, newListeners []func() rsa.Listener, log []Interaction) ([]TurnTimes, error) {
	return wallTimer().rounds(ctx, newListeners, log)
}

// TimeEachTurn returns the seconds of every Hear of the log, in order, each at
// least 10 ns. It takes the lesser of two passes, so that the slowest turn is
// not merely one that was interrupted.
func TimeEachTurn(ctx context.Context, listener rsa.Listener, log []Interaction) ([]float64, error) {
	return wallTimer().eachTurn(ctx, listener, log)
}

// TimeMeanTurn returns the mean seconds of a turn, with Reset included, in the
// best of three passes through the whole log. A log without turns gives zero.
func TimeMeanTurn(ctx context.Context, listener rsa.Listener, log []Interaction) (float64, error) {
	return wallTimer().meanTurn(ctx, listener, log)
}

// A timer times work so short that reading the clock is a large part of it.
type timer struct {
	now      func() time.Duration
	overhead time.Duration // the median time of no work
}

func wallTimer() timer {
	origin := time.Now()
	return newTimer(func() time.Duration { return time.Since(origin) })
}

func newTimer(now func() time.Duration) timer {
	t, idle := timer{now: now}, make([]time.Duration, 101)
	for i := range idle {
		idle[i] = t.measure(func() {})
	}
	slices.Sort(idle)
	t.overhead = idle[len(idle)/2]
	return t
}

// measure returns the time of work, which the clock's jitter may make negative.
func (t timer) measure(work func()) time.Duration {
	start := t.now()
	work()
	return t.now() - start - t.overhead
}

func (t timer) eachTurn(ctx context.Context, listener rsa.Listener, log []Interaction) ([]float64, error) {
	seconds := slices.Repeat([]float64{math.Inf(1)}, countTurns(log))
	for range 2 {
		i := 0
		for _, in := range log {
			if err := ctx.Err(); err != nil {
				return nil, err
			}
			listener.Reset()
			for _, u := range in.Examples {
				took := t.measure(func() { listener.Hear(u) })
				seconds[i] = min(seconds[i], max(took.Seconds(), minSingleTurn))
				i++
			}
		}
	}
	return seconds, nil
}

func (t timer) meanTurn(ctx context.Context, listener rsa.Listener, log []Interaction) (float64, error) {
	best := tally{seconds: math.Inf(1), turns: countTurns(log)}
	if best.turns == 0 {
		return 0, nil
	}
	for range 3 {
		if err := ctx.Err(); err != nil {
			return 0, err
		}
		took := t.measure(func() {
			for _, in := range log {
				listener.Reset()
				for _, u := range in.Examples {
					listener.Hear(u)
				}
			}
		})
		best.seconds = min(best.seconds, took.Seconds())
	}
	return best.mean(), nil
}

func (t timer) rounds(ctx context.Context, newListeners []func() rsa.Listener, log []Interaction) ([]TurnTimes, error) {
	times := make([]TurnTimes, len(newListeners))
	log = slices.DeleteFunc(slices.Clone(log), func(in Interaction) bool { return len(in.Examples) == 0 })
	nextRound := make([]func() []tally, len(newListeners))
	for round := 0; round < rounds && len(log) > 0; round++ {
		for i, newListener := range newListeners {
			if err := ctx.Err(); err != nil {
				return times, err
			}
			if round == 0 {
				nextRound[i] = t.prepare(newListener, log)
			}
			times[i].add(nextRound[i]())
		}
	}
	return times, nil
}

func (times *TurnTimes) add(byTurn []tally) {
	times.Turn = append(times.Turn, total(byTurn).mean())
	for turn, spent := range byTurn {
		if turn == len(times.ByTurn) {
			times.ByTurn = append(times.ByTurn, nil)
		}
		times.ByTurn[turn] = append(times.ByTurn[turn], spent.mean())
	}
}

// prepare returns a function that plays a listener's next round.
func (t timer) prepare(newListener func() rsa.Listener, log []Interaction) func() []tally {
	r := seed.Rand(0, "timing")
	draw := func(n int) []Interaction {
		sample := make([]Interaction, n)
		for i := range sample {
			sample[i] = log[r.IntN(len(log))]
		}
		slices.SortStableFunc(sample, func(a, b Interaction) int { return len(b.Examples) - len(a.Examples) })
		return sample
	}

	// A trial sets the number of listeners in a batch and of interactions in a round.
	listeners, trial := []rsa.Listener{newListener()}, draw(minSample)
	t.round(listeners, trial) // grows the listener's scratch space
	perTurn := total(t.round(listeners, trial)).mean()
	perInteraction := perTurn * float64(countTurns(trial)) / minSample
	for len(listeners) < maxBatch && float64(len(listeners)+1)*perTurn < batchTime.Seconds() {
		listeners = append(listeners, newListener())
	}
	size := int(min(float64(max(len(log), 4*maxBatch)), maxSample, minSample+roundTime.Seconds()/perInteraction))
	return func() []tally {
		if float64(size)*perInteraction < 2*roundTime.Seconds() {
			t.round(listeners, draw(size)) // brings its tables back into the caches, which matters only if it is quick
		}
		return t.round(listeners, draw(size))
	}
}

// round plays a sample that is sorted longest first, in batches of one length.
// It returns the time of the first turns, of the second turns, and so on.
func (t timer) round(listeners []rsa.Listener, sample []Interaction) []tally {
	byTurn := make([]tally, len(sample[0].Examples))
	for len(sample) > 0 {
		n := 1
		for n < min(len(sample), len(listeners)) && len(sample[n].Examples) == len(sample[0].Examples) {
			n++
		}
		t.addBatch(byTurn, listeners, sample[:n])
		sample = sample[n:]
	}
	return byTurn
}

// addBatch plays interactions of one length side by side. If they are few, several
// listeners play each, to keep the time between two readings long.
func (t timer) addBatch(byTurn []tally, listeners []rsa.Listener, batch []Interaction) {
	copies := len(listeners) / len(batch)
	next := make([]rsa.Example, copies*len(batch), maxBatch)
	for turn := range batch[0].Examples {
		for i := range next {
			next[i] = batch[i%len(batch)].Examples[turn]
		}
		took := t.measure(func() {
			for i, u := range next {
				if turn == 0 {
					listeners[i].Reset()
				}
				listeners[i].Hear(u)
			}
		})
		byTurn[turn].seconds += took.Seconds() / float64(copies)
		byTurn[turn].turns += len(batch)
	}
}

// A tally is the time spent on some turns.
type tally struct {
	seconds float64
	turns   int
}

func (t tally) mean() float64 { return max(t.seconds/float64(t.turns), minMeanTurn) }

func total(tallies []tally) (sum tally) {
	for _, t := range tallies {
		sum.seconds += t.seconds
		sum.turns += t.turns
	}
	return sum
}

func countTurns(log []Interaction) (n int) {
	for _, in := range log {
		n += len(in.Examples)
	}
	return n
}
