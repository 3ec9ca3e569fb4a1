package figures

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Sample is some values at one X. Its Point is their mean, unless it has none.
type Sample struct {
	Point
	Values []float64
}

// A Series is named samples, by ascending X.
type Series struct {
	Name    string
	Samples []Sample
}

// Scatter draws a dot for each value and, for each series, the means with their intervals.
func Scatter(caption Caption, x, y Axis, all []Series) Figure {
	var (
		plotted scatterPlot
		legend  []legendEntry
		xs, ys  extent
	)
	for i, series := range all {
		s := scatterSeries{look: seriesLook(i)}
		for _, sample := range series.Samples {
			xs.add(sample.X)
			if len(sample.Values) > 0 {
				s.samples = append(s.samples, sample)
				ys.add(sample.Lo, sample.Hi, slices.Min(sample.Values), slices.Max(sample.Values))
			}
		}
		plotted = append(plotted, s)
		legend = append(legend, legendEntry{name: series.Name, look: s.look})
	}
	return Figure{caption: caption, legend: legend, layOut: func(width vg.Length) body {
		return body{min(235, 0.8*width), func(c draw.Canvas) {
			p := Chart{X: x, Y: y}.axes(xs, ys, width)
			p.Add(plotted)
			drawPlots(c, [][]*plot.Plot{{p}})
		}}
	}}
}

type scatterSeries struct {
	look    look
	samples []Sample
}

type scatterPlot []scatterSeries

func (all scatterPlot) Plot(c draw.Canvas, p *plot.Plot) {
	unit := c.Size().X / vg.Length(p.X.Max-p.X.Min)
	shift := func(i int) vg.Length { return dodge(i, len(all), min(unit/vg.Length(len(all)), 5)) }
	for i, s := range all {
		s.drawDots(c, p, shift(i))
	}
	for i, s := range all {
		var means []Point
		for _, sample := range s.samples {
			means = append(means, sample.Point)
		}
		t := s.look.trace(c, p, means, shift(i))
		t.drawBars(c)
		c.StrokeLines(draw.LineStyle{Color: t.color, Width: 0.6}, t.values)
		radius := min(max(unit/3.3, 1), markerRadius)
		t.drawMarkers(c, radius, 3*radius, i)
	}
}

// drawDots merges the dots that fall on one spot into a darker one, and draws
// all of one shade as one path. That keeps the files small.
func (s scatterSeries) drawDots(c draw.Canvas, p *plot.Plot, shift vg.Length) {
	dot := vg.Length(1) // its side
	if len(s.samples) < 40 {
		dot = 2
	}
	x, y := p.Transforms(&c)
	var shades [4]vg.Path // for 1, 2, 3 and more values
	for _, sample := range s.samples {
		counts := make([]int, int(c.Max.Y/dot)+2)
		for _, value := range sample.Values {
			counts[int(math.Round(float64(y(value)/dot)))]++
		}
		left := vg.Length(math.Round(10*float64(x(sample.X)+shift-dot/2)) / 10)
		for row, count := range counts {
			if count > 0 {
				path := &shades[min(count, len(shades))-1]
				path.Move(vg.Point{X: left, Y: vg.Length(row) * dot})
				path.Line(vg.Point{X: left + dot, Y: vg.Length(row) * dot})
			}
		}
	}
	for i, path := range shades {
		if len(path) > 0 {
			c.SetLineStyle(draw.LineStyle{Color: translucent(s.look.color, 0.3+0.07*float64(i)), Width: dot})
			c.Stroke(path)
		}
	}
}
