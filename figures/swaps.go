package figures

import (
	"slices"

	"pragrank/experiments/distill"
)

// Swaps draws how many of each window's draws made the annealer swap two
// programs: a panel for each domain that was annealed, and a curve for each seed.
func Swaps(caption Caption, results []distill.Result) Figure {
	var panels []Panel
	for _, result := range results {
		panel := Panel{Title: result.Domain}
		for _, method := range result.Methods {
			for _, run := range method.Runs {
				if run.Annealing != nil {
					panel.Curves = append(panel.Curves, Curve{Name: method.Name, Points: swapPoints(*run.Annealing)})
				}
			}
		}
		if len(panel.Curves) > 0 {
			panels = append(panels, panel)
		}
	}
	return panelGrid(caption, panels, chart{
		x:     axis{label: "draws (a curve for each seed)", format: formatCount, whole: true, covers: []float64{0}},
		y:     axis{label: "swaps in a window", format: formatCount, whole: true, covers: []float64{0}},
		style: threads,
	})
}

// swapPoints averages neighbouring windows when there are more than can be seen.
func swapPoints(a distill.Annealing) (points []Point) {
	const visible = 400
	windows := 0
	for group := range slices.Chunk(a.Swaps, len(a.Swaps)/visible+1) {
		total := 0
		for _, swaps := range group {
			total += swaps
		}
		windows += len(group)
		points = append(points, Point{X: float64(windows * a.Window), Y: float64(total) / float64(len(group))})
	}
	return points
}
