//go:build (!amd64 && !arm64) || noasm

package kernel

func (m *BitMatrix) inverseSums(dst, x []float64) { m.inverseSumsPortable(dst, x) }

func (t *Table) normalizeColumns() { t.normalizeColumnsPortable() }

func (t *Table) normalizeRows() { t.normalizeRowsPortable() }

func (t *Table) ascends(order []int, slack, floor float64) bool {
	return t.ascendsPortable(order, slack, floor)
}
