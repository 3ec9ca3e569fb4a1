package tags

import (
	"math"
	"math/rand/v2"
)

// A regression is a logistic regression for one tag, with both classes weighted equally.
type regression struct {
	weights []float32
	bias    float32
}

func (m *regression) score(x []feature) float64 {
	sum := m.bias
	for _, f := range x {
		sum += m.weights[f.id] * f.value
	}
	return float64(sum)
}

// fitRegression minimises cost times the loss, plus half the sum of the squared
// bias and of each squared weight over its freedom. It ascends the dual one
// example at a time (Shalev-Shwartz and Zhang, 2013), which needs no step size.
func fitRegression(rows [][]feature, yes []bool, freedom []float32, cost float64, r *rand.Rand) *regression {
	const passes = 8
	m := &regression{weights: make([]float32, len(freedom))}
	positive, negative := balance(yes)
	duals, lengths := make([]float64, len(rows)), make([]float64, len(rows))
	for i, x := range rows {
		lengths[i] = 1
		for _, f := range x {
			lengths[i] += float64(f.value * f.value * freedom[f.id])
		}
	}
	for range passes {
		for _, i := range r.Perm(len(rows)) {
			sign, weight := 1.0, cost*positive
			if !yes[i] {
				sign, weight = -1, cost*negative
			}
			next := bestDual(duals[i], sign*m.score(rows[i]), weight*lengths[i])
			step := float32(sign * weight * (next - duals[i]))
			for _, f := range rows[i] {
				m.weights[f.id] += step * f.value * freedom[f.id]
			}
			m.bias, duals[i] = m.bias+step, next
		}
	}
	return m
}

// bestDual solves a = sigmoid(-margin - q (a - old)), by bisection on a's logit.
func bestDual(old, margin, q float64) float64 {
	lo, hi := -margin-q*(1-old), -margin+q*old
	for hi-lo > 1e-3 {
		if z := (lo + hi) / 2; z+margin+q*(sigmoid(z)-old) > 0 {
			hi = z
		} else {
			lo = z
		}
	}
	return sigmoid((lo + hi) / 2)
}

func sigmoid(z float64) float64 { return 1 / (1 + math.Exp(-z)) }

// balance returns the weights that give each class half of the total.
func balance(yes []bool) (positive, negative float64) {
	n, k := len(yes), 0
	for _, y := range yes {
		if y {
			k++
		}
	}
	return float64(n) / float64(2*max(k, 1)), float64(n) / float64(2*max(n-k, 1))
}

// having says of each example whether it has tag t.
func having(examples []example, t int) []bool {
	return each(examples, func(e example) bool { return e.tags.Has(t) })
}
