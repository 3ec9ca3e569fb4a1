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
)

// SignFlip returns the two-sided p-value of the hypothesis that each of the
// independent differences was as likely to have the other sign. It is exact up
// to 20 differences other than zero. Beyond that it draws 9,999 flips and
// counts the observed one too, so that it is never below 0.0001.
func SignFlip(differences []float64, source *rand.PCG) float64 {
	checkSource(source)
	d := slices.DeleteFunc(slices.Clone(differences), func(x float64) bool { return math.Abs(x) < rounding })
	observed := math.Abs(floats.Sum(d)) - 1e-9*floats.Norm(d, 1) // sums this close are equal
	if len(d) <= exactFlips {
		return exactFlipShare(d, observed)
	}
	var tables [][]float64 // a random byte flips eight differences at once
	for eight := range slices.Chunk(d, 8) {
		tables = append(tables, signedSums(eight))
	}
	extreme := 1
	for range randomFlips {
		sum, word := 0.0, uint64(0)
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
