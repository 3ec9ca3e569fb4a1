package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const (
	heatCellWidth  = 16
	heatCellHeight = 13
	heatGap        = 6
	heatLine       = 14 // of a heading
	heatNameWidth  = 70
	heatTallest    = 4000 // bounds the memory of a PNG
)

// A HeatCell is a cell's text, and its darkness from 0 to 1.
type HeatCell struct {
	Label string
	Heat  float64
}

// A HeatMap is a titled matrix, as Cells[row][column].
type HeatMap struct {
	Title string
	Cells [][]HeatCell
}

// A HeatGroup is matrices that have the same rows and columns.
type HeatGroup struct {
	Heading       string
	Rows, Columns []string
	Outlined      string // the row to outline, if any
	Maps          []HeatMap
}

// HeatMaps draws groups of matrices one below the other, as many as fit.
func HeatMaps(caption Caption, groups []HeatGroup) Figure {
	height := vg.Length(0)
	for i, group := range groups {
		if height += layOutGroup(group, vg.Length(PageWidth)-2*margin).height(); i > 0 && height > heatTallest {
			caption, groups = caption.Adding(fmt.Sprintf("The first %d of %d groups.", i, len(groups))), groups[:i]
			break
		}
	}
	return Figure{caption: caption, layOut: func(width vg.Length) body {
		blocks, height := make([]heatBlock, len(groups)), vg.Length(0)
		for i, group := range groups {
			blocks[i] = layOutGroup(group, width)
			height += blocks[i].height()
		}
		return body{height, func(c draw.Canvas) {
			for _, b := range blocks {
				b.draw(c)
				c.Max.Y -= b.height()
			}
		}}
	}}
}

// A heatBlock is a group's matrices in strips, each as many as fit across.
type heatBlock struct {
	HeatGroup
	rowNames, columnNames []string  // as drawn
	left, above           vg.Length // the room for the names of rows, and of columns
	mapWidth, mapHeight   vg.Length // with their headings and gaps
	strips                [][]HeatMap
}

func layOutGroup(group HeatGroup, width vg.Length) heatBlock {
	b := heatBlock{HeatGroup: group}
	b.rowNames, b.columnNames = shortNames(group.Rows, heatNameWidth), shortNames(group.Columns, heatNameWidth)
	b.left, b.above = widestName(b.rowNames)+4, widestName(b.columnNames)+4
	b.mapWidth = vg.Length(max(len(group.Columns), 4)*heatCellWidth + heatGap)
	b.mapHeight = heatLine + b.above + vg.Length(len(group.Rows)*heatCellHeight+heatGap)
	b.strips = slices.Collect(slices.Chunk(group.Maps, max(1, int((width-b.left+heatGap)/b.mapWidth))))
	return b
}

// shortNames cuts names to fit. If that makes two alike, it numbers them all from 1.
func shortNames(names []string, width vg.Length) []string {
	style, short := sans(tickSize), make([]string, len(names))
	for i, name := range names {
		short[i] = fit(name, style, width)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(short)))) < len(short) {
		for i, name := range names {
			number := fmt.Sprintf("%d: ", i+1)
			short[i] = number + fit(name, style, width-style.Width(number))
		}
	}
	return short
}

func widestName(names []string) (widest vg.Length) {
	style := sans(tickSize)
	for _, name := range names {
		widest = max(widest, style.Width(name))
	}
	return widest
}

func (b heatBlock) height() vg.Length { return heatLine + vg.Length(len(b.strips))*b.mapHeight }

func (b heatBlock) draw(c draw.Canvas) {
	heading := sans(titleSize)
	c.FillText(heading, vg.Point{X: c.Min.X, Y: c.Max.Y - heatLine + 3}, fit(b.Heading, heading, c.Size().X))
	name := aligned(sans(tickSize), draw.XRight)
	for i, strip := range b.strips {
		corner := vg.Point{X: c.Min.X + b.left, Y: c.Max.Y - 2*heatLine - b.above - vg.Length(i)*b.mapHeight}
		for row, label := range b.rowNames {
			c.FillText(name, heatCell(corner, row, 0).Min.Add(vg.Point{X: -4, Y: heatCellHeight / 2.}), label)
		}
		for _, m := range strip {
			b.drawMatrix(c, corner, m)
			corner.X += b.mapWidth
		}
	}
}

// drawMatrix puts the top left corner of the cells at corner.
func (b heatBlock) drawMatrix(c draw.Canvas, corner vg.Point, m HeatMap) {
	heading := sans(labelSize)
	c.FillText(heading, corner.Add(vg.Point{Y: b.above + 2}), fit(m.Title, heading, b.mapWidth-heatGap))
	name := aligned(sans(tickSize), draw.XLeft)
	name.Rotation = math.Pi / 2
	for column, label := range b.columnNames {
		c.FillText(name, vg.Point{X: centre(heatCell(corner, 0, column)).X, Y: corner.Y + 3}, label)
	}
	for row := range b.Rows {
		for column := range b.Columns {
			drawHeatCell(c, heatCell(corner, row, column), m.Cells[row][column])
		}
	}
	if row := slices.Index(b.Rows, b.Outlined); row >= 0 {
		c.SetLineStyle(draw.LineStyle{Color: noteInk, Width: 1.2})
		c.Stroke(vg.Rectangle{Min: heatCell(corner, row, 0).Min, Max: heatCell(corner, row, len(b.Columns)-1).Max}.Path())
	}
}

func drawHeatCell(c draw.Canvas, cell vg.Rectangle, content HeatCell) {
	c.SetColor(heatColor(content.Heat))
	c.Fill(vg.Rectangle{Min: cell.Min.Add(vg.Point{X: 0.4, Y: 0.4}), Max: cell.Max.Sub(vg.Point{X: 0.4, Y: 0.4})}.Path())
	style := aligned(sans(cellSize), draw.XCenter)
	if content.Heat > 0.62 {
		style.Color = paper
	}
	if content.Label != "" {
		c.FillText(style, centre(cell), content.Label)
	}
}

// heatColor runs from nearly white at 0 to dark blue at 1.
func heatColor(heat float64) color.NRGBA {
	mix := func(cold, hot float64) uint8 { return uint8(math.Round(cold + heat*(hot-cold))) }
	return color.NRGBA{R: mix(0xf1, 0x08), G: mix(0xf4, 0x51), B: mix(0xf7, 0x9c), A: 0xff}
}

func heatCell(corner vg.Point, row, column int) vg.Rectangle {
	low := corner.Add(vg.Point{X: vg.Length(column * heatCellWidth), Y: -vg.Length((row + 1) * heatCellHeight)})
	return vg.Rectangle{Min: low, Max: low.Add(vg.Point{X: heatCellWidth, Y: heatCellHeight})}
}

func centre(r vg.Rectangle) vg.Point { return r.Min.Add(r.Max).Scale(0.5) }

// aligned returns a style that is placed by the middle of its height.
func aligned(style text.Style, x text.XAlignment) text.Style {
	style.XAlign, style.YAlign = x, -0.45
	return style
}
