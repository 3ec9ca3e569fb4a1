package kernel_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pragrank/internal/kernel"
	"pragrank/internal/kernel/kerneltest"
)

func TestInverseSums(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		random := rand.New(rand.NewPCG(1, 2))
		var m kernel.BitMatrix
		for rows := range 140 {
			columns := (rows*37 + 64) % 201
			m.Reset(rows, columns)
			guardMemory(t, m.Memory())
			// Whole numbers add exactly in any order; the padding must not be added.
			x := guarded(t, slices.Repeat([]float64{math.NaN()}, kernel.WholeVectors(columns)))[:columns]
			for j := range x {
				x[j] = float64(1 + random.IntN(1000))
			}
			want := make([]float64, rows)
			for i := range rows {
				row, sum, density := make([]uint64, (columns+63)/64), 0.0, float64(i%4)/3
				for j := range columns {
					if random.Float64() < density {
						row[j/64] |= 1 << (j % 64)
						sum += x[j]
					}
				}
				m.SetRow(i, row)
				want[i] = 1 / sum
			}
			got := guarded(t, slices.Repeat([]float64{-1}, kernel.WholeVectors(rows)+1))
			m.InverseSums(got, x)
			if !slices.Equal(got[:rows], want) || got[len(got)-1] != -1 {
				t.Fatalf("%d by %d: got %v, want %v and an untouched guard", rows, columns, got, want)
			}
		}
	})
}

func TestTableNormalizes(t *testing.T) {
	kerneltest.EachPath(t, func(t *testing.T) {
		var table kernel.Table
		for rows := 1; rows < 27; rows++ {
			// Of the table (i+1)(j+1), the columns normalise to (i+1)/(1+...+rows),
			// and then the rows to 1/columns.
			columns := 1 + rows*5%23
			table.Reset(rows, columns)
			guardMemory(t, table.Memory())
			for j := range columns {
				for i := range rows {
					table.Column(j)[i] = float64((i + 1) * (j + 1))
				}
			}
			check := func(step string, want func(i int) float64) {
				for j := range columns {
					for i, got := range table.Column(j) {
						if !(math.Abs(got-want(i)) < 1e-14) {
							t.Fatalf("%s of %d by %d: cell %d, %d is %v, want %v", step, rows, columns, i, j, got, want(i))
						}
					}
				}
			}
			table.NormalizeColumns()
			check("columns", func(i int) float64 { return float64(2*(i+1)) / float64(rows*(rows+1)) })
			table.NormalizeRows()
			check("rows", func(int) float64 { return 1 / float64(columns) })
			table.NormalizeColumns()
			check("columns again", func(int) float64 { return 1 / float64(rows) })
		}
	})
}

func TestTableAscends(t *testing.T) {
	order := guarded(t, []int{2, 0, 3, 1})
	cases := []struct {
		inOrder []float64
		want    bool
	}{
		{[]float64{1, 2, 3, 4}, true},
		{[]float64{1, 3, 2, 4}, false},
		{[]float64{2, 0, 2, 0}, true},
		{[]float64{2, 0, 0, 1}, false},
		{[]float64{1, 1, 1, 0.95}, true},
		{[]float64{1, 0.95, 0.9, 1}, false},
		{[]float64{1, 0.001, 1, 1}, true},
	}
	kerneltest.EachPath(t, func(t *testing.T) {
		var table kernel.Table
		for _, c := range cases {
			for row := range 19 {
				table.Reset(19, len(order))
				guardMemory(t, table.Memory())
				for k, j := range order {
					table.Column(j)[row] = c.inOrder[k]
				}
				if got := table.Ascends(order, 1.1, 0.01); got != c.want {
					t.Errorf("Ascends with row %d = %v: got %v, want %v", row, c.inOrder, got, c.want)
				}
			}
		}
	})
}
