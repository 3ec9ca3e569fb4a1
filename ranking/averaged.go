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
	// The imagined speaker is between S1 and the sharp speaker, to suit both.
	imaginedSharpness = 2
	// Turns 3 to 5 are learned from. Single is right at the first turn, and the
	// second has large sets that say little more.
	firstLesson, lastLesson = 3, 5
	// Each of those turns is imagined twice over, as late turns are cheap.
	branching = 2
	// Imagining stops at maxConversations, or when the sets hold enough entries.
	maxConversations  = 30_000
	minEntries        = 10_000_000
	entriesPerProgram = 60
	// The fit starts from Single, stretched to the spread of L1's scores after
	// some turns. That start weighs as much as having been the target in this
	// part of a conversation, so it holds programs that the sample hardly met.
	stretch, prior = 4, 0.03
	fittingRounds  = 20
	// The work is cut into a fixed number of parts, so that sums do not depend on workers.
	parts = 8
)

// Averaged returns the ranking that is L1 on average. It imagines conversations
// between a sampling speaker and L1, and finds the scores with which the
// ranking's listener, choosing among the consistent programs in proportion to
// exp(score), gives each program the same total probability as L1 gave it.
func Averaged(ctx context.Context, lex *rsa.Lexicon, runSeed uint64, workers int) (Ranking, error) {
	sharper, targets := lex.ForSpeaker(imaginedSharpness), seed.Rand(runSeed, "targets").Perm(lex.Programs())
	var samples [parts]*sample
	err := parallel.For(ctx, workers, parts, func(part int) error {
		s := newSample(sharper, seed.Rand(runSeed, "conversations", part))
		enough := max(minEntries, entriesPerProgram*lex.Programs()) / parts
		for i := part; i < conversationsFor(lex) && s.entries < enough && ctx.Err() == nil; i += parts {
			s.imagine(0, targets[i%len(targets)], 1)
		}
		s.listeners, samples[part] = nil, s
		return ctx.Err()
	})
	if err != nil {
		return nil, err
	}
	start := Single(lex)
	floats.Scale(stretch, start)
	return fit(ctx, samples[:], start, workers)
}

// conversationsFor returns the most conversations to imagine. A turn costs in
// proportion to the examples, so a lexicon with very many gets fewer.
func conversationsFor(lex *rsa.Lexicon) int {
	const fewest, examplesForMost = 1_000, 4_000
	return max(fewest, maxConversations*examplesForMost/max(lex.Examples(), examplesForMost))
}

// A sample is the sets of consistent programs met in some conversations.
type sample struct {
	sets    []weightedSet
	entries int
	belief  []float64 // for each program, L1's probability summed over the sets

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
	s := &sample{lex: lex, random: r, belief: make([]float64, lex.Programs())}
	for range lastLesson + 1 {
		s.listeners = append(s.listeners, rsa.NewPragmatic(lex))
	}
	return s
}

// imagine continues a conversation about target from the given number of turns.
func (s *sample) imagine(turns, target int, weight float64) {
	before, after := s.listeners[turns], s.listeners[turns+1]
	u := before.DrawExample(target, s.random)
	if u == rsa.None {
		return
	}
	after.Follow(before, s.lex.Example(u))
	turns++
	if turns >= firstLesson && !s.keep(after, weight) || turns == lastLesson {
		return
	}
	if turns+1 < firstLesson {
		s.imagine(turns, target, weight)
		return
	}
	// Whoever might have said the same so far may go on.
	for range branching {
		s.imagine(turns, after.DrawProgram(s.random), weight/branching)
	}
}

// keep adds the listener's set, and reports whether it still leaves a choice.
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
		s.belief[w] += weight / (total * costs[i])
	}
	s.sets = append(s.sets, weightedSet{append(s.storage.take(len(programs))[:0], programs...), weight})
	s.entries += len(programs)
	return true
}

// exposure sets dst[w] to the probability that strengths give w over all the
// sets, divided by w's own strength.
func (s *sample) exposure(dst, strengths []float64) {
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
	belief, strengths := make([]float64, n), make([]float64, n)
	for _, s := range samples {
		floats.Add(belief, s.belief)
	}
	for w, score := range scores {
		strengths[w] = math.Exp(score)
	}
	start := slices.Clone(strengths)
	for range fittingRounds {
		// The beliefs are summed, so their slices can hold the exposures.
		err := parallel.For(ctx, workers, len(samples), func(i int) error {
			samples[i].exposure(samples[i].belief, strengths)
			return nil
		})
		if err != nil {
			return nil, err
		}
		exposure := samples[0].belief
		for _, s := range samples[1:] {
			floats.Add(exposure, s.belief)
		}
		for w := range n {
			strengths[w] = (belief[w] + prior) / (exposure[w] + prior/start[w])
		}
	}
	for w, strength := range strengths {
		scores[w] = math.Log(strength)
	}
	return scores.withRoundingTied(), nil
}
