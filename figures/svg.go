package figures

import (
	"fmt"
	"io"
	"strings"

	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgsvg"
)

// An svgCanvas keeps the layout on a machine that lacks the font, which an SVG
// file only names: it adds fonts to fall back on, and the width of each text.
type svgCanvas struct {
	*vgsvg.Canvas
	widths []vg.Length // of the texts, in order
}

func (c *svgCanvas) FillString(face font.Face, at vg.Point, s string) {
	if s = strings.TrimRight(s, " "); s != "" {
		c.widths = append(c.widths, face.Width(s))
		c.Canvas.FillString(face, at, s)
	}
}

func (c *svgCanvas) WriteTo(w io.Writer) (int64, error) {
	var plain strings.Builder
	if _, err := c.Canvas.WriteTo(&plain); err != nil {
		return 0, err
	}
	parts := strings.Split(plain.String(), "<text ") // a "<" within a text is escaped
	for i, width := range c.widths {
		rest := strings.Replace(parts[i+1], "Liberation Sans;font-variant:normal", "Liberation Sans,Arial,sans-serif", 1)
		parts[i+1] = fmt.Sprintf(`<text textLength="%.4g" lengthAdjust="spacingAndGlyphs" %s`, width.Points(), rest)
	}
	n, err := io.WriteString(w, strings.Join(parts, ""))
	return int64(n), err
}
