// Package figures draws plain data in one style. It knows no experiment.
//
// A Curve is a named list of points, a Panel is the curves on one pair of axes,
// and a Chart adds the axes. Panels, Grid, Scatter, DotRows and HeatMaps lay
// such data out as a Figure, which Render turns into PNG, SVG or PDF.
//
// Colours are safe for colour-blind readers, and the legend has a strip of its
// own. RenderAt lays a figure out anew for another width, such as a column's, and
// keeps the size of its type. A figure renders to the same bytes every time.
package figures

import (
	"bytes"
	"fmt"
	"regexp"
	"slices"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// A Point is a value Y at X, with its interval. With Lo equal to Hi it has none.
type Point struct{ X, Y, Lo, Hi float64 }

// A Curve is one listener's points, by ascending X.
type Curve struct {
	Name    string
	Label   string // what the legend calls it, if not Name
	Hidden  bool   // it is not drawn, and the others look as they would beside it
	Look    Look   // if it is zero, one is chosen
	Points  []Point
	Printed *float64 // the last Y as the paper prints it, if it does
}

// A Panel is curves on one pair of axes.
type Panel struct {
	Title  string
	Curves []Curve
}

// visible returns a copy of the curves that are not hidden.
func (p Panel) visible() []Curve {
	return slices.DeleteFunc(slices.Clone(p.Curves), func(c Curve) bool { return c.Hidden })
}

// A Format is a kind of file, named by its extension.
type Format string

// The formats.
const (
	PNG Format = "png"
	SVG Format = "svg"
	PDF Format = "pdf"
)

// Formats returns every format.
func Formats() []Format { return []Format{PNG, SVG, PDF} }

// A Figure is ready to be rendered, by several goroutines at once if need be.
type Figure struct {
	caption Caption
	legend  []legendEntry
	hidden  bool // it has curves, and every one is Hidden
	layOut  func(width vg.Length) body
}

// A body is what lies between the caption and the legend, at one width.
type body struct {
	height vg.Length
	// draw makes its plots afresh on each call, since drawing one changes it.
	draw func(draw.Canvas)
}

// Caption returns the caption that the figure was given, with what drawing added, such as the points left out.
func (f Figure) Caption() Caption { return f.caption }

// Hidden reports whether the figure has curves, but shows none.
func (f Figure) Hidden() bool { return f.hidden }

// Drew reports whether a file is as Render leaves it, by how it starts: with our
// width, and without what other programs add when they save a picture.
func Drew(file []byte) bool {
	const png = "\x89PNG\r\n\x1a\n\x00\x00\x00\x0dIHDR\x00\x00\x05\x5c"
	if bytes.HasPrefix(file, []byte(png)) {
		return bytes.Index(file, []byte("IDAT")) == 37
	}
	return regexp.MustCompile(`^<\?xml.*\n.*Plotinum VG -->\n<svg width="494pt"|^%PDF(?s:.*)/MediaBox \[0 0 494\.00 (?s:.*)/ModDate \(D:1970`).Match(file)
}

// Render returns the figure as a file of PageWidth.
func (f Figure) Render(format Format) ([]byte, error) { return f.RenderAt(format, PageWidth) }

// RenderAt returns the figure as a file of the given width. Panels that do not fit side by side are stacked.
// Only a PNG has the caption's title and note.
func (f Figure) RenderAt(format Format, w Width) ([]byte, error) {
	if err := w.check(); err != nil {
		return nil, err
	}
	width := vg.Length(w)
	inner := width - 2*margin
	caption, body, legend := f.caption.lines(format, inner), f.layOut(inner), legendRows(f.legend, inner)
	above, below := captionHeight(caption), vg.Length(len(legend))*legendRowHeight
	height := above + body.height + below + 2*margin

	var file vg.CanvasWriterTo
	switch format {
	case PNG:
		file = vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(200))}
	case SVG:
		file = &svgCanvas{Canvas: vgsvg.New(width, height)}
	case PDF:
		file = newPDF(width, height)
	default:
		return nil, fmt.Errorf("unknown figure format %q", format)
	}
	c := draw.New(file)
	c.SetColor(paper)
	c.Fill(c.Path())
	c = draw.Crop(c, margin, -margin, margin, -margin)
	drawCaption(c, caption)
	body.draw(draw.Crop(c, 0, 0, below, -above))
	drawLegend(c, legend)

	var out bytes.Buffer
	if _, err := file.WriteTo(&out); err != nil {
		return nil, fmt.Errorf("drawing %s: %w", format, err)
	}
	return out.Bytes(), nil
}
