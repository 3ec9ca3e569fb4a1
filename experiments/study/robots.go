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

	listening sync.Mutex // all participants share the built-in listeners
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
func (r *robots) guess(in *Interaction, next Turn, ties Ties) (string, error) {
	examples, err := heard(r.domain, append(slices.Clone(in.Turns), next))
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
	for _, robot := range r.pair {
		if robot.Name == in.Listener && robot.External != nil {
			return externalGuess(robot, examples, in.Seed, draw)
		}
	}
	return r.builtInGuess(in, examples, draw)
}

// builtInGuess asks both robots if both are built in, so that the time taken does not tell which one answers.
func (r *robots) builtInGuess(in *Interaction, examples []rsa.Example, draw int) (string, error) {
	r.listening.Lock()
	defer r.listening.Unlock()
	guess := rsa.None
	for _, robot := range r.pair {
		if robot.External != nil {
			continue
		}
		robot.Listener.Reset()
		for _, u := range examples {
			robot.Listener.Hear(u)
		}
		r.top = robot.Listener.Top(r.top[:0])
		if w := firstOf(r.top, in.Seed, draw); robot.Name == in.Listener {
			guess = w
		}
	}
	if guess == rsa.None {
		return "", fmt.Errorf("listener %s has no guess, though %s fits the examples", in.Listener, in.Target)
	}
	return r.domain.ProgramName(guess), nil
}

// externalGuess takes no lock, since it may be slow. It is empty if the listener has no guess.
func externalGuess(robot Robot, examples []rsa.Example, orderSeed uint64, draw int) (string, error) {
	names, err := robot.External.Top(examples)
	if err != nil || len(names) == 0 {
		return "", err
	}
	return slices.MinFunc(names, func(a, b string) int {
		return cmp.Compare(seed.Source(orderSeed, a, draw).Uint64(), seed.Source(orderSeed, b, draw).Uint64())
	}), nil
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
