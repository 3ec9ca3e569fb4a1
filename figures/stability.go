package figures

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pragrank/experiments/stability"
)

// Stability draws frac-stable against size: a dot for each lexicon and, for
// each p, the means with their intervals. It is the paper's Figure 9.
func Stability(caption Caption, result stability.Result) Figure {
	var (
		series    stabilityPlot
		legend    []legendEntry
		x, y      extent
		undefined int
	)
	for i, cell := range result.Cells {
		if i == 0 || cell.P != result.Cells[i-1].P {
			series = append(series, stabilitySeries{look: chanceLook(len(series))})
			legend = append(legend, legendEntry{name: fmt.Sprint("p = ", cell.P), look: series[len(series)-1].look})
		}
		undefined += cell.Undefined
		x.add(float64(cell.Size))
		if last := &series[len(series)-1]; len(cell.Values) > 0 {
			last.cells = append(last.cells, cell)
			y.add(cell.Lo, slices.Min(cell.Values))
		}
	}
	if undefined > 0 {
		caption = caption.adding(fmt.Sprintf("Lexicons left out because they order no pair of programs: %d.", undefined))
	}
	frame := chart{
		x: axis{label: "lexicon size", format: formatCount, whole: true},
		y: axis{label: "share of stable orders formed at L1", format: formatDecimal, covers: []float64{0.8, 1}},
	}
	return Figure{caption, legend, 235, func(c draw.Canvas) {
		p := frame.axes(x, y, textWidth)
		p.Add(series)
		drawPlots(c, [][]*plot.Plot{{p}})
	}}
}

// chanceLook returns the look of the i-th p, which is no listener's.
func chanceLook(i int) look {
	l := furtherLook(i)
	l.hollow = false
	return l
}

type stabilitySeries struct {
	look  look
	cells []stability.Cell
}

type stabilityPlot []stabilitySeries

func (all stabilityPlot) Plot(c draw.Canvas, p *plot.Plot) {
	sizeWidth := c.Size().X / vg.Length(p.X.Max-p.X.Min)
	shift := func(i int) vg.Length { return dodge(i, len(all), min(sizeWidth/vg.Length(len(all)), 5)) }
	for i, s := range all {
		s.drawDots(c, p, shift(i))
	}
	for i, s := range all {
		var means []Point
		for _, cell := range s.cells {
			means = append(means, Point{float64(cell.Size), cell.Mean, cell.Lo, cell.Hi})
		}
		t := s.look.trace(c, p, means, shift(i))
		t.drawBars(c)
		c.StrokeLines(draw.LineStyle{Color: t.color, Width: 0.6}, t.values)
		radius := min(max(sizeWidth/3.3, 1), markerRadius)
		t.drawMarkers(c, radius, 3*radius, i)
	}
}

// drawDots merges the dots that fall on one spot into a darker one, and draws
// all of one shade as one path. That keeps the files small.
func (s stabilitySeries) drawDots(c draw.Canvas, p *plot.Plot, shift vg.Length) {
	dot := vg.Length(1) // its side
	if len(s.cells) < 40 {
		dot = 2
	}
	x, y := p.Transforms(&c)
	var shades [4]vg.Path // for 1, 2, 3 and more lexicons
	for _, cell := range s.cells {
		counts := make([]int, int(c.Max.Y/dot)+2)
		for _, value := range cell.Values {
			counts[int(math.Round(float64(y(value)/dot)))]++
		}
		left := vg.Length(math.Round(10*float64(x(float64(cell.Size))+shift-dot/2)) / 10)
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
