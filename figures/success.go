package figures

import "slices"

// maxBands is as many bands as can be told apart where they overlap.
const maxBands = 4

// Success draws the share of interactions that have succeeded, Y, by each turn, X. Each interval is a band,
// unless a panel has so many curves that they would merge.
func Success(caption Caption, panels []Panel) Figure {
	success := Axis{Label: "success", Format: FormatPercent, Covers: []float64{0, 1}}
	like := Chart{X: TurnAxis(), Y: success, Style: Bands}
	if slices.ContainsFunc(panels, func(p Panel) bool { return len(p.visible()) > maxBands }) {
		like.Style = Ends
		caption = caption.Adding("A panel's shaded strip repeats the last turn, with its intervals.")
	}
	return Panels(caption, panels, like)
}
