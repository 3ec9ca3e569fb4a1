package ranking

import (
	"context"
	"math"

	"pragrank/rsa"
)

// maxAlikeWork bounds the cells that alikePrograms reads, to about a second's worth.
const maxAlikeWork = 1 << 33

// alikePrograms returns for each program the lowest-numbered one that has the same
// place in the lexicon, as a pattern and its mirror image have. Programs count as
// alike if L1's cost for them at the second turn has the same geometric mean over
// the first examples. The first turn is too coarse: it cannot tell plain from striped.
//
// In a lexicon too large to look through, each program stands alone.
func alikePrograms(ctx context.Context, lex *rsa.Lexicon) ([]int32, error) {
	leaders, trueCells := make([]int32, lex.Programs()), 0.0
	for w := range leaders {
		leaders[w] = int32(w)
	}
	for u := range lex.Examples() {
		trueCells += float64(lex.Example(u).Programs.Count())
	}
	if trueCells*float64(lex.Examples()) > maxAlikeWork {
		return leaders, nil
	}
	// Symmetry does not depend on the speaker, and S0 or a very sharp one would hide differences.
	listener, marks := rsa.NewPragmatic(lex.ForSpeaker(rsa.S1)), make(Ranking, lex.Programs())
	for u := range lex.Examples() {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		// Repeating the example charges for a second turn, and rules nothing out.
		listener.Reset()
		listener.Hear(lex.Example(u))
		listener.Hear(lex.Example(u))
		programs, costs := listener.Costs()
		for i, w := range programs {
			marks[w] += math.Log(costs[i]) / float64(lex.Examples())
		}
	}
	order := marks.withRoundingTied().order()
	for i, w := range order[1:] {
		if previous := order[i]; marks[w] == marks[previous] {
			leaders[w] = leaders[previous]
		}
	}
	return leaders, nil
}
