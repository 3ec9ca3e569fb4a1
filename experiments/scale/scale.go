// Package scale measures how listeners' time, memory and accuracy change as a
// domain grows to a million programs.
//
// A Family is one domain at growing sizes. At each size a simulated speaker
// describes some targets, and every Candidate listens to the same examples.
package scale

import (
	"context"
	"fmt"
	"math"
	"runtime"
	"slices"
	"time"

	"pragrank/game"
	"pragrank/rsa"
)

// Params says how far to grow a family, and how much to play at each size.
type Params struct {
	MaxPrograms int    `json:"max_programs"` // larger sizes are left out
	Targets     int    `json:"targets"`
	Examples    int    `json:"examples"` // for each target
	Seed        uint64 `json:"seed"`

	Candidates []Candidate `json:"-"`
	// Workers is for distilling and for accuracy; zero means all cores. Turns are timed on one.
	Workers  int                   `json:"-"`
	Progress func(done, total int) `json:"-"` // in programs; may be nil
}

// A Candidate is a listener to measure.
type Candidate struct {
	Name string
	// NoSetup is for one that needs neither L1's tables nor any of its own.
	NoSetup bool
	// Prepare does what is needed once, and returns a function that makes listeners.
	// If they have a method Bytes() int, that is their memory.
	Prepare func(context.Context, *rsa.Lexicon) (func() rsa.Listener, error)
}

// Defaults returns the sizes of the full experiment, with no candidate.
func Defaults() Params { return Params{MaxPrograms: 1_250_000, Targets: 300, Examples: 5, Seed: 1} }

// The sharp speaker, because with S1's five examples no listener would find one
// Animals pattern in a million often enough to be told from another.
var speaker = game.S1Sharp

// Run measures a family at each of its sizes up to the limit.
func Run(ctx context.Context, family Family, p Params) (Result, error) {
	result := Result{Domain: family.Name, Speaker: speaker.Name, Targets: p.Targets, Examples: p.Examples}
	sizes := slices.DeleteFunc(slices.Clone(family.Sizes), func(s Size) bool { return s.Programs > p.MaxPrograms })
	if len(sizes) == 0 || len(p.Candidates) == 0 {
		return Result{}, fmt.Errorf("scale needs a candidate, and a size of at most %d programs", p.MaxPrograms)
	}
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
	start := time.Now()
	rsa.NewPragmatic(lex) // builds L1's tables, which the speaker and the rankings rest on too
	tables := time.Since(start)
	log, err := speaker.Simulate(ctx, lex, game.Simulation{Interactions: p.Targets, Turns: p.Examples, Seed: p.Seed, Workers: p.Workers})
	if err != nil {
		return Point{}, err
	}
	point := Point{Programs: lex.Programs(), Examples: lex.Examples()}
	for _, c := range p.Candidates {
		runtime.GC() // at a million programs, each candidate leaves hundreds of megabytes behind
		start := time.Now()
		newListener, err := c.Prepare(ctx, lex)
		if err != nil {
			return Point{}, err
		}
		measured := Listener{Name: c.Name}
		if !c.NoSetup {
			measured.Setup = (tables + time.Since(start)).Seconds()
		}
		if err := measured.play(ctx, lex, log, newListener, p.Workers); err != nil {
			return Point{}, err
		}
		point.Listeners = append(point.Listeners, measured)
	}
	return point, nil
}

// play fills in the listener's accuracy, memory and time for a turn.
func (l *Listener) play(ctx context.Context, lex *rsa.Lexicon, log game.Log, newListener func() rsa.Listener, workers int) error {
	progress, err := log.Play(ctx, lex, newListener, game.OneOrder, workers)
	if err != nil {
		return err
	}
	for _, p := range progress {
		l.Success = append(l.Success, p.By(math.MaxInt))
	}
	listener := newListener()
	if sized, ok := listener.(interface{ Bytes() int }); ok {
		l.Bytes = sized.Bytes()
	}
	turns, err := game.TimeEachTurn(ctx, listener, log.Interactions)
	if len(turns) > 0 {
		slices.Sort(turns)
		l.MedianTurn, l.WorstTurn = turns[len(turns)/2], turns[len(turns)-1]
	}
	return err
}
