package stats

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
)

const (
	exactFlips  = 20   // the most differences whose flips are all counted
	randomFlips = 9999 // drawn for more than that
	normalFlips = 1000 // the fewest differences whose flipped sum is taken to be normal
)

// SignFlip returns the two-sided p-value of the hypothesis that each of the
// independent differences was as likely to have the other sign.
//
// It is exact up to 20 differences other than zero. Beyond that it draws 9,999
// flips and counts the observed one too. A p below 0.0001, which those cannot
// show and a large family of tests needs, is Hoeffding's upper bound.
//
// Where 1,000 or more differences are each small beside their total, one normal
// draw stands for their flips. A million then cost a few passes, not 9,999.
func SignFlip(differences []float64, source *rand.PCG) float64 {
	checkSource(source)
	observed := math.Abs(floats.Sum(differences)) - 1e-9*floats.Norm(differences, 1) // sums this close are equal
	large, variance := splitBySize(differences)
	if variance == 0 && len(large) <= exactFlips {
		return exactFlipShare(large, observed)
	}
	z := observed / math.Sqrt(variance+floats.Dot(large, large))
	if bound := 2 * math.Exp(-z*z/2); bound < 1.0/(randomFlips+1) {
		return bound
	}
	return randomFlipShare(large, math.Sqrt(variance), observed, source)
}

// splitBySize returns the differences that must be flipped one by one, and the
// variance of the flipped sum of the rest. None of the rest has more than
// 1/normalFlips of that variance.
func splitBySize(differences []float64) (large []float64, variance float64) {
	limit := math.Inf(1) // of a small difference's square
	for {
		largest := 0.0
		large, variance = large[:0], 0
		for _, d := range differences {
			if square := d * d; square > limit {
				large = append(large, d)
			} else if square > rounding*rounding {
				variance += square
				if square > largest {
					largest = square
				}
			}
		}
		if largest <= variance/normalFlips {
			return large, variance
		}
		limit = max(variance/normalFlips, rounding*rounding)
	}
}

// randomFlipShare adds a normal draw with the given deviation to each flipped sum of d.
func randomFlipShare(d []float64, deviation, observed float64, source *rand.PCG) float64 {
	var tables [][]float64 // a random byte flips eight differences at once
	for eight := range slices.Chunk(d, 8) {
		tables = append(tables, signedSums(eight))
	}
	extreme, random := 1, rand.New(source)
	for range randomFlips {
		sum, word := 0.0, uint64(0)
		if deviation > 0 {
			sum = deviation * random.NormFloat64()
		}
		for i, sums := range tables {
			if i%8 == 0 {
				word = source.Uint64()
			}
			sum += sums[word&uint64(len(sums)-1)]
			word >>= 8
		}
		if math.Abs(sum) >= observed {
			extreme++
		}
	}
	return float64(extreme) / (randomFlips + 1)
}

func exactFlipShare(d []float64, observed float64) float64 {
	left, right := signedSums(d[:len(d)/2]), signedSums(d[len(d)/2:])
	extreme := 0
	for _, a := range left {
		for _, b := range right {
			if math.Abs(a+b) >= observed {
				extreme++
			}
		}
	}
	return float64(extreme) / float64(len(left)*len(right))
}

// signedSums returns the sum of x under every choice of signs.
func signedSums(x []float64) []float64 {
	sums := make([]float64, 1, 1<<len(x))
	for _, value := range x {
		for i, sum := range sums {
			sums[i] = sum + value
			sums = append(sums, sum-value)
		}
	}
	return sums
}

// Holm returns the p-values of a family of tests, in the same order, adjusted
// by Holm's step-down method.
func Holm(p []float64) []float64 {
	sorted, order := slices.Clone(p), make([]int, len(p))
	floats.Argsort(sorted, order)
	adjusted, highest := make([]float64, len(p)), 0.0
	for rank, i := range order {
		highest = max(highest, min(1, float64(len(p)-rank)*p[i]))
		adjusted[i] = highest
	}
	return adjusted
}
