package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/internal/kernel"
	"pragrank/internal/kernel/kerneltest"
)

// eachBitMatrix calls test with random matrices, as bits and as booleans, and rows to read.
func eachBitMatrix(t *testing.T, test func(t *testing.T, m kernel.Bits, cells [][]bool, rows []int32)) {
	kerneltest.EachPath(t, func(t *testing.T) {
		r := rand.New(rand.NewPCG(1, 2))
		for _, columns := range []int{1, 31, 33, 64, 129, 343, 700} {
			m, cells := kernel.NewBits(40, columns), make([][]bool, 40)
			guardMemory(t, m.Memory())
			for i := range cells {
				cells[i] = make([]bool, m.Counters())
				for j := range columns {
					if cells[i][j] = j == 0 || r.IntN(3) == 0; cells[i][j] {
						m.Row(i)[j/64] |= 1 << (j % 64)
					}
				}
			}
			for _, n := range []int{0, 1, 3, 4, 7, 255, 256, 600} {
				rows := make([]int32, n)
				for i := range rows {
					rows[i] = r.Int32N(40)
				}
				test(t, m, cells, guarded(t, rows))
			}
		}
	})
}

func TestCountColumns(t *testing.T) {
	eachBitMatrix(t, func(t *testing.T, m kernel.Bits, cells [][]bool, rows []int32) {
		want := append(make([]int32, m.Counters()), -7) // the last is a guard
		for _, row := range rows {
			for j, set := range cells[row] {
				if set {
					want[j]++
				}
			}
		}
		got := guarded(t, slices.Repeat([]int32{-7}, len(want)))
		if m.CountColumns(got, rows); !slices.Equal(got, want) {
			t.Fatalf("%d rows of %d columns: got %v, want %v", len(rows), m.Columns(), got, want)
		}
	})
}

func TestSumRows(t *testing.T) {
	eachBitMatrix(t, func(t *testing.T, m kernel.Bits, cells [][]bool, rows []int32) {
		// Whole weights add exactly in any order. Those of empty columns must not be read.
		weights := slices.Repeat([]float64{math.NaN()}, m.Columns())
		want := append(make([]float64, len(rows)), -7)
		for i, row := range rows {
			for j, set := range cells[row] {
				if set {
					weights[j] = float64(j*j + 1)
					want[i] += weights[j]
				}
			}
		}
		got := guarded(t, slices.Repeat([]float64{-7}, len(want)))
		if m.SumRows(got, rows, guarded(t, weights)); !slices.Equal(got, want) {
			t.Fatalf("%d rows of %d columns: got %v, want %v", len(rows), m.Columns(), got, want)
		}
	})
}

func TestDivideByCounts(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		const n = 3 * kernel.ColumnStep
		got, numerators, counts := guarded(t, make([]float64, n+1)), make([]float64, n), make([]int32, n)
		want := make([]float64, n+1)
		for j := range n {
			numerators[j], counts[j] = float64(j+1), int32(j*j)
			want[j] = float64(j+1) / float64(j*j)
		}
		if kernel.Divide(got[:n], guarded(t, numerators), guarded(t, counts)); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
	})
}
