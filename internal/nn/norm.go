package nn

import (
	"math"

	"pragrank/internal/kernel"
)

// A Norm holds the gain and bias of a layer normalisation.
type Norm struct{ Gain, Bias Param }

// Norm adds a layer normalisation for rows of the given width.
func (p *Params) Norm(width int) Norm { return Norm{p.Constant(1, width, 1), p.Constant(1, width, 0)} }

// Norm standardises each row of x, then applies the layer's gain and bias.
func (t *Tape) Norm(layer Norm, x Tensor) Tensor {
	gain, n := t.Param(layer.Gain), x.Value.Cols
	out := t.result(x.Value.Rows, n)
	saved := t.scratch(x.Value.Rows, n+1) // the standardised row, then its scale
	for i := range saved.Rows {
		z := saved.Row(i)[:n]
		copy(z, x.Value.Row(i))
		kernel.Affine(z, 1, -mean(z))
		scale := float32(1 / math.Sqrt(float64(kernel.Inner(z, z))/float64(n)+1e-5))
		kernel.Affine(z, scale, 0)
		saved.Row(i)[n] = scale
		copy(out.Value.Row(i), z)
		kernel.Product(out.Value.Row(i), gain.Value.Data)
	}
	t.record(step{out: out, x: x, y: gain, saved: saved, backward: normBackward})
	t.AddTo(out, t.Param(layer.Bias))
	return out
}

func normBackward(t *Tape, s *step) {
	n := s.out.Grad.Cols
	dGain := t.scratch(1, n).Data
	for i := range s.saved.Rows {
		d, z, scale := s.out.Grad.Row(i), s.saved.Row(i)[:n], s.saved.Row(i)[n]
		dx, gain := s.x.Grad.Row(i), s.y
		copy(dGain, d)
		kernel.Product(dGain, z)
		addTo(gain.Grad.Data, dGain)
		kernel.Product(d, gain.Value.Data)
		kernel.Axpy(dx, -scale*kernel.Inner(d, z)/float32(n), z)
		kernel.Affine(d, scale, -scale*mean(d))
		addTo(dx, d)
	}
}

func mean(x []float32) float32 {
	var sum float32
	for _, v := range x {
		sum += v
	}
	return sum / float32(len(x))
}
