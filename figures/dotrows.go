package figures

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// DotRows draws a row for each name, and in it a mark and a bar for each curve.
// A point's X is the index of its row, and its Y lies along the axis. There is
// at least one panel, and all have the curves of the first.
func DotRows(caption Caption, along Axis, rows []string, panels []Panel) Figure {
	var legend []legendEntry
	for i, curve := range panels[0].Curves {
		legend = append(legend, legendEntry{name: curve.Name, look: seriesLook(i), markerOnly: true})
	}
	var all Chart
	for _, panel := range panels {
		all.Curves = append(all.Curves, panel.Curves...)
	}
	_, values := all.extents()
	return Figure{caption, legend, vg.Length(45 + 26*len(rows)), func(c draw.Canvas) {
		var plots []*plot.Plot
		for i, panel := range panels {
			p := newPlot(panel.Title)
			along.apply(&p.X, values, 5)
			var names plot.ConstantTicks
			for row, name := range rows {
				if i > 0 {
					name = " " // keeps the rule
				}
				names = append(names, plot.Tick{Value: float64(-row), Label: name})
			}
			p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(rows)), 0.5, names
			p.Add(horizontalGrid{}, dotRows{panel.Curves, legend})
			plots = append(plots, p)
		}
		drawPlots(c, [][]*plot.Plot{plots})
	}}
}

// dotRows plots curves sideways, with no line from row to row.
type dotRows struct {
	curves []Curve
	legend []legendEntry
}

func (d dotRows) Plot(c draw.Canvas, p *plot.Plot) {
	x, y := p.Transforms(&c)
	for i, curve := range slices.Backward(d.curves) {
		t := trace{look: d.legend[i].look}
		for _, point := range curve.Points {
			at := func(value float64) vg.Point {
				return vg.Point{X: x(value), Y: y(-point.X) - dodge(i, len(d.curves), 5)}
			}
			t.lows, t.highs = append(t.lows, at(point.Lo)), append(t.highs, at(point.Hi))
			t.mark(c, at(point.Y), markerRadius)
		}
		t.drawBars(c)
	}
}
