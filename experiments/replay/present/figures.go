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

// maxPanels is the most logs in a figure. The tables have the rest.
const maxPanels = 6

func (r replays) figures() []section.Figure {
	var ofPeople, ofSimulated []section.Figure
	add := func(to *[]section.Figure, name, title, note string, logs []*log) {
		if len(logs) > 0 {
			*to = append(*to, r.successFigure(name, title, note, logs))
		}
	}
	for _, g := range r.groups {
		name, title := "success-"+g.Domain, "Success by turn on "+g.Domain
		add(&ofSimulated, name+"-simulated", title, "Standard protocol.", selected(g.logs, standard, game.Simulated))
		number, numbered := figureNumbers[g.Domain]
		if numbered && g.source == game.Human {
			name, title = fmt.Sprintf("figure%d-%s", number, g.Domain), fmt.Sprintf("Figure %d: success by turn on %s", number, g.Domain)
		} else if !numbered && g.second {
			name += "-own" // the human logs' figure has the plain name
		}
		add(&ofPeople, name, title, "Standard protocol.", selected(g.logs, standard, game.Human, game.Own))
		add(&ofPeople, name+"-paper", title, "Paper protocol.", selected(g.logs, paper, game.Human))
		ofPeople = append(ofPeople, r.sweepFigures(g)...)
	}
	if len(r.timedGroups()) > 0 {
		ofPeople = append(ofPeople, r.timeFigure())
	}
	return append(ofPeople, ofSimulated...)
}

func (r replays) successFigure(name, title, note string, logs []*log) section.Figure {
	note += " Bands are " + r.Percent() + " bootstrap intervals over interactions."
	for _, caution := range r.humanCautions(logs) {
		note += " " + caution
	}
	if len(logs) > maxPanels {
		note += fmt.Sprintf(" The first %d of %d conditions.", maxPanels, len(logs))
		logs = logs[:maxPanels]
	}
	return section.Figure{
		Name: name, From: recipesOf(logs, nil), Caption: figures.Caption{Title: title, Note: note, Caveat: figureCaveat(logs)},
		Draw: func(caption figures.Caption) figures.Figure {
			panels := make([]figures.Panel, len(logs))
			for i, l := range logs {
				panels[i].Title = fmt.Sprintf("%s (n = %d)", l.Name, len(l.Interactions))
				for _, s := range l.scores {
					panels[i].Curves = append(panels[i].Curves, r.successCurve(l, s))
				}
			}
			return figures.Success(caption, panels)
		},
	}
}

// figureCaveat marks a figure of simulated logs.
func figureCaveat(logs []*log) string {
	if slices.ContainsFunc(logs, func(l *log) bool { return l.Source == game.Simulated }) {
		return "simulated speakers, not people"
	}
	return ""
}

func (r replays) successCurve(l *log, s *score) figures.Curve {
	turns, rises := drawnTurns(l.Turns), make([]stats.Rise, 0, len(l.Interactions))
	for _, run := range s.runs {
		for rise := range risesOf(run) {
			step, _ := slices.BinarySearch(turns, rise.Step+1)
			rises = append(rises, stats.Rise{Unit: rise.Unit, Step: step, By: 1 / float64(len(s.runs)) * rise.By})
		}
	}
	curve := r.Curve(s.listener)
	for i, e := range l.bootstrap(r.Options).Curve(rises, len(l.Interactions), len(turns)) {
		curve.Points = append(curve.Points, point(turns[i], e))
	}
	if l.Protocol == paper {
		curve.Printed = printedValue(l, s)
	}
	return curve
}

func point(turn int, e stats.Estimate) figures.Point {
	return figures.Point{X: float64(turn), Y: e.Value, Lo: e.Lo, Hi: e.Hi}
}

// drawnTurns returns every turn up to 40, and then steps of a twentieth up to
// the last, so that a very long interaction costs few points.
func drawnTurns(last int) []int {
	var turns []int
	for turn := 1; turn < last; turn += max(1, turn/20) {
		turns = append(turns, turn)
	}
	if last > 0 {
		turns = append(turns, last)
	}
	return turns
}

func (r replays) timeFigure() section.Figure {
	note := "One core. Medians over rounds, with " + r.Percent() + " intervals." + r.commandsNote()
	if slices.ContainsFunc(r.groups, func(g *group) bool { return g.source == game.Simulated }) {
		note += " Timed on simulated speakers where a panel says so."
	}
	var from []recipe.Recipe
	for _, g := range r.groups {
		from = append(from, g.timingRecipes()...)
	}
	return section.Figure{
		Name: "figure8-time", From: from, Caption: figures.Caption{Title: "Figure 8: wall-clock time of each turn", Note: note},
		Draw: func(caption figures.Caption) figures.Figure {
			var panels []figures.Panel
			for _, g := range r.timedGroups() {
				panels = append(panels, r.timePanel(g))
			}
			like := figures.Chart{X: figures.TurnAxis(), Y: figures.SecondsAxis("wall-clock time"), Style: figures.Bars}
			return figures.Panels(caption, panels, like)
		},
	}
}

func (r replays) timePanel(g *group) figures.Panel {
	panel := figures.Panel{Title: g.title()}
	if g.source == game.Simulated {
		panel.Title = g.Domain + " (simulated)"
	}
	for _, info := range g.timings {
		curve := r.Curve(info.Name)
		for _, turn := range drawnTurns(len(info.Timing.ByTurn)) {
			// Predictions may have had all of a turn's answers.
			if rounds := info.Timing.ByTurn[turn-1]; len(rounds) > 0 {
				curve.Points = append(curve.Points, point(turn, stats.Median(rounds, r.Level)))
			}
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}
