// Package scale measures how the listeners' time, memory and accuracy change
// as a domain grows to a million programs. Its speakers are simulated.
package scale

import (
	"context"
	"math"
	"runtime"
	"slices"
	"time"

	"pragrank/game"
	"pragrank/ranking"
	"pragrank/rsa"
)

// Params says how far to grow a family, and how much to play at each size.
type Params struct {
	MaxPrograms int    `json:"max_programs"` // larger sizes are left out
	Targets     int    `json:"targets"`
	Examples    int    `json:"examples"` // for each target
	Seed        uint64 `json:"seed"`

	// Workers is for distilling and for accuracy; zero means all cores. Turns are timed on one.
	Workers  int                   `json:"-"`
	Progress func(done, total int) `json:"-"` // in programs; may be nil
}

// Defaults returns the full experiment.
func Defaults() Params { return Params{MaxPrograms: 1_250_000, Targets: 300, Examples: 5, Seed: 1} }

// The sharp speaker, because with S1's five examples no listener would find one
// Animals pattern in a million often enough to be told from another.
var speaker = game.S1Sharp

// Run measures a family at each of its sizes up to the limit.
func Run(ctx context.Context, family Family, p Params) (Result, error) {
	result := Result{Domain: family.Name, Speaker: speaker.Name, Targets: p.Targets, Examples: p.Examples}
	sizes := slices.DeleteFunc(slices.Clone(family.Sizes), func(s Size) bool { return s.Programs > p.MaxPrograms })
	done, total := 0, 0
	for _, size := range sizes {
		total += size.Programs
	}
	for _, size := range sizes {
		runtime.GC() // so that two lexicons are never held at once
		lex, err := size.Build(ctx)
		if err != nil {
			return Result{}, err
		}
		point, err := p.measure(ctx, lex)
		if err != nil {
			return Result{}, err
		}
		result.Sizes = append(result.Sizes, point)
		if done += size.Programs; p.Progress != nil {
			p.Progress(done, total)
		}
	}
	return result, nil
}

func (p Params) measure(ctx context.Context, lex *rsa.Lexicon) (Point, error) {
	// L1 is first, so that building the tables counts as its set-up.
	start := time.Now()
	tableBytes := rsa.NewPragmatic(lex).Bytes()
	tables := time.Since(start)
	log, err := speaker.Simulate(ctx, lex, game.Simulation{Interactions: p.Targets, Turns: p.Examples, Seed: p.Seed, Workers: p.Workers})
	if err != nil {
		return Point{}, err
	}
	t := trial{lex: lex, log: log, workers: p.Workers, point: Point{Programs: lex.Programs(), Examples: lex.Examples()}}
	t.add(ctx, "L0", 0, lex.Bytes(), func() rsa.Listener { return rsa.NewLiteral(lex) })
	t.add(ctx, "L1", tables, tableBytes, func() rsa.Listener { return rsa.NewPragmatic(lex) })
	t.addRanking(ctx, "single", tables, func() (ranking.Ranking, error) { return ranking.Single(lex), nil })
	t.addRanking(ctx, "averaged", tables, func() (ranking.Ranking, error) { return ranking.Averaged(ctx, lex, p.Seed, p.Workers) })
	return t.point, t.err
}

// A trial measures listeners on one log. After an error it does nothing more.
type trial struct {
	lex     *rsa.Lexicon
	log     game.Log
	workers int
	point   Point
	err     error
}

// addRanking distils a ranking, which rests on L1's tables, and measures its listener.
func (t *trial) addRanking(ctx context.Context, name string, tables time.Duration, distil func() (ranking.Ranking, error)) {
	if t.err != nil {
		return
	}
	// At a million programs, each step leaves hundreds of megabytes behind.
	runtime.GC()
	start := time.Now()
	var r ranking.Ranking
	if r, t.err = distil(); t.err != nil {
		return
	}
	distilling := time.Since(start)
	runtime.GC()
	start = time.Now()
	first := ranking.NewListener(t.lex, r)
	t.add(ctx, name, tables+distilling+time.Since(start), first.Bytes(), func() rsa.Listener { return first.Clone() })
}

func (t *trial) add(ctx context.Context, name string, setup time.Duration, bytes int, newListener func() rsa.Listener) {
	if t.err != nil {
		return
	}
	var progress []game.Progress
	if progress, t.err = t.log.Play(ctx, t.lex, newListener, game.OneOrder, t.workers); t.err != nil {
		return
	}
	listener := Listener{Name: name, Setup: setup.Seconds(), Bytes: bytes}
	for _, p := range progress {
		listener.Success = append(listener.Success, p.By(math.MaxInt))
	}
	turns, err := game.TimeEachTurn(ctx, newListener(), t.log.Interactions)
	if t.err = err; len(turns) > 0 {
		slices.Sort(turns)
		listener.MedianTurn, listener.WorstTurn = turns[len(turns)/2], turns[len(turns)-1]
	}
	t.point.Listeners = append(t.point.Listeners, listener)
}
