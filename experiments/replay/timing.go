package replay

import (
	"context"
	"slices"
	"time"

	"pragrank/game"
	"pragrank/internal/clock"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

const (
	rounds = 21
	// A round is cut down to a sample of the interactions to keep to about this.
	roundBudget = 15 * time.Millisecond
	// Reading the clock costs as much as a ranking's turn. So several listeners,
	// each in its own interaction, take a turn between two readings: enough to
	// fill batchTime, up to maxBatch. What the readings cost is then subtracted.
	batchTime = 4 * time.Microsecond
	maxBatch  = 64
	minSample = 4
)

// timeTurns times Hear, and the Reset before a first turn. Each round draws its
// interactions with replacement, so the rounds vary as a bootstrap's resamples do.
func timeTurns(ctx context.Context, newListener func() rsa.Listener, log []game.Interaction) (Timing, error) {
	log = slices.DeleteFunc(slices.Clone(log), func(in game.Interaction) bool { return len(in.Examples) == 0 })
	if len(log) == 0 {
		return Timing{}, nil
	}
	r := seed.Rand(0, "timing")
	draw := func(n int) []game.Interaction {
		sample := make([]game.Interaction, n)
		for i := range sample {
			sample[i] = log[r.IntN(len(log))]
		}
		slices.SortStableFunc(sample, func(a, b game.Interaction) int { return len(b.Examples) - len(a.Examples) })
		return sample
	}
	w := stopwatch{listeners: []rsa.Listener{newListener()}, clock: clock.New()}
	trial := draw(minSample)
	w.round(trial) // grows the listener's scratch space
	perTurn, perInteraction := w.round(trial).means(len(trial))
	for len(w.listeners) < maxBatch && float64(len(w.listeners)+1)*perTurn < batchTime.Seconds() {
		w.listeners = append(w.listeners, newListener())
	}
	size := int(min(float64(max(len(log), 4*maxBatch)), minSample+roundBudget.Seconds()/perInteraction))
	w.round(draw(size))

	var timing Timing
	for range rounds {
		if err := ctx.Err(); err != nil {
			return Timing{}, err
		}
		laps := w.round(draw(size))
		perTurn, _ = laps.means(size)
		timing.Turn = append(timing.Turn, perTurn)
		for turn, l := range laps {
			if turn == len(timing.ByTurn) {
				timing.ByTurn = append(timing.ByTurn, nil)
			}
			timing.ByTurn[turn] = append(timing.ByTurn[turn], l.seconds()/float64(l.turns))
		}
	}
	return timing, nil
}

// A lap is the time spent on some turns.
type lap struct {
	spent float64 // seconds
	turns int
}

// seconds counts a turn as at least a nanosecond, which a coarse clock may not see.
func (l lap) seconds() float64 { return max(l.spent, 1e-9*float64(l.turns)) }

// laps is the time of a round's first turns, second turns, and so on.
type laps []lap

func (ls laps) means(interactions int) (perTurn, perInteraction float64) {
	var all lap
	for _, l := range ls {
		all = lap{all.spent + l.spent, all.turns + l.turns}
	}
	return all.seconds() / float64(all.turns), all.seconds() / float64(interactions)
}

type stopwatch struct {
	listeners []rsa.Listener
	clock     clock.Clock
	next      [maxBatch]rsa.Example
}

// round plays interactions, which are sorted longest first.
func (w *stopwatch) round(interactions []game.Interaction) laps {
	result := make(laps, len(interactions[0].Examples))
	for len(interactions) > 0 {
		n := 1
		for n < min(len(interactions), len(w.listeners)) && len(interactions[n].Examples) == len(interactions[0].Examples) {
			n++
		}
		w.batch(interactions[:n], result)
		interactions = interactions[n:]
	}
	return result
}

// batch plays interactions of one length. If they are few, each is played
// several times over, to keep the time between two readings long.
func (w *stopwatch) batch(interactions []game.Interaction, into laps) {
	copies := len(w.listeners) / len(interactions)
	next := w.next[:copies*len(interactions)]
	for turn := range interactions[0].Examples {
		for i := range next {
			next[i] = interactions[i%len(interactions)].Examples[turn]
		}
		start := w.clock.Now()
		for i, u := range next {
			if turn == 0 {
				w.listeners[i].Reset()
			}
			w.listeners[i].Hear(u)
		}
		into[turn].spent += w.clock.Since(start).Seconds() / float64(copies)
		into[turn].turns += len(interactions)
	}
}
