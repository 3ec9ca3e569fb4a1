package rsa

import (
	"math"
	"math/bits"
	"math/rand/v2"
)

// Fits returns how many programs would be consistent after hearing the
// lexicon's example u next.
func (p *Pragmatic) Fits(u int) int {
	p.weigh()
	return int(p.n[p.classOf[u]])
}

// Speaker returns, in dst if that has room, the probability of each of the
// lexicon's examples being said next by a speaker who means w and chooses
// among the given alternatives. Program w must fit the examples so far. If
// nothing is left to say of it, all the probabilities are zero.
func (p *Pragmatic) Speaker(dst []float64, w int, s Sharpness, among Alternatives) []float64 {
	s.mustBeWeighable()
	p.weigh()
	dst = resized(dst, len(p.classOf))
	trueOfW := Set(p.classes.Row(w))
	for u, class := range p.classOf {
		dst[u] = 0
		if trueOfW.Has(int(class)) {
			dst[u] = s.weight(int(p.n[class]))
		}
	}
	if among == UnusedExamples {
		for _, u := range p.used {
			dst[u] = 0
		}
	}
	total := 0.0
	for _, weight := range dst {
		total += weight
	}
	for u, weight := range dst {
		if weight > 0 {
			dst[u] = weight / total
		}
	}
	return dst
}

// MostInformative returns S1's likeliest next example for w, among those not
// yet given: the one that leaves the fewest programs, and the lowest-numbered
// of equals. It returns None if no unused example is true of w.
func (p *Pragmatic) MostInformative(w int) int {
	p.weigh()
	trueOfW := Set(p.classes.Row(w))
	least := uint64(math.MaxUint64) // a count above a class, so that one comparison orders both
	for i, word := range trueOfW {
		for ; word != 0; word &= word - 1 {
			class := 64*i + bits.TrailingZeros64(word)
			least = min(least, uint64(p.n[class])<<32|uint64(class))
		}
	}
	if least == math.MaxUint64 {
		return None
	}
	if u := int(p.leaders[uint32(least)]); !p.said(u) {
		return u
	}
	// An example already given rules nothing out, so no other true of w does.
	for u, class := range p.classOf {
		if trueOfW.Has(int(class)) && !p.said(u) {
			return u
		}
	}
	return None
}

// DrawExample draws the next example for w as the speaker whom L1 assumes
// would, up to examples that mean the same. It returns None if w has no alternative left.
func (p *Pragmatic) DrawExample(w int, r *rand.Rand) int {
	p.sharpness.mustBeWeighable()
	p.weigh()
	var z [1]float64
	p.classes.SumRows(z[:], []int32{int32(w)}, p.weights)
	left := z[0] * r.Float64()
	for class := range Set(p.classes.Row(w)).All() {
		if left -= p.weights[class]; left >= 0 {
			continue
		}
		for u := int(p.leaders[class]); u < len(p.classOf); u++ {
			if int(p.classOf[u]) == class && (p.lex.alternatives == AllExamples || !p.said(u)) {
				return u
			}
		}
	}
	return None
}
