package figures

import (
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Losses draws each model's cross-entropy, Y, after X steps of training.
func Losses(caption Caption, panels []Panel) Figure {
	return panelGrid(caption, panels, chart{
		x:     axis{label: "steps", format: formatCount, whole: true, covers: []float64{0}},
		y:     axis{label: "cross-entropy (nats a token)", format: formatDecimal, log: true},
		style: threads,
	})
}

// Accuracies draws a row for each model, and in it a mark and a bar for each
// curve. A point's X is the index of its model, and Y is a share. There is at
// least one panel, and all have the curves of the first.
func Accuracies(caption Caption, models []string, panels []Panel) Figure {
	var legend []legendEntry
	for i, curve := range panels[0].Curves {
		l := furtherLook(i)
		l.hollow = false
		legend = append(legend, legendEntry{name: curve.Name, look: l, markerOnly: true})
	}
	var all chart
	for _, panel := range panels {
		all.Curves = append(all.Curves, panel.Curves...)
	}
	_, shares := all.extents()
	return Figure{caption, legend, vg.Length(45 + 26*len(models)), func(c draw.Canvas) {
		var plots []*plot.Plot
		for i, panel := range panels {
			p := newPlot(panel.Title)
			axis{label: "records solved", format: formatPercent, covers: []float64{1}}.apply(&p.X, shares, 5)
			var names plot.ConstantTicks
			for row, name := range models {
				if i > 0 {
					name = " " // keeps the rule
				}
				names = append(names, plot.Tick{Value: float64(-row), Label: name})
			}
			p.Y.Min, p.Y.Max, p.Y.Tick.Marker = 0.5-float64(len(models)), 0.5, names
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
			at := func(share float64) vg.Point {
				return vg.Point{X: x(share), Y: y(-point.X) - dodge(i, len(d.curves), 5)}
			}
			t.lows, t.highs = append(t.lows, at(point.Lo)), append(t.highs, at(point.Hi))
			t.mark(c, at(point.Y), markerRadius)
		}
		t.drawBars(c)
	}
}
