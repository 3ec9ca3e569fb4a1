package study

import (
	"math/rand/v2"
	"slices"

	"pragrank/rsa"
)

// practiceTurns is the number of examples after which the practice robot is right.
const practiceTurns = 3

// withPractice puts a practice round before the plans, if there is another
// target with enough examples to practise on.
func (r *robots) withPractice(random *rand.Rand, plans []Plan) []Plan {
	for _, i := range random.Perm(len(r.targets)) {
		target := r.domain.ProgramName(r.targets[i])
		if !planned(plans, target) && !r.exhausts(practiceTurns-1, target) {
			return slices.Insert(plans, 0, Plan{Target: target, Colour: Grey, Seed: random.Uint64()})
		}
	}
	return plans
}

// practiceGuess is neither listener's, so that practice teaches nothing about one of
// them. It is a wrong program that fits, and then the target, so that everyone sees both.
func (r *robots) practiceGuess(plan Plan, examples []rsa.Example) (string, error) {
	target, err := r.domain.Program(plan.Target)
	if err != nil {
		return "", err
	}
	fits := slices.Clone(examples[0].Programs)
	for _, u := range examples {
		fits.Intersect(u.Programs)
	}
	wrong := slices.DeleteFunc(slices.Collect(fits.All()), func(w int) bool { return w == target })
	if len(wrong) == 0 || len(examples) >= practiceTurns {
		return plan.Target, nil
	}
	return r.domain.ProgramName(firstOf(wrong, plan.Seed, len(examples))), nil
}
