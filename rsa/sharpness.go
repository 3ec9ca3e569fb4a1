package rsa

import (
	"math"

	"pragrank/internal/kernel"
)

// A Sharpness is the power to which a speaker raises L0's probability of the
// target before choosing an example. The literature calls it rationality, or α.
type Sharpness float64

// The speakers of the paper. Greater sharpness comes closer to always saying
// the most informative example.
const (
	S0 Sharpness = 0 // any true example is as likely as another
	S1 Sharpness = 1 // the pragmatic speaker
)

// MaxSharpness is the greatest sharpness of a speaker that can be simulated, as
// beyond it an example's weight may be too small for a float64. L1 can assume any.
const MaxSharpness Sharpness = productFactors

func (s Sharpness) mustBeWeighable() {
	if !(s >= S0 && s <= MaxSharpness) {
		panic("rsa: a sharpness is out of range")
	}
}

// steep reports whether L1 must work in logs from the start, which is slower.
func (s Sharpness) steep() bool { return s > MaxSharpness }

// whole reports whether weights are a few divisions.
func (s Sharpness) whole() bool { return s >= 1 && float64(s) == math.Floor(float64(s)) }

// productTurns returns for how many turns normalisers can be multiplied.
func (s Sharpness) productTurns() int { return int(productFactors / max(1, math.Ceil(float64(s)))) }

// weight returns the speaker's liking for an example that leaves n programs.
func (s Sharpness) weight(n int) float64 {
	if !s.whole() {
		return math.Pow(float64(n), -float64(s))
	}
	power := 1.0
	for range int(s) {
		power *= float64(n)
	}
	return 1 / power
}

// A weigher turns the counts of classes into normalisers, for one sharpness.
type weigher struct {
	sharpness Sharpness
	byCount   []float64 // one example's weight, unless divisions give it; 1 if steep, where logSum applies the power
}

func newWeigher(s Sharpness, programs int) weigher {
	w := weigher{sharpness: s}
	if s.steep() {
		s = S0
	}
	if !s.whole() {
		w.byCount = make([]float64, programs+1)
		for n := 1; n <= programs; n++ {
			w.byCount[n] = s.weight(n)
		}
	}
	return w
}

// weighOne returns the weight of one example that leaves n programs.
func (w weigher) weighOne(n int32) float64 {
	if w.byCount != nil {
		return w.byCount[n]
	}
	return w.sharpness.weight(int(n))
}

// weighClasses sets each class's weight to the sum of its examples' weights.
func (w weigher) weighClasses(weights, sizes []float64, counts []int32) {
	if w.byCount != nil {
		for class, size := range sizes {
			weights[class] = size * w.byCount[counts[class]]
		}
		return
	}
	kernel.Divide(weights, sizes, counts)
	for range int(w.sharpness) - 1 {
		kernel.Divide(weights, weights, counts)
	}
}

// sumRows sets z to each program's normaliser or, if the speaker is steep, to its log.
func (w weigher) sumRows(z []float64, classes kernel.Bits, programs []int32, weights []float64, counts []int32) {
	if !w.sharpness.steep() {
		classes.SumRows(z, programs, weights)
		return
	}
	// As shares of the greatest weight, most programs' sums are still within a float64's range.
	const fullPrecision = 1e-280
	least, shares := math.Inf(1), make([]float64, len(weights))
	for class, size := range weights {
		if size > 0 && counts[class] > 0 {
			least = min(least, float64(counts[class]))
		}
	}
	for class, size := range weights {
		if size > 0 && counts[class] > 0 {
			shares[class] = size * math.Pow(least/float64(counts[class]), float64(w.sharpness))
		}
	}
	classes.SumRows(z, programs, shares)
	scale := float64(w.sharpness) * math.Log(least)
	for i, program := range programs {
		if z[i] > fullPrecision {
			z[i] = math.Log(z[i]) - scale
		} else {
			z[i] = w.logSum(classes.Row(int(program)), weights, counts)
		}
	}
}

// logSum returns the log of the sum of size/count^sharpness over some classes.
func (w weigher) logSum(classes Set, sizes []float64, counts []int32) float64 {
	least, sum := math.Inf(1), 0.0
	for class := range classes.All() {
		if sizes[class] > 0 {
			least = min(least, float64(counts[class]))
		}
	}
	for class := range classes.All() {
		if sizes[class] > 0 {
			sum += sizes[class] * math.Pow(least/float64(counts[class]), float64(w.sharpness))
		}
	}
	return math.Log(sum) - float64(w.sharpness)*math.Log(least)
}
