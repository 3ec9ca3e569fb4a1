package kernel

import "math"

// Exp sets x to e to the power of x plus shift, and returns its sum. The power
// is clamped to ±40, which keeps later products finite and out of the slow
// subnormal range.
func Exp(x []float32, shift float32) float32 {
	switch active {
	case AVX512:
		return expAVX512(x, shift)
	case AVX2:
		return expAVX2(x, shift)
	case NEON:
		return expNEON(x, shift)
	default:
		var sum float32
		for i := range x {
			x[i] = clampedExp(x[i] + shift)
			sum += x[i]
		}
		return sum
	}
}

// Tanh sets x to its hyperbolic tangent.
func Tanh(x []float32) {
	switch active {
	case AVX512:
		tanhAVX512(x)
	case AVX2:
		tanhAVX2(x)
	case NEON:
		tanhNEON(x)
	default:
		for i := range x {
			x[i] = tanh32(x[i])
		}
	}
}

// TanhGrad multiplies d by the slope of Tanh where its result was y.
func TanhGrad(d, y []float32) {
	y = y[:len(d)]
	switch active {
	case AVX512:
		tanhGradAVX512(d, y)
	case AVX2:
		tanhGradAVX2(d, y)
	case NEON:
		tanhGradNEON(d, y)
	default:
		for i := range d {
			d[i] *= 1 - y[i]*y[i]
		}
	}
}

// ReLU sets the negative elements of x to zero.
func ReLU(x []float32) {
	switch active {
	case AVX512:
		reluAVX512(x)
	case AVX2:
		reluAVX2(x)
	case NEON:
		reluNEON(x)
	default:
		for i := range x {
			x[i] = max(x[i], 0)
		}
	}
}

// ReLUGrad multiplies d by the slope of ReLU where its result was y.
func ReLUGrad(d, y []float32) {
	y = y[:len(d)]
	switch active {
	case AVX512:
		reluGradAVX512(d, y)
	case AVX2:
		reluGradAVX2(d, y)
	case NEON:
		reluGradNEON(d, y)
	default:
		for i := range d {
			if y[i] == 0 {
				d[i] = 0
			}
		}
	}
}

// LSTM takes one step from the cell state before, and sets out and cell. Gates
// holds the summed inputs of the input, forget and output gates and of the
// update, each as long as cell, and is left holding their activations.
func LSTM(out, cell, gates, before []float32) {
	n := len(cell)
	out, gates, before = out[:n], gates[:4*n], before[:n]
	switch active {
	case AVX512:
		lstmAVX512(out, cell, gates, before)
	case AVX2:
		lstmAVX2(out, cell, gates, before)
	case NEON:
		lstmNEON(out, cell, gates, before)
	default:
		for j := range cell {
			i, f, o, u := sigmoid32(gates[j]), sigmoid32(gates[n+j]), sigmoid32(gates[2*n+j]), tanh32(gates[3*n+j])
			gates[j], gates[n+j], gates[2*n+j], gates[3*n+j] = i, f, o, u
			cell[j] = f*before[j] + i*u
			out[j] = o * tanh32(cell[j])
		}
	}
}

// LSTMGrad takes the gradients of a step's out and cell back through it. It
// leaves that of before in dCell, and those of the summed inputs in gates.
func LSTMGrad(dOut, dCell, cell, gates, before []float32) {
	n := len(cell)
	dOut, dCell, gates, before = dOut[:n], dCell[:n], gates[:4*n], before[:n]
	switch active {
	case AVX512:
		lstmGradAVX512(dOut, dCell, cell, gates, before)
	case AVX2:
		lstmGradAVX2(dOut, dCell, cell, gates, before)
	case NEON:
		lstmGradNEON(dOut, dCell, cell, gates, before)
	default:
		for j := range cell {
			i, f, o, u := gates[j], gates[n+j], gates[2*n+j], gates[3*n+j]
			squashed := tanh32(cell[j])
			d := dCell[j] + dOut[j]*o*(1-squashed*squashed)
			gates[j] = d * u * i * (1 - i)
			gates[n+j] = d * before[j] * f * (1 - f)
			gates[2*n+j] = dOut[j] * squashed * o * (1 - o)
			gates[3*n+j] = d * i * (1 - u*u)
			dCell[j] = d * f
		}
	}
}

// Softmax turns scores into probabilities, and returns the logarithm of the sum
// of their exponentials.
func Softmax(x []float32) float32 {
	top := Largest(x)
	sum := Exp(x, -top)
	Affine(x, 1/sum, 0)
	return top + float32(math.Log(float64(sum)))
}

func clampedExp(x float32) float32 { return float32(math.Exp(float64(max(-40, min(x, 40))))) }

func sigmoid32(x float32) float32 { return 1 / (1 + clampedExp(-x)) }

func tanh32(x float32) float32 { return float32(math.Tanh(float64(x))) }
