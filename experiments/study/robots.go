package study

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"

	"pragrank/domains"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

// robots is the side of a study that knows the domain: it draws plans, checks
// examples and makes guesses.
type robots struct {
	domain  domains.Domain
	pair    [2]Robot // in alphabetical order
	targets []int    // the programs that some example is true of

	listening sync.Mutex // all participants share the two listeners
	top       []int
}

func newRobots(d domains.Domain, pair [2]Robot, targets int) (*robots, error) {
	if slices.ContainsFunc(pair[:], func(r Robot) bool { return r.Listener == nil && r.External == nil }) {
		return nil, errors.New("each of the two robots needs a listener")
	}
	if pair[0].Name == pair[1].Name {
		return nil, fmt.Errorf("--listener names %s twice, and a study compares two listeners", pair[0].Name)
	}
	if pair[0].Name > pair[1].Name {
		pair[0], pair[1] = pair[1], pair[0]
	}
	r := &robots{domain: d, pair: pair}
	for w, cost := range d.Lexicon().FirstCosts() {
		if cost > 0 {
			r.targets = append(r.targets, w)
		}
	}
	if targets > len(r.targets) {
		return nil, fmt.Errorf("--targets is %d, but only %d programs have an example", targets, len(r.targets))
	}
	return r, nil
}

// plan draws a participant's different targets, which robot comes first for
// each, and the colours, which stay so that people can get to know a robot.
func (r *robots) plan(random *rand.Rand, targets int) (plans []Plan) {
	colours := [2]Colour{Green, Blue}
	if random.IntN(2) == 1 {
		colours = [2]Colour{Blue, Green}
	}
	for len(plans) < 2*targets {
		target := r.domain.ProgramName(r.targets[random.IntN(len(r.targets))])
		if planned(plans, target) {
			continue
		}
		for _, robot := range random.Perm(2) {
			plans = append(plans, Plan{target, r.pair[robot].Name, colours[robot], random.Uint64()})
		}
	}
	return plans
}

func planned(plans []Plan, target string) bool {
	return slices.ContainsFunc(plans, func(p Plan) bool { return p.Target == target })
}

// guess returns the robot's guess after the interaction's examples and one more.
func (r *robots) guess(in *Interaction, next string, ties Ties) (string, error) {
	examples, err := heard(r.domain, append(slices.Clone(in.Turns), Turn{Example: next}))
	if err != nil {
		return "", err
	}
	if in.Practice() {
		return r.practiceGuess(in.Plan, examples)
	}
	draw := 0
	if ties == Redraw {
		draw = len(examples)
	}
	r.listening.Lock()
	defer r.listening.Unlock()
	var guess string
	// Both listen, so that the time taken does not tell which one answers.
	for _, robot := range r.pair {
		said, err := r.guessOf(robot, examples, in.Seed, draw)
		if err != nil {
			return "", fmt.Errorf("listener %s: %w", robot.Name, err)
		}
		if robot.Name == in.Listener {
			guess = said
		}
	}
	return guess, nil
}

// guessOf returns the name of one robot's guess, which is empty if an External has none.
func (r *robots) guessOf(robot Robot, examples []rsa.Example, orderSeed uint64, draw int) (string, error) {
	if robot.External != nil {
		names, err := robot.External.Top(examples)
		if err != nil || len(names) == 0 {
			return "", err
		}
		return slices.MinFunc(names, func(a, b string) int {
			return cmp.Compare(seed.Source(orderSeed, a, draw).Uint64(), seed.Source(orderSeed, b, draw).Uint64())
		}), nil
	}
	robot.Listener.Reset()
	for _, u := range examples {
		robot.Listener.Hear(u)
	}
	if r.top = robot.Listener.Top(r.top[:0]); len(r.top) == 0 {
		return "", errors.New("it has no guess, though the target fits the examples")
	}
	return r.domain.ProgramName(firstOf(r.top, orderSeed, draw)), nil
}

// firstOf returns the tied program that comes first in a random order of all
// programs, which the seed and the number of the draw decide.
func firstOf(tied []int, orderSeed uint64, draw int) int {
	first, least := rsa.None, uint64(math.MaxUint64)
	for _, w := range tied {
		if place := seed.Source(orderSeed, "", draw, w).Uint64(); place <= least {
			first, least = w, place
		}
	}
	return first
}
