package figures

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// DotRows draws a row for each name, and in it a mark and a bar for each curve.
// A point's X is the index of its row, and its Y lies along the axis. There is
// at least one panel, and all have the curves of the first. A curve without a name is not in the legend.
// If the axis must cover zero, a line marks it.
func DotRows(caption Caption, along Axis, rows []string, panels []Panel) Figure {
	var legend []legendEntry
	for i, curve := range panels[0].Curves {
		if curve.Name != "" {
			legend = append(legend, legendEntry{name: curve.Name, look: seriesLook(i), markerOnly: true})
		}
	}
	var all Chart
	for _, panel := range panels {
		all.Curves = append(all.Curves, panel.Curves...)
	}
	_, values := all.extents()
	panelHeight := vg.Length(45 + (8+5*len(panels[0].Curves))*len(rows))
	return Figure{caption: caption, legend: legend, layOut: func(width vg.Length) body {
		names := shortNames(rows, min(width/2, 160))
		beside := width - widestName(names)
		columns := max(1, min(len(panels), int(beside/110)))
		return body{vg.Length(rowsOf(len(panels), columns)) * panelHeight, func(c draw.Canvas) {
			plots := make([]*plot.Plot, len(panels))
			for i, panel := range panels {
				p := newPlot(fit(panel.Title, sans(labelSize), beside/vg.Length(columns)))
				along.apply(&p.X, values, min(int(beside)/columns/28, 8))
				var ticks plot.ConstantTicks
				for row, name := range names {
					ticks = append(ticks, plot.Tick{Value: float64(-row), Label: name})
				}
				p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(rows)), 0.5, ticks
				if i%columns > 0 {
					unlabelY(p)
				}
				p.Add(horizontalGrid{})
				if slices.Contains(along.Covers, 0) {
					p.Add(zeroLine{})
				}
				p.Add(dotRows(panel.Curves))
				plots[i] = p
			}
			drawPlots(c, inRows(plots, columns))
		}}
	}}
}

type zeroLine struct{}

func (zeroLine) Plot(c draw.Canvas, p *plot.Plot) {
	x, _ := p.Transforms(&c)
	c.StrokeLine2(thinLine, x(0), c.Min.Y, x(0), c.Max.Y)
}

// dotRows plots curves sideways, with no line from row to row.
type dotRows []Curve

func (d dotRows) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, curve := range slices.Backward(d) {
		t := trace{look: seriesLook(i)}
		for _, point := range curve.Points {
			at := func(value float64) vg.Point {
				return vg.Point{X: x(value), Y: y(-point.X) - dodge(i, len(d), 5)}
			}
			t.lows, t.highs = append(t.lows, at(point.Lo)), append(t.highs, at(point.Hi))
			t.mark(c, at(point.Y), markerRadius)
		}
		t.drawBars(c)
	}
}
