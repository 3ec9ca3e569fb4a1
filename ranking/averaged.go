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
	// Only turns 3 to 5 are fitted. Single is right at the first turn, and the
	// second has large sets that add little.
	firstFittedTurn, lastFittedTurn = 3, 5
	// Each of those turns is sampled twice from the turn before, as late turns are cheap.
	branching = 2
	// The fit starts from Single times priorScale, which gives it the spread of L1's
	// scores after some turns. That start is also a prior, worth priorWeight of one
	// observation, which decides the scores of programs that are rare in the sample.
	priorScale, priorWeight = 4, 0.03
	fittingRounds           = 20
	// A very sharp speaker's start is shrunk to this range of scores, so that exp does not overflow.
	maxPriorRange = 400
	// The work is cut into a fixed number of parts, so that sums do not depend on workers.
	parts = 8
)

// Averaged returns the ranking that is L1 on average. It simulates interactions
// between the lexicon's L1 and the speaker whom it assumes, and finds the scores with
// which the ranking's listener, choosing among the consistent programs in proportion
// to exp(score), gives each program the same total probability as L1 gave it.
// Programs that are alike, as mirror images are, share one score, so that chance does not order them.
//
// Choose the speaker with [rsa.Lexicon.ForSpeaker]. One sharper than [rsa.MaxSharpness] causes a panic.
func Averaged(ctx context.Context, lex *rsa.Lexicon, runSeed uint64, workers int) (Ranking, error) {
	start := prior(lex)
	leaders, err := alikePrograms(ctx, lex)
	if err != nil {
		return nil, err
	}
	limit, targets := budgetFor(lex), seed.Rand(runSeed, "targets").Perm(lex.Programs())
	var samples [parts]*sample
	err = parallel.For(ctx, workers, parts, func(part int) error {
		s := newSample(lex, limit.largeSet, seed.Rand(runSeed, "conversations", part))
		for i := part; i < limit.interactions && s.entries < limit.entries/parts && ctx.Err() == nil; i += parts {
			s.simulate(0, targets[i%len(targets)], 1)
		}
		s.listeners, samples[part] = nil, s
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	return fit(ctx, samples[:], start, leaders, workers)
}

// prior returns the scores that the fit starts from, of which the best is zero.
func prior(lex *rsa.Lexicon) Ranking {
	scores := Single(lex)
	floats.AddConst(-floats.Max(scores), scores)
	floats.Scale(min(priorScale, maxPriorRange/math.Abs(floats.Min(scores))), scores)
	return scores
}

// A budget says how much to simulate. Sampling stops at the first limit that it reaches.
type budget struct {
	interactions int
	entries      int // the sizes of the sets that occur, summed
	largeSet     int // sets larger than this are thinned
}

// budgetFor gives less to a lexicon with very many examples, as a turn costs in proportion to them.
func budgetFor(lex *rsa.Lexicon) budget {
	programs, examples := lex.Programs(), max(1, lex.Examples())
	return budget{
		interactions: max(1_000, min(60_000, 500*programs, 120_000_000/examples)),
		entries:      max(10_000_000, 60*programs, 1_000_000*min(70, 60_000/examples)),
		largeSet:     max(200, programs/100),
	}
}

// A sample is the sets of consistent programs that occur in some interactions.
type sample struct {
	sets      []weightedSet
	entries   int       // of the sets that occurred, kept or not
	posterior []float64 // for each program, L1's probability summed over the sets

	lex       *rsa.Lexicon
	largeSet  int
	random    *rand.Rand
	listeners []*rsa.Pragmatic // for each turn
	storage   arena[int32]
}

type weightedSet struct {
	programs []int32
	weight   float64
}

func newSample(lex *rsa.Lexicon, largeSet int, r *rand.Rand) *sample {
	s := &sample{lex: lex, largeSet: largeSet, random: r, posterior: make([]float64, lex.Programs())}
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
	s.entries += len(programs)
	// A large set costs much and says little of each program, so a few stand for all.
	if chance := float64(s.largeSet) / float64(len(programs)); chance < 1 {
		if s.random.Float64() >= chance {
			return true
		}
		weight /= chance
	}
	total := 0.0
	for _, cost := range costs {
		total += 1 / cost
	}
	for i, w := range programs {
		s.posterior[w] += weight / (total * costs[i])
	}
	s.sets = append(s.sets, weightedSet{append(s.storage.take(len(programs))[:0], programs...), weight})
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
// Each program shares the score of its leader.
func fit(ctx context.Context, samples []*sample, scores Ranking, leaders []int32, workers int) (Ranking, error) {
	n := len(scores)
	posterior, strengths := make([]float64, n), make([]float64, n)
	for _, s := range samples {
		floats.Add(posterior, s.posterior)
	}
	floats.AddConst(priorWeight, posterior)
	pool(posterior, leaders)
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
			denominators[w] += priorWeight / start[w]
		}
		pool(denominators, leaders)
		for w, leader := range leaders {
			strengths[w] = posterior[leader] / denominators[leader]
		}
	}
	for w, strength := range strengths {
		scores[w] = math.Log(strength)
	}
	return scores.withRoundingTied(), nil
}

// pool adds each program's value to its leader's.
func pool(values []float64, leaders []int32) {
	for w, leader := range leaders {
		if int(leader) != w {
			values[leader] += values[w]
		}
	}
}
