package present

import (
	"slices"

	"pragrank/experiments/distill"
	"pragrank/figures"
	"pragrank/section"
)

// swapPanels has a panel for each domain that was annealed, and a curve for each seed.
func swapPanels(results []distill.Result, o section.Options) (panels []figures.Panel) {
	for _, result := range results {
		panel := figures.Panel{Title: result.Domain}
		for _, a := range annealings(result) {
			curve := o.Curve(distill.Anneal.Name)
			curve.Points = swapPoints(a)
			panel.Curves = append(panel.Curves, curve)
		}
		if len(panel.Curves) > 0 {
			panels = append(panels, panel)
		}
	}
	return panels
}

func swapFigure(caption figures.Caption, panels []figures.Panel) figures.Figure {
	count := func(label string) figures.Axis {
		return figures.Axis{Label: label, Format: figures.FormatCount, Whole: true, Covers: []float64{0}}
	}
	like := figures.Chart{X: count("draws (a curve for each seed)"), Y: count("swaps in a window"), Style: figures.Threads}
	return figures.Panels(caption, panels, like)
}

// swapPoints averages neighbouring windows when there are more than can be seen.
func swapPoints(a distill.Annealing) (points []figures.Point) {
	const visible = 400
	windows := 0
	for group := range slices.Chunk(a.Swaps, len(a.Swaps)/visible+1) {
		total := 0
		for _, swaps := range group {
			total += swaps
		}
		windows += len(group)
		points = append(points, figures.Point{X: float64(windows * a.Window), Y: float64(total) / float64(len(group))})
	}
	return points
}
