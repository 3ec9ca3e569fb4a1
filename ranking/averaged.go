package ranking

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"pragrank/internal/parallel"
	"pragrank/internal/seed"
	"pragrank/rsa"
)

// The settings of Averaged. They were chosen with simulated speakers alone, and
// are the same for every lexicon.
const (
	// The simulated speaker is between S1 and the sharp speaker, to suit both.
	speakerSharpness = 2
	// Only turns 3 to 5 are fitted. Single is right at the first turn, and the
	// second has large sets that add little.
	firstFittedTurn, lastFittedTurn = 3, 5
	// Each of those turns is sampled twice from the turn before, as late turns are cheap.
	branching = 2
	// Sampling stops at maxInteractions, or when the sets hold enough entries.
	maxInteractions   = 30_000
	minEntries        = 10_000_000
	entriesPerProgram = 60
	// The fit starts from Single times priorScale, which gives it the spread of L1's
	// scores after some turns. That start is also a prior, worth priorWeight of one
	// observation, which decides the scores of programs that are rare in the sample.
	priorScale, priorWeight = 4, 0.03
	fittingRounds           = 20
	// The work is cut into a fixed number of parts, so that sums do not depend on workers.
	parts = 8
)

// Averaged returns the ranking that is L1 on average. It simulates interactions
// between a sampling speaker and L1, and finds the scores with which the
// ranking's listener, choosing among the consistent programs in proportion to
// exp(score), gives each program the same total probability as L1 gave it.
func Averaged(ctx context.Context, lex *rsa.Lexicon, runSeed uint64, workers int) (Ranking, error) {
	sharper, targets := lex.ForSpeaker(speakerSharpness), seed.Rand(runSeed, "targets").Perm(lex.Programs())
	var samples [parts]*sample
	err := parallel.For(ctx, workers, parts, func(part int) error {
		s := newSample(sharper, seed.Rand(runSeed, "conversations", part))
		enough := max(minEntries, entriesPerProgram*lex.Programs()) / parts
		for i := part; i < interactionsFor(lex) && s.entries < enough && ctx.Err() == nil; i += parts {
			s.simulate(0, targets[i%len(targets)], 1)
		}
		s.listeners, samples[part] = nil, s
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	start := Single(lex)
	floats.Scale(priorScale, start)
	return fit(ctx, samples[:], start, workers)
}

// interactionsFor returns the most interactions to simulate. A turn costs in
// proportion to the examples, so a lexicon with very many gets fewer.
func interactionsFor(lex *rsa.Lexicon) int {
	const fewest, examplesForMost = 1_000, 4_000
	return max(fewest, maxInteractions*examplesForMost/max(lex.Examples(), examplesForMost))
}

// A sample is the sets of consistent programs that occur in some interactions.
type sample struct {
	sets      []weightedSet
	entries   int
	posterior []float64 // for each program, L1's probability summed over the sets

	lex       *rsa.Lexicon
	random    *rand.Rand
	listeners []*rsa.Pragmatic // for each turn
	storage   arena[int32]
}

type weightedSet struct {
	programs []int32
	weight   float64
}

func newSample(lex *rsa.Lexicon, r *rand.Rand) *sample {
	s := &sample{lex: lex, random: r, posterior: make([]float64, lex.Programs())}
	for range lastFittedTurn + 1 {
		s.listeners = append(s.listeners, rsa.NewPragmatic(lex))
	}
	return s
}

// simulate continues an interaction about target from the given number of turns.
func (s *sample) simulate(turns, target int, weight float64) {
	before, after := s.listeners[turns], s.listeners[turns+1]
	u := before.DrawExample(target, s.random)
	if u == rsa.None {
		return
	}
	after.Follow(before, s.lex.Example(u))
	turns++
	if turns >= firstFittedTurn && !s.keep(after, weight) || turns == lastFittedTurn {
		return
	}
	if turns+1 < firstFittedTurn {
		s.simulate(turns, target, weight)
		return
	}
	// Each branch draws a new target from L1's posterior given the examples so far.
	for range branching {
		s.simulate(turns, after.DrawProgram(s.random), weight/branching)
	}
}

// keep adds the listener's set, and reports whether it has more than one program.
func (s *sample) keep(listener *rsa.Pragmatic, weight float64) bool {
	programs, costs := listener.Costs()
	if len(programs) < 2 {
		return false
	}
	total := 0.0
	for _, cost := range costs {
		total += 1 / cost
	}
	for i, w := range programs {
		s.posterior[w] += weight / (total * costs[i])
	}
	s.sets = append(s.sets, weightedSet{append(s.storage.take(len(programs))[:0], programs...), weight})
	s.entries += len(programs)
	return true
}

// denominators sets dst[w] to the denominator of w's update: the sum, over the
// sets that hold w, of the set's weight divided by its total strength.
func (s *sample) denominators(dst, strengths []float64) {
	clear(dst)
	for _, set := range s.sets {
		total := 0.0
		for _, w := range set.programs {
			total += strengths[w]
		}
		share := set.weight / total
		for _, w := range set.programs {
			dst[w] += share
		}
	}
}

// fit adjusts scores, in place, by the minorise-maximise rounds of Luce's choice model.
func fit(ctx context.Context, samples []*sample, scores Ranking, workers int) (Ranking, error) {
	n := len(scores)
	posterior, strengths := make([]float64, n), make([]float64, n)
	for _, s := range samples {
		floats.Add(posterior, s.posterior)
	}
	for w, score := range scores {
		strengths[w] = math.Exp(score)
	}
	start := slices.Clone(strengths)
	for range fittingRounds {
		// The posteriors are summed, so their slices can hold the denominators.
		err := parallel.For(ctx, workers, len(samples), func(i int) error {
			samples[i].denominators(samples[i].posterior, strengths)
			return nil
		})
		if err != nil {
			return nil, err
		}
		denominators := samples[0].posterior
		for _, s := range samples[1:] {
			floats.Add(denominators, s.posterior)
		}
		for w := range n {
			strengths[w] = (posterior[w] + priorWeight) / (denominators[w] + priorWeight/start[w])
		}
	}
	for w, strength := range strengths {
		scores[w] = math.Log(strength)
	}
	return scores.withRoundingTied(), nil
}
