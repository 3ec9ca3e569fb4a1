package figures

import (
	"math"
	"strconv"
	"strings"
	"unicode"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// Sizes of type, in points. Publishers ask for 7 or more.
const (
	titleSize = 9.5
	labelSize = 8.5
	tickSize  = 7.5
	cellSize  = 7
)

// sans returns the style of all text. Its handler knows no markup.
func sans(size vg.Length) text.Style {
	face := font.Font{Typeface: "Liberation", Variant: "Sans", Size: size}
	return text.Style{Color: ink, Font: face, Handler: escapingHandler{plot.DefaultTextHandler}}
}

// An escapingHandler sets each character that the font lacks as Python escapes it, such as \u732b.
type escapingHandler struct{ text.Handler }

func (h escapingHandler) Box(s string, f font.Font) (width, height, depth vg.Length) {
	return h.Handler.Box(h.escape(s, f), f)
}

func (h escapingHandler) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	h.Handler.Draw(c, h.escape(s, style.Font), style, at)
}

func (h escapingHandler) escape(s string, f font.Font) string {
	has := func(r rune) bool {
		glyph, err := h.Cache().Lookup(f, f.Size).Face.GlyphIndex(nil, r)
		return err == nil && glyph != 0 && r <= math.MaxUint16 // fpdf stops at 16 bits
	}
	var b strings.Builder
	for _, r := range s {
		if r <= unicode.MaxASCII || has(r) {
			b.WriteRune(r)
		} else {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		}
	}
	return b.String()
}

// fit returns s as one printable line, cut short if it is wider than width.
func fit(s string, style text.Style, width vg.Length) string {
	runes := []rune(strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, s))
	if style.Width(string(runes)) <= width {
		return string(runes)
	}
	// Names often differ only at their ends, so the middle goes.
	cut := "…"
	for n := 1; 2*n < len(runes) && n < int(width); n++ {
		longer := string(runes[:n]) + "…" + string(runes[len(runes)-n:])
		if style.Width(longer) > width {
			break
		}
		cut = longer
	}
	return cut
}
