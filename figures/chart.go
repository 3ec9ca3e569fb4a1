package figures

import (
	"cmp"
	"fmt"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// maxPanels is as many as a page has room for.
const maxPanels = 12

// A panel needs minPanelWidth to have its own y axis. A column has room for maxStacked panels.
const (
	minPanelWidth = 150
	maxStacked    = 3
	yAxisWidth    = 45 // with its labels, roughly
)

// A Chart is a panel, and how to show it.
type Chart struct {
	Panel
	X, Y  Axis
	Style Style
}

// A grid is a figure made of charts.
type grid struct {
	caption   Caption
	charts    []Chart // row after row
	columns   int
	rowHeight vg.Length
	fixed     bool // its rows and columns mean something, so that it is never stacked
}

// Panels shows every panel as like is shown, over one range of y, two or three across.
func Panels(caption Caption, panels []Panel, like Chart) Figure {
	if len(panels) > maxPanels {
		caption = caption.Adding(fmt.Sprintf("The first %d of %d panels.", maxPanels, len(panels)))
		panels = panels[:maxPanels]
	}
	g := grid{caption: caption, columns: 3, rowHeight: 165}
	if len(panels) <= 2 || len(panels) == 4 {
		g.columns, g.rowHeight = min(max(len(panels), 1), 2), 175
	}
	for _, like.Panel = range panels {
		g.charts = append(g.charts, like)
	}
	shareY(g.charts)
	return g.figure()
}

// Grid shows rows of equally many charts, each row over one range of y.
func Grid(caption Caption, rows [][]Chart) Figure {
	g := grid{caption: caption, columns: 1, rowHeight: 118, fixed: true}
	for _, row := range rows {
		g.columns = max(g.columns, len(row))
		g.charts = append(g.charts, row...)
		shareY(g.charts[len(g.charts)-len(row):])
	}
	return g.figure()
}

// shareY makes each chart's y axis cover the points of all.
func shareY(charts []Chart) {
	var all []float64
	for _, c := range charts {
		c, _ = c.shown()
		if _, y := c.extents(); y.filled {
			all = append(all, y.lo, y.hi)
		}
	}
	for i := range charts {
		charts[i].Y.Covers = slices.Concat(charts[i].Y.Covers, all)
	}
}

func (g grid) figure() Figure {
	chosen := map[string]Look{}
	var listed []Curve
	printed, leftOut := false, 0
	for i, chart := range g.charts {
		for _, curve := range chart.Curves {
			chosen[curve.Name] = curve.Look
		}
		shown, n := chart.shown()
		g.charts[i], leftOut = shown, leftOut+n
		for _, curve := range shown.Curves {
			if !slices.ContainsFunc(listed, func(c Curve) bool { return c.Name == curve.Name }) {
				listed = append(listed, curve)
			}
			printed = printed || curve.Printed != nil
		}
	}
	if leftOut > 0 {
		g.caption = g.caption.Adding(fmt.Sprintf("Points left out as undefined, or as zero on a log scale: %d.", leftOut))
	}
	looks := looksOf(chosen)
	var legend []legendEntry
	for _, curve := range listed {
		legend = append(legend, legendEntry{name: cmp.Or(curve.Label, curve.Name), look: looks[curve.Name]})
	}
	if printed {
		legend = append(legend, legendEntry{name: "as printed", look: printedLook(ink), markerOnly: true})
	}
	layOut := func(width vg.Length) body { return g.layOut(looks, width) }
	return Figure{caption: g.caption, legend: legend, hidden: len(chosen) > 0 && len(listed) == 0, layOut: layOut}
}

func (g grid) layOut(looks map[string]look, width vg.Length) body {
	if fitting := max(1, int(width/minPanelWidth)); !g.fixed && fitting < g.columns {
		g.columns, g.rowHeight = fitting, 135
		if len(g.charts) > maxStacked {
			g.columns = 2
		}
	}
	tile := width / vg.Length(g.columns)
	if tile < minPanelWidth {
		g.rowHeight = 102 // four rows and a caption still fit a page
	}
	height := vg.Length(rowsOf(len(g.charts), g.columns)) * min(g.rowHeight, max(0.7*width, 135))
	return body{height, func(c draw.Canvas) {
		plots := make([]*plot.Plot, len(g.charts))
		for i, chart := range g.charts {
			if tile >= minPanelWidth {
				plots[i] = chart.plot(looks, tile)
				continue
			}
			plots[i] = chart.plot(looks, tile-yAxisWidth/vg.Length(g.columns))
			if i%g.columns > 0 {
				unlabelY(plots[i])
			}
		}
		drawPlots(c, inRows(plots, g.columns))
	}}
}

// shown returns a copy of c without hidden curves and with only what its axes can show,
// and how many points the axes leave out.
func (c Chart) shown() (_ Chart, leftOut int) {
	c.Curves = c.visible()
	for i, curve := range c.Curves {
		points := slices.DeleteFunc(slices.Clone(curve.Points), func(p Point) bool { return !c.X.shows(p.X) || !c.Y.shows(p.Y) })
		for j, p := range points {
			if p.Lo == p.Hi || !c.Y.shows(p.Lo) {
				points[j].Lo = p.Y
			}
			if p.Lo == p.Hi || !c.Y.shows(p.Hi) {
				points[j].Hi = p.Y
			}
		}
		c.Curves[i].Points, leftOut = points, leftOut+len(curve.Points)-len(points)
	}
	return c, leftOut
}

func (c Chart) extents() (x, y extent) {
	for _, curve := range c.Curves {
		for _, p := range curve.Points {
			x.add(p.X)
			y.add(p.Y, p.Lo, p.Hi)
		}
	}
	return x, y
}

// axes returns the chart's frame for the given ranges, in a tile of the given width.
func (c Chart) axes(x, y extent, width vg.Length) *plot.Plot {
	p := newPlot(fit(c.Title, sans(labelSize), width-10))
	c.X.apply(&p.X, x, min(int(width/25), 12))
	c.Y.apply(&p.Y, y, 7)
	p.Add(horizontalGrid{})
	return p
}

func (c Chart) plot(looks map[string]look, width vg.Length) *plot.Plot {
	x, y := c.extents()
	p := c.axes(x, y, width)
	cs, across := curves{Chart: c, looks: looks}, width-yAxisWidth
	if slices.ContainsFunc(c.Curves, func(curve Curve) bool { return curve.Printed != nil }) {
		cs.printedRoom = 13
	}
	if c.Style == Ends {
		cs.endsRoom = min(7*vg.Length(len(c.Curves)), 0.36*across)
	}
	room := cs.printedRoom + 1.15*cs.endsRoom // across is only an estimate
	p.X.Max += float64(room/(across-room)) * (p.X.Max - p.X.Min)
	p.Add(cs)
	return p
}

// horizontalGrid rules a line at each labelled value of y.
type horizontalGrid struct{}

func (horizontalGrid) Plot(c draw.Canvas, p *plot.Plot) {
	_, y := p.Transforms(&c)
	for _, tick := range p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max) {
		if !tick.IsMinor() {
			c.StrokeLine2(gridLines, c.Min.X, y(tick.Value), c.Max.X, y(tick.Value))
		}
	}
}
