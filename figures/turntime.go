package figures

// TurnTime draws the seconds, Y, that each turn, X, takes, on a log scale that
// the panels share: the paper's Figure 8.
func TurnTime(caption Caption, panels []Panel) Figure {
	return panelGrid(caption, panels, chart{x: turnAxis, y: secondsAxis("wall-clock time"), style: bars})
}
