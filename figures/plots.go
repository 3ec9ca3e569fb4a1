package figures

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

// newPlot returns empty axes in the shared style.
func newPlot(title string) *plot.Plot {
	p := plot.New()
	p.BackgroundColor = nil
	p.Title.Text, p.Title.Padding = title, 4
	label, tick := sans(labelSize), sans(tickSize)
	p.Title.TextStyle.Font, p.Title.TextStyle.Handler = label.Font, label.Handler
	for _, axis := range []*plot.Axis{&p.X, &p.Y} {
		axis.Label.TextStyle.Font, axis.Label.TextStyle.Handler, axis.Label.Padding = label.Font, label.Handler, 2
		axis.Tick.Label.Font, axis.Tick.Label.Handler, axis.Tick.Length = tick.Font, tick.Handler, 3
		axis.LineStyle, axis.Tick.LineStyle, axis.Padding = thinLine, thinLine, 0
	}
	return p
}

// rowsOf returns how many rows n things fill.
func rowsOf(n, columns int) int { return (n + columns - 1) / columns }

// inRows breaks plots into rows, and fills the last with nil.
func inRows(plots []*plot.Plot, columns int) [][]*plot.Plot {
	gaps := make([]*plot.Plot, rowsOf(len(plots), columns)*columns-len(plots))
	return slices.Collect(slices.Chunk(append(plots, gaps...), columns))
}

// unlabelY leaves the words of the y axis to the plot on the left.
func unlabelY(p *plot.Plot) {
	ticks := p.Y.Tick.Marker.Ticks(p.Y.Min, p.Y.Max)
	for i := range ticks {
		blank(&ticks[i].Label) // a tick with no label at all would lose its rule
	}
	p.Y.Label.Text, p.Y.Tick.Marker = "", plot.ConstantTicks(ticks)
}

// drawPlots draws rows of plots with their axes in line. A nil plot leaves a gap.
func drawPlots(c draw.Canvas, plots [][]*plot.Plot) {
	if len(plots) == 0 {
		return
	}
	labels := map[*plot.Plot]plotLabels{}
	for _, row := range plots {
		for _, p := range row {
			if p != nil {
				labels[p] = plotLabels{blank(&p.Title.Text), blank(&p.X.Label.Text), blank(&p.Y.Label.Text)}
			}
		}
	}
	tiles := draw.Tiles{Rows: len(plots), Cols: len(plots[0]), PadX: 10, PadY: 8, PadBottom: 4}
	for i, row := range plot.Align(plots, tiles, c) {
		for j, tile := range row {
			if p := plots[i][j]; p != nil {
				p.Draw(tile)
				data := p.DataCanvas(tile)
				labels[p].draw(tile, data.Center())
			}
		}
	}
}

// plotLabels are drawn by us, centred on the data. gonum centres a title on the
// data and axis together, and shrinks a log axis to make room for its label.
type plotLabels struct{ title, x, y string }

// blank returns a label, and leaves a space in its place to keep its room.
func blank(label *string) string {
	text := *label
	if text != "" {
		*label = " "
	}
	return text
}

func (l plotLabels) draw(tile draw.Canvas, centre vg.Point) {
	style := sans(labelSize)
	style.XAlign = draw.XCenter
	l.x = fit(l.x, style, tile.Size().X) // it may hold a user's label
	within := func(s string) vg.Length { return min(centre.X, tile.Max.X-style.Width(s)/2) }
	tile.FillText(style, vg.Point{X: within(l.x), Y: tile.Min.Y}, l.x)
	style.YAlign = draw.YTop
	tile.FillText(style, vg.Point{X: within(l.title), Y: tile.Max.Y}, l.title)
	style.Rotation = math.Pi / 2
	tile.FillText(style, vg.Point{X: tile.Min.X, Y: centre.Y}, l.y)
}
