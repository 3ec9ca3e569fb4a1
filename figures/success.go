package figures

// Success draws the share of interactions that have succeeded, Y, by each turn,
// X, with a band for each interval.
func Success(caption Caption, panels []Panel) Figure {
	success := Axis{Label: "success", Format: FormatPercent, Covers: []float64{0, 1}}
	return Panels(caption, panels, Chart{X: TurnAxis(), Y: success, Style: Bands})
}
