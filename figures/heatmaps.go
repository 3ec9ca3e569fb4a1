package figures

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pragrank/experiments/explain"
)

const (
	heatCellWidth  = 17
	heatCellHeight = 13
	heatGap        = 9
	heatLine       = 14 // of a heading
	heatNameWidth  = 70
	heatTallest    = 4000 // bounds the memory of a PNG
)

// HeatMaps draws the matrices of each turn: the paper's Figures 2 and 3.
func HeatMaps(caption Caption, result explain.Result) Figure {
	var turns []heatTurn
	height := vg.Length(0)
	for _, turn := range result.Turns {
		t := layOutTurn(turn, result.Ranking)
		if len(turns) > 0 && height+t.height() > heatTallest {
			caption = caption.adding(fmt.Sprintf("The first %d of %d turns.", len(turns), len(result.Turns)))
			break
		}
		turns, height = append(turns, t), height+t.height()
	}
	return Figure{caption: caption, height: height, body: func(c draw.Canvas) {
		for _, t := range turns {
			t.draw(c)
			c.Max.Y -= t.height()
		}
	}}
}

// A heatTurn is a turn's matrices in strips, each as many as fit across.
type heatTurn struct {
	explain.Turn
	ranking             string
	left, above         vg.Length // the room for the names of examples, and of programs
	mapWidth, mapHeight vg.Length // with their headings and gaps
	strips              [][]explain.Matrix
}

func layOutTurn(turn explain.Turn, ranking string) heatTurn {
	t := heatTurn{Turn: turn, ranking: ranking, left: widestName(turn.Examples) + 4, above: widestName(turn.Programs) + 4}
	t.mapWidth = vg.Length(max(len(turn.Programs), 4)*heatCellWidth + heatGap)
	t.mapHeight = heatLine + t.above + vg.Length(len(turn.Examples)*heatCellHeight+heatGap)
	t.strips = slices.Collect(slices.Chunk(turn.Matrices, max(1, int((textWidth-t.left+heatGap)/t.mapWidth))))
	return t
}

func widestName(names []string) (widest vg.Length) {
	style := sans(tickSize)
	for _, name := range names {
		widest = max(widest, style.Width(fit(name, style, heatNameWidth)))
	}
	return widest
}

func (t heatTurn) height() vg.Length { return heatLine + vg.Length(len(t.strips))*t.mapHeight }

func (t heatTurn) draw(c draw.Canvas) {
	heading := sans(titleSize)
	c.FillText(heading, vg.Point{X: c.Min.X, Y: c.Max.Y - heatLine + 3}, fit(t.Heading(), heading, textWidth))
	name := aligned(sans(tickSize), draw.XRight)
	for i, strip := range t.strips {
		corner := vg.Point{X: c.Min.X + t.left, Y: c.Max.Y - 2*heatLine - t.above - vg.Length(i)*t.mapHeight}
		for row, example := range t.Examples {
			c.FillText(name, heatCell(corner, row, 0).Min.Add(vg.Point{X: -4, Y: heatCellHeight / 2.}), fit(example, name, heatNameWidth))
		}
		for _, m := range strip {
			t.drawMatrix(c, corner, m)
			corner.X += t.mapWidth
		}
	}
}

// drawMatrix puts the top left corner of the cells at corner.
func (t heatTurn) drawMatrix(c draw.Canvas, corner vg.Point, m explain.Matrix) {
	title, heading := string(m.Kind), sans(labelSize)
	if m.Kind == explain.Ranking {
		title = "place in " + t.ranking
	}
	c.FillText(heading, corner.Add(vg.Point{Y: t.above + 2}), fit(title, heading, t.mapWidth-heatGap))
	name := aligned(sans(tickSize), draw.XLeft)
	name.Rotation = math.Pi / 2
	for column, program := range t.Programs {
		c.FillText(name, vg.Point{X: centre(heatCell(corner, 0, column)).X, Y: corner.Y + 3}, fit(program, name, heatNameWidth))
	}
	for row := range t.Examples {
		for column := range t.Programs {
			drawHeatCell(c, heatCell(corner, row, column), m, row, column)
		}
	}
	if row := slices.Index(t.Examples, t.Given); row >= 0 {
		c.SetLineStyle(draw.LineStyle{Color: noteInk, Width: 1.2})
		c.Stroke(vg.Rectangle{Min: heatCell(corner, row, 0).Min, Max: heatCell(corner, row, len(t.Programs)-1).Max}.Path())
	}
}

func drawHeatCell(c draw.Canvas, cell vg.Rectangle, m explain.Matrix, row, column int) {
	value := m.Cells[row][column]
	label, heat := fmt.Sprintf("%.2f", value), value
	if m.Kind == explain.M || m.Kind == explain.Ranking {
		label = fmt.Sprint(value)
	}
	if m.Kind == explain.Ranking && value > 0 {
		if heat = 0.2; m.Top(row, column) {
			heat = 1
		}
	}
	c.SetColor(heatColor(heat))
	c.Fill(vg.Rectangle{Min: cell.Min.Add(vg.Point{X: 0.4, Y: 0.4}), Max: cell.Max.Sub(vg.Point{X: 0.4, Y: 0.4})}.Path())
	style := aligned(sans(6.5), draw.XCenter)
	if heat > 0.62 {
		style.Color = paper
	}
	if value > 0 {
		c.FillText(style, centre(cell), label)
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
