package kernel

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/blas/gonum"
)

//go:generate go run -C gen ./float -out ../float_amd64.s -stubs ../float_amd64.go -pkg kernel

// Axpy adds a times x to y.
func Axpy(y []float32, a float32, x []float32) {
	x = x[:len(y)]
	switch active {
	case AVX512:
		axpyAVX512(y, a, x)
	case AVX2:
		axpyAVX2(y, a, x)
	case NEON:
		axpyNEON(y, a, x)
	default:
		for i := range y {
			y[i] += a * x[i]
		}
	}
}

// Affine sets x to a times x, plus b.
func Affine(x []float32, a, b float32) {
	switch active {
	case AVX512:
		affineAVX512(x, a, b)
	case AVX2:
		affineAVX2(x, a, b)
	case NEON:
		affineNEON(x, a, b)
	default:
		for i := range x {
			x[i] = a*x[i] + b
		}
	}
}

// Product multiplies y by x, element by element.
func Product(y, x []float32) {
	x = x[:len(y)]
	switch active {
	case AVX512:
		productAVX512(y, x)
	case AVX2:
		productAVX2(y, x)
	case NEON:
		productNEON(y, x)
	default:
		for i := range y {
			y[i] *= x[i]
		}
	}
}

// Inner returns the inner product of x and y.
func Inner(x, y []float32) float32 {
	y = y[:len(x)]
	switch active {
	case AVX512:
		return innerAVX512(x, y)
	case AVX2:
		return innerAVX2(x, y)
	case NEON:
		return innerNEON(x, y)
	default:
		return gonum.Implementation{}.Sdot(len(x), x, 1, y, 1)
	}
}

// Largest returns the largest element of x, which must have one.
func Largest(x []float32) float32 {
	switch active {
	case AVX512:
		return largestAVX512(x)
	case AVX2:
		return largestAVX2(x)
	case NEON:
		return largestNEON(x)
	default:
		return slices.Max(x)
	}
}

// Adam multiplies the weights w by keep, moves them by one step of Adam (with
// decays 0.9 and 0.999) on scale times grad, and clears grad. The caller folds
// the bias corrections into rate and epsilon.
//
// The moments of an unused weight would decay into the subnormal range, where
// arithmetic is many times slower. Adding and subtracting a small number rounds
// the mean to a multiple of about 1e-16, and the square has a floor.
func Adam(w, grad, mean, square []float32, scale, rate, epsilon, keep float32) {
	grad, mean, square = grad[:len(w)], mean[:len(w)], square[:len(w)]
	switch active {
	case AVX512:
		adamAVX512(w, grad, mean, square, scale, rate, epsilon, keep)
	case AVX2:
		adamAVX2(w, grad, mean, square, scale, rate, epsilon, keep)
	case NEON:
		adamNEON(w, grad, mean, square, scale, rate, epsilon, keep)
	default:
		const coarse, floor = 1e-9, 1e-30
		for i := range w {
			d := float32(grad[i]*scale+coarse) - coarse
			grad[i] = 0
			mean[i] = float32(mean[i]+0.1*(d-mean[i])+coarse) - coarse
			square[i] = max(square[i]+0.001*(d*d-square[i]), floor)
			w[i] = w[i]*keep - rate*mean[i]/(float32(math.Sqrt(float64(square[i])))+epsilon)
		}
	}
}
