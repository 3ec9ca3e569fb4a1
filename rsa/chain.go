package rsa

import (
	"math"
	"slices"

	"pragrank/internal/kernel"
)

// ChainTie is the tolerance of a Chain's ranking: a program is above another
// only if its score is more than 1+ChainTie times the other's.
const ChainTie = 1e-9

// A Chain follows RSA for a single example, L0, S1, L1, S2, ..., to any depth.
// By the paper's theorem, listener i is L(w|u) ∝ M[u,w]·σ[w] for one score σ
// of each program, the product of the column normalisers so far. The chain
// keeps only σ. A Chain is not safe for concurrent use.
type Chain struct {
	byExample, byProgram kernel.BitMatrix
	depth                int
	// Both hold their logarithms once logs is set. Scores drift apart
	// exponentially, but logarithms are a hundred times slower, so they are
	// used only when float64's range is about to run out.
	sigma, rowFactors []float64
	logs              bool
	safeDepth         int       // up to which nothing can overflow
	before            []float64 // sigma before the last step, unless logs is set

	members []int // scratch
	columns Set   // scratch
}

// NewChain returns the chain of l, at L0.
func NewChain(l *Lexicon) *Chain {
	c := new(Chain)
	c.Reset(l)
	return c
}

// Reset makes c the chain of l, at L0, reusing its memory.
func (c *Chain) Reset(l *Lexicon) {
	c.byExample.Reset(len(l.rows), l.programs)
	for u, row := range l.rows {
		c.byExample.SetRow(u, row)
	}
	size := words(len(l.rows))
	c.columns = slices.Grow(c.columns[:0], size*l.programs)
	column := func(w int) Set { return c.columns[w*size : (w+1)*size] }
	transposeInto(l.rows, l.programs, column)
	c.byProgram.Reset(l.programs, len(l.rows))
	for w := range l.programs {
		c.byProgram.SetRow(w, column(w))
	}
	c.sigma, c.rowFactors = paddedOnes(c.sigma, l.programs), paddedOnes(c.rowFactors, len(l.rows))
	c.depth, c.safeDepth, c.logs = 0, 0, false
}

func paddedOnes(buffer []float64, n int) []float64 {
	buffer = slices.Grow(buffer[:0], kernel.WholeVectors(n))[:n]
	for i := range buffer {
		buffer[i] = 1
	}
	return buffer
}

// Depth returns i when the chain is at listener Li.
func (c *Chain) Depth() int { return c.depth }

// Step moves on to the next listener.
func (c *Chain) Step() {
	if !c.logs && c.depth >= c.safeDepth {
		c.checkRange()
	}
	c.depth++
	if c.logs {
		c.logInverseSums(&c.byExample, c.rowFactors, c.sigma)
		c.logInverseSums(&c.byProgram, c.sigma, c.rowFactors)
		return
	}
	c.byExample.InverseSums(c.rowFactors, c.sigma)
	c.before = append(c.before[:0], c.sigma...)
	c.byProgram.InverseSums(c.sigma, c.rowFactors)
}

// Settled reports whether order, which Sort has sorted, is sure to be the order
// of the next so many listeners too, with no ties. It may miss that this is so.
//
// A step is monotone and homogeneous in σ, so it changes no ratio of two scores
// by more than the step before could (Hilbert's metric does not grow).
func (c *Chain) Settled(order []int, steps int) bool {
	if c.logs || c.depth == 0 {
		return false
	}
	least, most := math.Inf(1), 0.0
	for w, score := range c.sigma {
		change := score / c.before[w]
		least, most = min(least, change), max(most, change)
	}
	rounding := 1e-15 * float64(len(c.sigma)+len(c.rowFactors)) // more than a step's sums can lose
	gap := (1 + ChainTie) * math.Exp(float64(steps)*(most/least-1+float64(steps)*rounding))
	for i := 1; i < len(order); i++ {
		if !(c.sigma[order[i]] > gap*c.sigma[order[i-1]]) {
			return false
		}
	}
	return true
}

// checkRange works out how many more steps are safe, and changes to
// logarithms if none is. A step divides each score by a column sum of the
// listener, which is between 1/programs and the number of examples.
func (c *Chain) checkRange() {
	const safeExponent = 900 // of float64's 1022, which leaves room for sums
	extreme := 1.0
	for _, score := range c.sigma {
		if !math.IsInf(score, 1) { // the score of a program without examples
			extreme = max(extreme, score, 1/score)
		}
	}
	growth := math.Log2(float64(max(len(c.sigma), len(c.rowFactors), 2)))
	c.safeDepth = c.depth + int((safeExponent-math.Log2(extreme))/growth)
	if c.safeDepth <= c.depth {
		c.sigma, c.logs = append(c.sigma[:0], c.LogScores()...), true
	}
}

// logInverseSums is m.InverseSums on logarithms.
func (c *Chain) logInverseSums(m *kernel.BitMatrix, dst, x []float64) {
	for i := range dst {
		c.members = m.Row(c.members[:0], i)
		dst[i] = -logSumExp(x, c.members)
	}
}

func logSumExp(x []float64, members []int) float64 {
	top, sum := math.Inf(-1), 0.0
	for _, j := range members {
		top = max(top, x[j])
	}
	for _, j := range members {
		sum += math.Exp(x[j] - top)
	}
	return top + math.Log(sum)
}

// LogScores returns log σ for each program. Beyond L0 it is +Inf for a program
// that no example is consistent with.
func (c *Chain) LogScores() []float64 {
	scores := slices.Clone(c.sigma)
	if !c.logs {
		for w, score := range scores {
			scores[w] = math.Log(score)
		}
	}
	return scores
}

// Probabilities returns the listener's chance of each program given example u.
func (c *Chain) Probabilities(u int) []float64 {
	scores, consistent := c.LogScores(), c.byExample.Row(nil, u)
	total, chances := logSumExp(scores, consistent), make([]float64, len(scores))
	for _, w := range consistent {
		chances[w] = math.Exp(scores[w] - total)
	}
	return chances
}

// Sort puts the programs in order from the lowest score to the highest. If
// unsettled is not nil, it is called once for every pair that order did not
// already have right: w came after v, but is tied with it or below it.
//
// Sort takes time for each program and each such pair, so it is quick when
// order is the previous listener's.
func (c *Chain) Sort(order []int, unsettled func(w, v int)) {
	factor, margin := 1+ChainTie, 0.0
	if c.logs {
		factor, margin = 1, ChainTie
	}
	sigma, highest := c.sigma, math.Inf(-1)
	for i, w := range order {
		score := sigma[w]
		if score > highest*factor+margin {
			highest = score
			continue
		}
		for j := i - 1; j >= 0 && score <= sigma[order[j]]*factor+margin; j-- {
			v := order[j]
			if unsettled != nil {
				unsettled(w, v)
			}
			if score < sigma[v] {
				order[j], order[j+1] = w, v
			}
		}
		highest = sigma[order[i]]
	}
}
