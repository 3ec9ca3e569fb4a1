package present

import (
	"fmt"
	"slices"

	"pragrank/figures"
	"pragrank/game"
	"pragrank/internal/recipe"
	"pragrank/section"
	"pragrank/stats"
)

// minTimed is the fewest interactions that a drawn turn rests on. The time of a later
// turn is that of a few particular examples, and would dominate the figure.
const minTimed = 20

func (r replays) timeFigure(name string, caption figures.Caption, groups []*group) section.Figure {
	caption = caption.Adding("One core. The median round, with a bar from the quickest to the slowest.")
	caption = caption.Adding(fmt.Sprintf(
		"A panel ends at the last turn that %d interactions reach, or half of those in a small log.", minTimed))
	var from []recipe.Recipe
	for _, g := range groups {
		from = append(from, g.timingRecipes()...)
		if g.source == game.Simulated {
			caption.Caveat = "timed on simulated speakers where a panel says so"
		}
	}
	return section.Figure{Name: name, From: from, Caption: caption, Draw: func(caption figures.Caption) figures.Figure {
		var panels []figures.Panel
		for _, g := range groups {
			panels = append(panels, r.timePanel(g))
		}
		like := figures.Chart{X: figures.TurnAxis(), Y: figures.SecondsAxis("wall-clock time"), Style: figures.Bars}
		return figures.Panels(caption, panels, like)
	}}
}

func (r replays) timePanel(g *group) figures.Panel {
	panel := figures.Panel{Title: g.title()}
	if g.source == game.Simulated {
		panel.Title = g.Domain + " (simulated)"
	}
	last := g.lastCommonTurn()
	for _, info := range g.timings {
		curve := r.Curve(info.Name)
		for _, turn := range drawnTurns(min(last, len(info.Timing.ByTurn))) {
			if rounds := info.Timing.ByTurn[turn-1]; len(rounds) > 0 { // predictions may have had all of a turn's answers
				curve.Points = append(curve.Points, point(turn, stats.MedianAndRange(rounds)))
			}
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}

// lastCommonTurn returns the last turn that minTimed of the timed interactions reach, or half of them if that is fewer.
func (g *group) lastCommonTurn() int {
	logs := selected(g.logs, standard, g.source)
	if len(logs) == 0 {
		logs = selected(g.logs, paper, g.source)
	}
	var lengths []int
	for _, l := range logs {
		for _, in := range l.Interactions {
			lengths = append(lengths, in.Turns)
		}
	}
	if len(lengths) == 0 {
		return 0
	}
	slices.Sort(lengths)
	return lengths[len(lengths)-min(minTimed, (len(lengths)+1)/2)]
}
