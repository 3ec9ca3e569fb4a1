package figures

import (
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	legendRowHeight = 13
	legendSample    = 22 // the width of the line and marker before a name
	legendGap       = 9
)

type legendEntry struct {
	name       string
	look       look
	markerOnly bool
}

func (e legendEntry) width() vg.Length { return legendSample + 3 + sans(labelSize).Width(e.name) }

func rowWidth(row []legendEntry) vg.Length {
	width := vg.Length(-legendGap)
	for _, e := range row {
		width += legendGap + e.width()
	}
	return width
}

// legendRows breaks the entries into rows that fit the figure.
func legendRows(entries []legendEntry, width vg.Length) (rows [][]legendEntry) {
	for _, e := range entries {
		e.name = fit(e.name, sans(labelSize), width-legendSample-3)
		if len(rows) == 0 || rowWidth(rows[len(rows)-1])+legendGap+e.width() > width {
			rows = append(rows, nil)
		}
		rows[len(rows)-1] = append(rows[len(rows)-1], e)
	}
	return rows
}

// drawLegend centres the rows at the bottom of c.
func drawLegend(c draw.Canvas, rows [][]legendEntry) {
	label := sans(labelSize)
	for i, row := range rows {
		x, y := c.Center().X-rowWidth(row)/2, c.Min.Y+vg.Length(len(rows)-1-i)*legendRowHeight+4.5
		for _, e := range row {
			if !e.markerOnly {
				c.StrokeLine2(e.look.line(), x, y, x+legendSample, y)
			}
			e.look.mark(c, vg.Point{X: x + legendSample/2, Y: y}, markerRadius)
			c.FillText(label, vg.Point{X: x + legendSample + 3, Y: y - 3.2}, e.name)
			x += e.width() + legendGap
		}
	}
}
