package main

import (
	"github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"pragrank/internal/kernel/gen/isa"
)

// A table is the arguments that describe a kernel.Table.
type table struct {
	isa.Set
	cells, stride, columns reg.Register
}

func tableArguments(s isa.Set) table {
	return table{s, argument("cells"), argument("stride"), argument("columns")}
}

// eachBand loops over the rows, a vector of them at a time.
func (t table) eachBand(label string, body func(row reg.Register)) {
	count(label, t.stride, t.Lanes(8), body)
}

// eachColumn loops over the columns, giving the address of each one's first cell.
func (t table) eachColumn(label string, body func(column reg.Register)) {
	column := build.GP64()
	build.MOVQ(t.cells, column)
	count(label, t.columns, 1, func(reg.Register) {
		body(column)
		build.LEAQ(element(column, t.stride), column)
	})
}

// scale multiplies the vector at cells by factor.
func (t table) scale(cells operand.Mem, factor reg.VecVirtual) {
	v := t.Vector()
	build.VMULPD(cells, factor, v)
	build.VMOVUPD(v, cells)
}

// reduce combines the lanes of v into its first.
func (t table) reduce(v reg.VecVirtual, combine func(...operand.Op)) {
	upper := t.Vector()
	if t.HasMasks() {
		build.VEXTRACTF64X4(operand.U8(1), v, upper.AsY())
		combine(upper.AsY(), v.AsY(), v.AsY())
	}
	build.VEXTRACTF128(operand.U8(1), v.AsY(), upper.AsX())
	combine(upper.AsX(), v.AsX(), v.AsX())
	build.VUNPCKHPD(v.AsX(), v.AsX(), upper.AsX())
	combine(upper.AsX(), v.AsX(), v.AsX())
}

func normalizeColumns(s isa.Set) {
	begin(s, "normalizeColumns", "func(cells *float64, stride, columns int)", "is Table.NormalizeColumns.")
	t, one := tableArguments(s), splat(s, 1)
	t.eachColumn("column", func(column reg.Register) {
		sum := zero(s)
		t.eachBand("add", func(row reg.Register) { build.VADDPD(element(column, row), sum, sum) })
		t.reduce(sum, build.VADDPD)
		build.VDIVSD(sum.AsX(), one.AsX(), sum.AsX())
		build.VBROADCASTSD(sum.AsX(), sum)
		t.eachBand("scale", func(row reg.Register) { t.scale(element(column, row), sum) })
	})
	end()
}

func normalizeRows(s isa.Set) {
	begin(s, "normalizeRows", "func(cells *float64, stride, columns int)", "is Table.NormalizeRows.")
	t, one, tiny := tableArguments(s), splat(s, 1), splat(s, 1e-300)
	t.eachBand("band", func(row reg.Register) {
		sums := zero(s)
		t.eachColumn("add", func(column reg.Register) { build.VADDPD(element(column, row), sums, sums) })
		build.Comment("The rows of padding sum to zero, and must stay zero.")
		build.VMAXPD(tiny, sums, sums)
		build.VDIVPD(sums, one, sums)
		t.eachColumn("scale", func(column reg.Register) { t.scale(element(column, row), sums) })
	})
	end()
}

func worstDescent(s isa.Set) {
	begin(s, "worstDescent", "func(cells *float64, stride int, order *int, columns int, slack, floor float64) float64",
		"is positive when Table.Ascends is false.")
	splatArgument := func(name string) reg.VecVirtual {
		v := s.Vector()
		parameter, err := build.Param(name).Resolve()
		if err != nil {
			panic(err)
		}
		build.VBROADCASTSD(parameter.Addr, v)
		return v
	}
	slack, floor := splatArgument("slack"), splatArgument("floor")
	t, order, worst := tableArguments(s), argument("order"), zero(s)
	t.eachBand("band", func(row reg.Register) {
		highest := zero(s)
		count("column", t.columns, 1, func(i reg.Register) {
			at, cell, descent, height := build.GP64(), s.Vector(), s.Vector(), s.Vector()
			build.MOVQ(element(order, i), at)
			build.IMULQ(t.stride, at)
			build.ADDQ(row, at)
			build.VMOVUPD(element(t.cells, at), cell)
			build.Comment("worst = max(worst, min(highest - cell*slack, cell - floor))")
			build.VMULPD(slack, cell, descent)
			build.VSUBPD(descent, highest, descent)
			build.VSUBPD(floor, cell, height)
			build.VMINPD(height, descent, descent)
			build.VMAXPD(descent, worst, worst)
			build.VMAXPD(cell, highest, highest)
		})
	})
	t.reduce(worst, build.VMAXPD)
	build.VZEROUPPER()
	build.Store(worst.AsX(), build.ReturnIndex(0))
	build.RET()
}
