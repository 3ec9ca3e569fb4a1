package kernel

// These let the tests move a matrix's own memory between guard values.

func (m *Bits) Memory() *[]uint64      { return &m.words }
func (m *BitMatrix) Memory() *[]uint64 { return &m.words }
func (t *Table) Memory() *[]float64    { return &t.cells }
