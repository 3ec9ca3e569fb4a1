package figures

// Success draws the share of interactions that have succeeded, Y, by each turn,
// X, with a band for each interval: the paper's Figures 5, 6 and 7.
func Success(caption Caption, panels []Panel) Figure {
	return panelGrid(caption, panels, chart{x: turnAxis, y: successAxis, style: bands})
}
