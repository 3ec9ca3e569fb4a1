package figures

import (
	"regexp"
	"strings"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// A Caption is the text that goes with a figure. Any part may be empty.
type Caption struct {
	Title string // may start with the paper's number for it, as in "Figure 6: "
	Note  string // how to read the figure, in sentences
	// Caveat is the few words that no copy may lose, such as "simulated speakers".
	// It is the only part that is drawn in every format.
	Caveat string
}

// Adding returns the caption with a further sentence in its note.
func (c Caption) Adding(more string) Caption {
	c.Note = strings.TrimSpace(closed(c.Note) + " " + more)
	return c
}

var figureNumber = regexp.MustCompile(`^Figures? \d[^:]*: `)

// Text returns the whole caption as a paragraph, for a document that numbers its own figures.
func (c Caption) Text() string {
	parts := []string{sentence(figureNumber.ReplaceAllString(c.Title, "")), sentence(c.Caveat), closed(c.Note)}
	return strings.Join(strings.Fields(strings.Join(parts, " ")), " ")
}

// sentence gives a phrase of ours its capital and its full stop.
func sentence(s string) string {
	if s != "" && 'a' <= s[0] && s[0] <= 'z' {
		s = strings.ToUpper(s[:1]) + s[1:]
	}
	return closed(s)
}

func closed(s string) string {
	if s == "" || strings.HasSuffix(s, ".") || strings.HasSuffix(s, "?") {
		return s
	}
	return s + "."
}

// A captionLine is one line of a Caption.
type captionLine struct {
	text  string
	style text.Style
}

const captionLineHeight = 12

// lines returns what a format draws of the caption. SVG and PDF go into documents, which set the rest themselves.
func (c Caption) lines(format Format, width vg.Length) (lines []captionLine) {
	title, note, caveat := sans(titleSize), sans(labelSize), sans(labelSize)
	title.Font.Weight, note.Color, caveat.Color = xfont.WeightBold, softInk, noteInk
	if format == PNG {
		lines = append(wrap(c.Title, title, width), wrap(c.Note, note, width)...)
	}
	return append(lines, wrap(sentence(c.Caveat), caveat, width)...)
}

func wrap(s string, style text.Style, width vg.Length) (lines []captionLine) {
	for word := range strings.FieldsSeq(s) {
		word = fit(word, style, width)
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last].text+" "+word) <= width {
			lines[last].text += " " + word
		} else {
			lines = append(lines, captionLine{word, style})
		}
	}
	return lines
}

func captionHeight(lines []captionLine) vg.Length {
	return vg.Length(len(lines)*captionLineHeight + 4*min(len(lines), 1))
}

func drawCaption(c draw.Canvas, lines []captionLine) {
	for i, line := range lines {
		c.FillText(line.style, vg.Point{X: c.Min.X, Y: c.Max.Y - vg.Length(i+1)*captionLineHeight + 2}, line.text)
	}
}
