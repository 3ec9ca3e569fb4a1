package figures

import (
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
	markerRadius = 2.3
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
	Cross        = Shape{corners: 8, turn: 0.125, size: 1.6, waist: 0.38}
	Hexagon      = Shape{corners: 6, size: 1.1}
)

func (s Shape) path(centre vg.Point, radius vg.Length) (p vg.Path) {
	radius *= vg.Length(s.size)
	p.Move(centre.Add(polar(radius, s.turn)))
	if s.corners == 0 {
		p.Arc(centre, radius, 0, 2*math.Pi)
	}
	for i := 1; i < s.corners; i++ {
		r := radius
		if s.waist > 0 && i%2 == 1 {
			r *= vg.Length(s.waist)
		}
		p.Line(centre.Add(polar(r, s.turn+float64(i)/float64(s.corners))))
	}
	p.Close()
	return p
}

func polar(radius vg.Length, turns float64) vg.Point {
	sin, cos := math.Sincos(2 * math.Pi * turns)
	return vg.Point{X: radius * vg.Length(cos), Y: radius * vg.Length(sin)}
}

// A look is how one curve is drawn.
type look struct {
	color  color.NRGBA
	shape  Shape
	hollow bool // with a dashed line
}

func (l look) line() draw.LineStyle {
	style := draw.LineStyle{Color: l.color, Width: 1}
	if l.hollow {
		style.Dashes = []vg.Length{3.5, 1.5}
	}
	return style
}

func (l look) mark(c draw.Canvas, at vg.Point, radius vg.Length) {
	if !l.hollow {
		c.SetColor(l.color)
		c.Fill(l.shape.path(at, radius))
		return
	}
	outline := l.shape.path(at, 0.9*radius)
	c.SetColor(paper)
	c.Fill(outline)
	c.SetLineStyle(draw.LineStyle{Color: l.color, Width: 0.8})
	c.Stroke(outline)
}

// A Look is the colour and marker that a curve keeps in every figure.
type Look struct {
	Color uint32 // as 0xRRGGBB
	Shape Shape
}

// furtherLook returns one of 35 hollow looks, in Paul Tol's muted colours.
func furtherLook(i int) look {
	colors := [...]uint32{0x332288, 0x999933, 0x882255, 0x44aa99, 0xaa4499}
	shapes := [...]Shape{Circle, Square, UpTriangle, Diamond, DownTriangle, Hexagon, Star}
	return look{color: rgb(colors[i%len(colors)]), shape: shapes[i%len(shapes)], hollow: true}
}

// seriesLook returns the solid look of the i-th of some series that are no listeners.
func seriesLook(i int) look {
	l := furtherLook(i)
	l.hollow = false
	return l
}

// looksOf returns how to draw each named curve. Those without a Look take theirs
// in alphabetical order, so that figures of the same curves agree.
func looksOf(chosen map[string]Look) map[string]look {
	looks, further := map[string]look{}, 0
	for _, name := range slices.Sorted(maps.Keys(chosen)) {
		if l := chosen[name]; l != (Look{}) {
			looks[name] = look{color: rgb(l.Color), shape: l.Shape}
		} else {
			looks[name] = furtherLook(further)
			further++
		}
	}
	return looks
}
