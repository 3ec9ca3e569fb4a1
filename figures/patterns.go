package figures

import (
	"fmt"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"pragrank/domains/animals"
)

const (
	patternSize = 126
	patternRoom = 14 // for the title, and for the numbers of the columns
)

// Patterns draws up to three programs of an Animals domain side by side, or one below the other.
func Patterns(caption Caption, d *animals.Domain, programs ...int) Figure {
	legend := []legendEntry{
		{"chicken", look{color: ink, shape: Circle}, true},
		{"pig", look{color: ink, shape: Square}, true},
		{"pebble", pebbleLook(), true},
	}
	const tileHeight = patternSize + 2*patternRoom + margin
	return Figure{caption: caption, legend: legend, layOut: func(width vg.Length) body {
		columns := max(1, min(len(programs), int(width/(patternSize+2*patternRoom))))
		return body{vg.Length(rowsOf(len(programs), columns)) * tileHeight, func(c draw.Canvas) {
			title := aligned(sans(labelSize), draw.XCenter)
			for i, w := range programs {
				middle := c.Min.X + width*vg.Length(2*(i%columns)+1)/vg.Length(2*columns)
				top := c.Max.Y - vg.Length(i/columns)*tileHeight
				c.FillText(title, vg.Point{X: middle, Y: top - patternRoom/2}, d.ProgramName(w))
				drawPattern(c, vg.Point{X: middle - patternSize/2, Y: top - 2*patternRoom}, d.Grid(w))
			}
		}}
	}}
}

func pebbleLook() look { return look{color: rgb(0xbbbbbb), shape: Diamond} }

// drawPattern puts the grid's top left corner at corner.
func drawPattern(c draw.Canvas, corner vg.Point, grid [][]animals.Atom) {
	step := patternSize / vg.Length(len(grid))
	at := func(x, y int) vg.Point {
		return corner.Add(vg.Point{X: (vg.Length(x) + 0.5) * step, Y: -(vg.Length(y) + 0.5) * step})
	}
	number, half := aligned(sans(tickSize), draw.XCenter), vg.Point{X: step / 2, Y: step / 2}
	for y, row := range grid {
		c.FillText(number, at(y, -1).Sub(vg.Point{Y: step / 5}), fmt.Sprint(y))
		c.FillText(number, at(-1, y), fmt.Sprint(y))
		for x, atom := range row {
			c.SetLineStyle(gridLines)
			c.Stroke(vg.Rectangle{Min: at(x, y).Sub(half), Max: at(x, y).Add(half)}.Path())
			drawAtom(c, at(x, y), step, atom)
		}
	}
}

// drawAtom writes an animal's colour on it too, for those who cannot see it.
func drawAtom(c draw.Canvas, at vg.Point, step vg.Length, atom animals.Atom) {
	if atom.Animal() == animals.Pebble {
		pebbleLook().mark(c, at, step/8)
		return
	}
	colors := [...]uint32{animals.Red: 0xd53e00, animals.Green: 0x009e73, animals.Blue: 0x0072b2}
	shapes := [...]Shape{animals.Chicken: Circle, animals.Pig: Square}
	look{color: rgb(colors[atom.Colour()]), shape: shapes[atom.Animal()]}.mark(c, at, 0.42*step)
	letter := aligned(sans(0.42*step), draw.XCenter)
	letter.Color = paper
	c.FillText(letter, at, atom.String()[1:])
}
