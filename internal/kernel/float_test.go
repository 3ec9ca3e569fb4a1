package kernel_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/internal/kernel"
	"pragrank/internal/kernel/kerneltest"
)

// guardedFloats returns n normal draws, at a random alignment between guards.
func guardedFloats(t *testing.T, rng *rand.Rand, n int) []float32 {
	draws := make([]float32, n)
	for i := range draws {
		draws[i] = float32(rng.NormFloat64())
	}
	return guardedAt(t, draws, rng.IntN(16))
}

func guardedMatrix(t *testing.T, rng *rand.Rand, rows, cols int, transposed bool) kernel.Matrix {
	if transposed {
		rows, cols = cols, rows
	}
	stride := cols + rng.IntN(3)
	return kernel.Shape(guardedFloats(t, rng, rows*stride), rows, stride).ColRange(0, cols)
}

func element(m kernel.Matrix, i, j int, transposed bool) float64 {
	if transposed {
		i, j = j, i
	}
	return float64(m.Row(i)[j])
}

func nearFloat(got float32, want, tolerance float64) bool {
	return math.Abs(float64(got)-want) <= tolerance*(1+math.Abs(want))
}

func checkMul(t *testing.T, rng *rand.Rand, rows, cols, depth int, form kernel.Form) {
	ta, tb := form&kernel.TransposeA != 0, form&kernel.TransposeB != 0
	a, b := guardedMatrix(t, rng, rows, depth, ta), guardedMatrix(t, rng, depth, cols, tb)
	c := guardedMatrix(t, rng, rows, cols, false)
	before := slices.Clone(c.Data)
	kernel.Mul(c, a, b, form)
	for at, got := range c.Data {
		want := float64(before[at])
		if i, j := at/c.Stride, at%c.Stride; j < cols {
			want *= float64(form & kernel.Accumulate)
			for k := range depth {
				want += element(a, i, k, ta) * element(b, k, j, tb)
			}
		}
		if !nearFloat(got, want, 5e-5) {
			t.Fatalf("Mul(%d×%d×%d, form %03b)[%d] = %v, want %v", rows, depth, cols, form, at, got, want)
		}
	}
}

func TestMul(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for trial := range 600 {
			rows, cols, depth := rng.IntN(15), trial%140, []int{0, 1, 7, 16, 131}[rng.IntN(5)]
			checkMul(t, rng, rows, cols, depth, kernel.Form(rng.IntN(8)))
		}
	})
}

// Random shapes would miss some of the loops, of which the assembly has one for each shape of tile.
func TestMulInEveryShapeOfTile(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for shape := range 6 * 64 * 2 {
			rows, cols, form := 1+shape%6, 1+shape/6%64, kernel.Form(shape/6/64)*kernel.Accumulate
			checkMul(t, rng, rows, cols, 3, form)
		}
	})
}

// Training must not depend on the hint, so the sums are equal to the last bit.
func TestSparseMulIsExact(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for range 200 {
			rows, cols := []int{1, 9, 128, 129}[rng.IntN(4)], []int{1, 64, 128, 256}[rng.IntN(4)]
			depth, form := []int{7, 64, 128, 192}[rng.IntN(4)], kernel.Form(rng.IntN(8))
			a := guardedMatrix(t, rng, rows, depth, form&kernel.TransposeA != 0)
			b := guardedMatrix(t, rng, depth, cols, form&kernel.TransposeB != 0)
			kernel.Affine(a.Data, 1, -float32(rng.IntN(3)))
			kernel.ReLU(a.Data)
			got := guardedMatrix(t, rng, rows, cols, false)
			want := got
			want.Data = slices.Clone(got.Data)
			kernel.Mul(want, a, b, form)
			if kernel.Mul(got, a, b, form|kernel.SparseA); !slices.Equal(got.Data, want.Data) {
				t.Fatalf("Mul(%d×%d×%d, form %03b) changes with SparseA", rows, depth, cols, form)
			}
		}
	})
}

func TestMulRefusesWrongShapes(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("Mul of 2×3 by 2×3 did not panic")
		}
	}()
	m := kernel.Shape(kernel.Floats(6), 2, 3)
	kernel.Mul(m, m, m, 0)
}

func TestRowSums(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(1, 2))
		for n := 1; n < 280; n += 1 + n/40*10 {
			m, row := guardedMatrix(t, rng, 3, n, false), guardedFloats(t, rng, n)
			first, last, before := slices.Clone(m.Row(0)), slices.Clone(m.Row(2)), slices.Clone(row)
			kernel.AddRows(row, m, nil)
			kernel.AddRows(row, m, guarded(t, []int32{2, 0, 2}))
			kernel.AddToRows(m, guarded(t, []int32{2, 1, 2}), guarded(t, before))
			for j := range row {
				if !nearFloat(row[j], float64(before[j]+first[j]+2*last[j]), 2e-6) ||
					!nearFloat(m.Row(2)[j], float64(last[j]+2*before[j]), 2e-6) || m.Row(0)[j] != first[j] {
					t.Fatalf("column %d of %d is wrong", j, n)
				}
			}
		}
	})
}

func logistic(x float64) float64 { return 1 / (1 + math.Exp(-x)) }

func TestElementwise(t *testing.T) {
	cases := map[string]struct {
		run  func(x, y []float32)
		want func(x, y float64) float64
	}{
		"Axpy":     {func(x, y []float32) { kernel.Axpy(x, 3, y) }, func(x, y float64) float64 { return x + 3*y }},
		"Affine":   {func(x, _ []float32) { kernel.Affine(x, 3, 2) }, func(x, _ float64) float64 { return 3*x + 2 }},
		"Product":  {kernel.Product, func(x, y float64) float64 { return x * y }},
		"Exp":      {func(x, _ []float32) { kernel.Affine(x, 32, 0); kernel.Exp(x, 0) }, func(x, _ float64) float64 { return math.Exp(min(32*x, 40)) }},
		"Tanh":     {func(x, _ []float32) { kernel.Affine(x, 8, 0); kernel.Tanh(x) }, func(x, _ float64) float64 { return math.Tanh(8 * x) }},
		"TanhGrad": {kernel.TanhGrad, func(x, y float64) float64 { return x * (1 - y*y) }},
		"ReLU":     {func(x, _ []float32) { kernel.ReLU(x) }, func(x, _ float64) float64 { return max(x, 0) }},
		"ReLUGrad": {func(x, y []float32) { kernel.ReLU(y); kernel.ReLUGrad(x, y) }, func(x, y float64) float64 { return x * max(y, 0) / y }},
	}
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(3, 4))
		for name, c := range cases {
			for n := range 50 {
				x, y := guardedFloats(t, rng, n), guardedFloats(t, rng, n)
				x0, y0 := slices.Clone(x), slices.Clone(y)
				c.run(x, y)
				for i := range x {
					if want := c.want(float64(x0[i]), float64(y0[i])); !nearFloat(x[i], want, 2e-6) {
						t.Fatalf("%s(%v, %v) = %v at %d of %d, want %v", name, x0[i], y0[i], x[i], i, n, want)
					}
				}
			}
		}
	})
}

// A run that diverges must show it, and not go on with clamped numbers.
func TestActivationsKeepNaN(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		for name, run := range map[string]func([]float32){
			"Exp": func(x []float32) { kernel.Exp(x, 0) }, "Tanh": kernel.Tanh, "ReLU": kernel.ReLU,
		} {
			x := guarded(t, slices.Repeat([]float32{float32(math.NaN())}, 19))
			if run(x); slices.ContainsFunc(x, func(x float32) bool { return !math.IsNaN(float64(x)) }) {
				t.Errorf("%s of NaN gives %v", name, x)
			}
		}
	})
}

func TestReductions(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(5, 6))
		for n := 1; n < 50; n++ {
			x, y := guardedFloats(t, rng, n), guardedFloats(t, rng, n)
			kernel.Affine(x, 1, -5) // below the zeros that a masked load brings in
			var inner, sum float64
			for i := range x {
				inner += float64(x[i]) * float64(y[i])
				sum += math.Exp(float64(x[i]))
			}
			if got := kernel.Inner(x, y); !nearFloat(got, inner, 1e-5) {
				t.Errorf("Inner of %d = %v, want %v", n, got, inner)
			}
			if got := kernel.Largest(x); got != slices.Max(x) {
				t.Errorf("Largest of %d = %v, want %v", n, got, slices.Max(x))
			}
			last := math.Exp(float64(x[n-1])) / sum
			if got := kernel.Softmax(x); !nearFloat(got, math.Log(sum), 1e-6) || !nearFloat(x[n-1], last, 1e-6) {
				t.Errorf("Softmax of %d = %v ending in %v, want %v and %v", n, got, x[n-1], math.Log(sum), last)
			}
		}
	})
}

// lstmUnit is one unit's step from its four gates and its cell.
func lstmUnit(v [5]float64) (out, cell float64) {
	cell = logistic(v[1])*v[4] + logistic(v[0])*math.Tanh(v[3])
	return logistic(v[2]) * math.Tanh(cell), cell
}

func TestLSTMAndItsGradient(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(7, 8))
		for n := range 36 {
			draw := func() []float32 { return guardedFloats(t, rng, n) }
			out, cell, before, dOut, dCell, gates := draw(), draw(), draw(), draw(), draw(), guardedFloats(t, rng, 4*n)
			inputs, dAfter := slices.Concat(gates, before), slices.Clone(dCell)
			kernel.LSTM(out, cell, gates, before)
			kernel.LSTMGrad(dOut, dCell, cell, gates, before)
			for at, got := range slices.Concat(gates, dCell) {
				j := at % n
				var v [5]float64
				for k := range v {
					v[k] = float64(inputs[k*n+j])
				}
				h, c := lstmUnit(v)
				v[at/n] += 1e-7
				h1, c1 := lstmUnit(v)
				slope := ((h1-h)*float64(dOut[j]) + (c1-c)*float64(dAfter[j])) / 1e-7
				if !nearFloat(out[j], h, 1e-6) || !nearFloat(cell[j], c, 1e-6) || !nearFloat(got, slope, 1e-5) {
					t.Fatalf("input %d of %d units: got %v, %v, slope %v; want %v, %v, %v", at, n, out[j], cell[j], got, h, c, slope)
				}
			}
		}
	})
}

func TestAdam(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		rng := rand.New(rand.NewPCG(9, 10))
		const n = 21
		w, grad, mean, square := guardedFloats(t, rng, n), guardedFloats(t, rng, n), guardedFloats(t, rng, n), guardedFloats(t, rng, n)
		kernel.Product(square, square)
		var want [n]float64
		for i := range want {
			g := 0.5 * float64(grad[i])
			m, v := 0.9*float64(mean[i])+0.1*g, 0.999*float64(square[i])+0.001*g*g
			want[i] = 0.75*float64(w[i]) - 0.1*m/(math.Sqrt(v)+0.01)
		}
		kernel.Adam(w, grad, mean, square, 0.5, 0.1, 0.01, 0.75)
		for i := range want {
			if !nearFloat(w[i], want[i], 1e-6) || grad[i] != 0 {
				t.Fatalf("weight %d = %v with gradient %v, want %v and 0", i, w[i], grad[i], want[i])
			}
		}
		for range 100_000 {
			kernel.Adam(w, grad, mean, square, 1, 0.1, 0.01, 1)
		}
		for _, x := range slices.Concat(mean, square) {
			if x != 0 && math.Abs(float64(x)) < 0x1p-126 {
				t.Fatalf("a moment decayed to the subnormal %v", x)
			}
		}
	})
}

func BenchmarkMul(b *testing.B) {
	for _, s := range [][3]int{{64, 128, 128}, {32, 384, 1024}, {16, 256, 1024}, {16, 1024, 256}, {256, 720, 1024}} {
		for _, form := range []kernel.Form{0, kernel.TransposeA | kernel.Accumulate, kernel.TransposeB} {
			b.Run(fmt.Sprintf("%dx%dx%d/form%d", s[0], s[1], s[2], form), func(b *testing.B) {
				matrix := func(rows, cols int, transposed kernel.Form) kernel.Matrix {
					if transposed != 0 {
						rows, cols = cols, rows
					}
					data := kernel.Floats(rows * cols)
					kernel.Affine(data, 0, 0.5)
					return kernel.Shape(data, rows, cols)
				}
				z, x, y := matrix(s[0], s[2], 0), matrix(s[0], s[1], form&kernel.TransposeA), matrix(s[1], s[2], form&kernel.TransposeB)
				operations := 0
				for b.Loop() {
					operations += kernel.Mul(z, x, y, form)
				}
				b.ReportMetric(float64(operations)/b.Elapsed().Seconds()/1e9, "GFLOP/s")
			})
		}
	}
}
