package figures

import (
	"cmp"
	"image/color"
	"maps"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// Lengths are in points.
const (
	margin       = 4
	markerRadius = 2.4
)

var (
	paper     = rgb(0xffffff)
	ink       = rgb(0x1a1a1a)
	gridInk   = rgb(0xe4e4e4)
	softInk   = rgb(0x484848)
	noteInk   = rgb(0xa33b00) // marks what to take note of
	thinLine  = draw.LineStyle{Color: ink, Width: 0.5}
	gridLines = draw.LineStyle{Color: gridInk, Width: 0.4}
)

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}

func translucent(c color.NRGBA, opacity float64) color.NRGBA {
	c.A = uint8(math.Round(255 * opacity))
	return c
}

// A Shape is a regular polygon or star, as a marker.
type Shape struct {
	corners int     // 0 for a circle
	turn    float64 // the direction of the first corner, in whole turns
	size    float64 // evens out the shapes' areas
	waist   float64 // for a star, the inner radius as a share of the outer
}

// The markers.
var (
	Circle       = Shape{size: 1}
	Square       = Shape{corners: 4, turn: 0.125, size: 1.25}
	Diamond      = Shape{corners: 4, size: 1.3}
	UpTriangle   = Shape{corners: 3, turn: 0.25, size: 1.4}
	DownTriangle = Shape{corners: 3, turn: 0.75, size: 1.4}
	leftTriangle = Shape{corners: 3, turn: 0.5, size: 1.4}
	Star         = Shape{corners: 10, turn: 0.25, size: 1.55, waist: 0.48}
	Cross        = Shape{corners: 8, turn: 0.125, size: 1.65, waist: 0.3}
	Plus         = Shape{corners: 8, size: 1.65, waist: 0.3}
	Hexagon      = Shape{corners: 6, size: 1.1}
)

// outline returns the corners, or for a circle enough points to pass for one.
func (s Shape) outline(centre vg.Point, radius vg.Length) []vg.Point {
	points := make([]vg.Point, cmp.Or(s.corners, 24))
	for i := range points {
		r := radius * vg.Length(s.size)
		if s.waist > 0 && i%2 == 1 {
			r *= vg.Length(s.waist)
		}
		points[i] = centre.Add(polar(r, s.turn+float64(i)/float64(len(points))))
	}
	return points
}

func (s Shape) path(centre vg.Point, radius vg.Length) (p vg.Path) {
	points := s.outline(centre, radius)
	p.Move(points[0])
	if s.corners == 0 {
		p.Arc(centre, radius*vg.Length(s.size), 0, 2*math.Pi)
	} else {
		for _, corner := range points[1:] {
			p.Line(corner)
		}
	}
	p.Close()
	return p
}

func polar(radius vg.Length, turns float64) vg.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return vg.Point{X: radius * vg.Length(cos), Y: radius * vg.Length(sin)}
}

// A Dash is the pattern of a line.
type Dash int

// The patterns.
const (
	Solid Dash = iota
	Dashed
	Dotted
	DashDotted
	LongDashed
)

// A fill is how much of a marker has its colour.
type fill int

const (
	full fill = iota
	hollow
	leftHalf
	lowerHalf
)

// A look is how one curve is drawn.
type look struct {
	color color.NRGBA
	shape Shape
	fill  fill
	dash  Dash
}

func (l look) line() draw.LineStyle {
	dashes := [...][]vg.Length{Dashed: {3.5, 1.5}, Dotted: {1, 1.3}, DashDotted: {4, 1.2, 1, 1.2}, LongDashed: {7, 2}}
	return draw.LineStyle{Color: l.color, Width: 1, Dashes: dashes[l.dash]}
}

func (l look) mark(c draw.Canvas, at vg.Point, radius vg.Length) {
	outline := l.shape.path(at, radius)
	if l.fill == full {
		c.SetColor(l.color)
		c.Fill(outline)
		return
	}
	c.SetColor(paper)
	c.Fill(outline)
	if l.fill != hollow {
		half := c
		if l.fill == leftHalf {
			half.Max.X = at.X
		} else {
			half.Max.Y = at.Y
		}
		c.FillPolygon(l.color, half.ClipPolygonXY(l.shape.outline(at, radius)))
	}
	c.SetLineStyle(draw.LineStyle{Color: l.color, Width: 0.7})
	c.Stroke(outline)
}

// A Look is what a curve keeps in every figure. Its marker is filled.
type Look struct {
	Color uint32 // as 0xRRGGBB
	Shape Shape  // differs from every other curve's, for print in grey
	Dash  Dash
}

// furtherLook returns the look of the i-th curve that has no Look. The first 15 differ in their markers alone,
// from each other and from any Look. The colours are Paul Tol's muted ones.
func furtherLook(i int) look {
	colors := [...]uint32{0x332288, 0x999933, 0x882255, 0x44aa99, 0xaa4499, 0x117733, 0xcc6677}
	shapes := [...]Shape{Circle, Square, UpTriangle, Diamond, DownTriangle}
	fills := [...]fill{hollow, leftHalf, lowerHalf}
	dashes := [...]Dash{Dashed, Dotted, DashDotted, LongDashed}
	return look{
		color: rgb(colors[i%len(colors)]), shape: shapes[i%len(shapes)],
		fill: fills[i/len(shapes)%len(fills)], dash: dashes[i%len(dashes)],
	}
}

// seriesLook returns the solid look of the i-th of some series that are no listeners.
func seriesLook(i int) look {
	l := furtherLook(i)
	l.fill, l.dash = full, Solid
	return l
}

// looksOf returns how to draw each named curve. Those without a Look take theirs
// in alphabetical order, so that figures of the same curves agree.
func looksOf(chosen map[string]Look) map[string]look {
	looks, further := map[string]look{}, 0
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if l := chosen[name]; l != (Look{}) {
			looks[name] = look{color: rgb(l.Color), shape: l.Shape, dash: l.Dash}
		} else {
			looks[name] = furtherLook(further)
			further++
		}
	}
	return looks
}
