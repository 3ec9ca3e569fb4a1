package figures

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Style is a way to show curves.
type Style int

// The styles.
const (
	Bands   Style = iota // marked points, with their intervals as a band
	Ends                 // marked points, and at the right the interval of each curve's last
	Bars                 // marked points, each with a bar
	Threads              // thin lines, marked where they end
)

func printedLook(c color.NRGBA) look { return look{color: c, shape: leftTriangle, fill: hollow} }

// curves plots a chart's curves.
type curves struct {
	Chart
	looks                 map[string]look
	endsRoom, printedRoom vg.Length // kept free at the right, for the style Ends and for the printed values
}

// A trace is a curve on the canvas.
type trace struct {
	look
	values, lows, highs []vg.Point
}

// trace places a curve, moved sideways by shift.
func (l look) trace(c draw.Canvas, p *plot.Plot, points []Point, shift vg.Length) trace {
	x, y := p.Transforms(&c)
	t := trace{look: l}
	for _, point := range points {
		at := func(v float64) vg.Point { return vg.Point{X: x(point.X) + shift, Y: y(v)} }
		t.values = append(t.values, at(point.Y))
		t.lows, t.highs = append(t.lows, at(point.Lo)), append(t.highs, at(point.Hi))
	}
	return t
}

// dodge returns how far to move curve i of n sideways, since curves often coincide.
func dodge(i, n int, step vg.Length) vg.Length { return vg.Length(2*i+1-n) / 2 * step }

// Plot draws all intervals, then all lines, then all markers, so that none is veiled.
func (cs curves) Plot(c draw.Canvas, p *plot.Plot) {
	if cs.Style == Threads {
		for _, curve := range cs.Curves {
			cs.looks[curve.Name].trace(c, p, curve.Points, 0).drawThread(c)
		}
		return
	}
	if cs.Style == Ends { // shaded, so that the ends are not read as later turns
		c.SetColor(translucent(gridInk, 0.45))
		c.Fill(draw.Crop(c, c.Size().X-cs.printedRoom-cs.endsRoom, -cs.printedRoom, 0, 0).Path())
	}
	traces := make([]trace, len(cs.Curves))
	step := min(0.9, c.Size().X/40/vg.Length(len(traces)))
	for i, curve := range cs.Curves {
		traces[i] = cs.looks[curve.Name].trace(c, p, curve.Points, dodge(i, len(traces), step))
		switch {
		case cs.Style == Ends:
			right := c.Max.X - cs.printedRoom - cs.endsRoom*(vg.Length(len(traces)-i)-0.5)/vg.Length(len(traces))
			traces[i].drawEnd(c, right)
		case cs.Style == Bars || len(curve.Points) == 1:
			traces[i].drawBars(c)
		default:
			traces[i].drawBand(c, min(0.16, 0.65/float64(len(traces))))
		}
	}
	radius := min(markerRadius, c.Size().X/45)
	room := 2.5 * radius
	if cs.Style != Bars || len(traces) > maxBands {
		room *= vg.Length(len(traces)) * 0.8 // so that curves that coincide take turns
	}
	for _, t := range traces {
		c.StrokeLines(t.line(), t.values)
	}
	for i, t := range traces {
		t.drawMarkers(c, radius, room, i)
		if printed := cs.Curves[i].Printed; printed != nil {
			y := c.Y(p.Y.Norm(*printed))
			printedLook(t.color).mark(c, vg.Point{X: c.Max.X - cs.printedRoom + 4, Y: y}, markerRadius)
			t.mark(c, vg.Point{X: c.Max.X - 3, Y: y}, 0.75*markerRadius) // says whose it is, in grey too
		}
	}
}

func (t trace) drawThread(c draw.Canvas) {
	if len(t.values) > 0 {
		c.StrokeLines(draw.LineStyle{Color: translucent(t.color, 0.8), Width: 0.7}, t.values)
		t.mark(c, t.values[len(t.values)-1], markerRadius)
	}
}

func (t trace) drawBand(c draw.Canvas, opacity float64) {
	outline := slices.Clone(t.lows)
	slices.Reverse(outline)
	c.FillPolygon(translucent(t.color, opacity), append(outline, t.highs...))
}

// drawEnd repeats the last point at x, with its interval.
func (t trace) drawEnd(c draw.Canvas, x vg.Length) {
	if last := len(t.values) - 1; last >= 0 {
		c.StrokeLine2(draw.LineStyle{Color: t.color, Width: 0.6}, x, t.lows[last].Y, x, t.highs[last].Y)
		t.mark(c, vg.Point{X: x, Y: t.values[last].Y}, markerRadius)
	}
}

func (t trace) drawBars(c draw.Canvas) {
	var path vg.Path
	for i, low := range t.lows {
		path.Move(low)
		path.Line(t.highs[i])
	}
	if len(path) > 0 {
		c.SetLineStyle(draw.LineStyle{Color: t.color, Width: 0.6})
		c.Stroke(path)
	}
}

// drawMarkers marks points that are on average at least room apart, counting
// back from the last. Curves with different phases mark different points.
func (t trace) drawMarkers(c draw.Canvas, radius, room vg.Length, phase int) {
	last, stride := len(t.values)-1, 1
	if last > 0 {
		spacing := (t.values[last].X - t.values[0].X) / vg.Length(last)
		stride = min(int(math.Ceil(float64(room/max(spacing, 1e-3)))), last)
	}
	for i := last - phase%stride; i >= 0; i -= stride {
		t.mark(c, t.values[i], radius)
	}
}
