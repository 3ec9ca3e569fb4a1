package nn

import (
	"math/rand/v2"

	"pragrank/internal/kernel"
)

// ReLU sets the negative elements of x to zero, in place, and returns x.
// Nothing may have read x yet.
func (t *Tape) ReLU(x Tensor) Tensor {
	spans(x.Value, x.Value, func(v, _ []float32) { kernel.ReLU(v) })
	x.sparse = kernel.SparseA
	if n := len(t.steps); n > 0 { // tell the step that made x, which is the last one
		t.steps[n-1].out.sparse = x.sparse
	}
	return t.record(step{out: x, backward: func(_ *Tape, s *step) {
		spans(s.out.Grad, s.out.Value, kernel.ReLUGrad)
	}})
}

// Dropout returns x with a share of its elements set to zero and the others
// scaled up to match. A tape that only predicts returns x itself.
func (t *Tape) Dropout(x Tensor, share float64, rng *rand.Rand) Tensor {
	if !t.Training() || share == 0 {
		return x
	}
	out, mask := t.result(x.Value.Rows, x.Value.Cols), t.scratch(x.Value.Rows, x.Value.Cols)
	factors, threshold := [2]float32{float32(1 / (1 - share))}, uint32(share*(1<<16))
	var bits uint64
	for i := range mask.Data {
		if bits >>= 16; i%4 == 0 {
			bits = rng.Uint64()
		}
		mask.Data[i] = factors[(uint32(uint16(bits))-threshold)>>31]
	}
	copy(out.Value.Data, mask.Data)
	spans(out.Value, x.Value, kernel.Product)
	return t.record(step{out: out, x: x, saved: mask, backward: func(_ *Tape, s *step) {
		kernel.Product(s.saved.Data, s.out.Grad.Data)
		spans(s.x.Grad, s.saved, addTo)
	}})
}

// CrossEntropy returns the summed negative log-probability that the softmax of
// each row gives its label. On a training tape it adds weight times the gradient
// of that to logits.Grad. It leaves the probabilities in logits.Value.
func CrossEntropy(logits Tensor, labels []int32, weight float32) float64 {
	loss := 0.0
	for i, label := range labels {
		row := logits.Value.Row(i)
		chosen := row[label]
		loss += float64(kernel.Softmax(row) - chosen)
		if logits.Grad.Data != nil {
			grad := logits.Grad.Row(i)
			kernel.Axpy(grad, weight, row)
			grad[label] -= weight
		}
	}
	return loss
}
