package replays

import (
	"fmt"
	"slices"

	"pragrank/figures"
	"pragrank/game"
	"pragrank/internal/report/section"
	"pragrank/stats"
)

// maxPanels is the most logs in a figure. The tables have the rest.
const maxPanels = 6

func (st study) figures() []section.Figure {
	var ofPeople, ofSimulated []section.Figure
	for _, d := range st.domains {
		add := func(to *[]section.Figure, name, title, note string, logs []*log) {
			if len(logs) > 0 {
				*to = append(*to, st.successFigure(name, title, note, logs))
			}
		}
		name, title := "success-"+d.Domain, "Success by turn on "+d.Domain
		add(&ofSimulated, name+"-simulated", title, "Simulated speakers, not people.", selected(d.logs, standard, game.Simulated))
		if number, ok := figureNumbers[d.Domain]; ok && len(selected(d.logs, standard, game.Own)) == 0 {
			name, title = fmt.Sprintf("figure%d-%s", number, d.Domain), fmt.Sprintf("Figure %d: success by turn on %s", number, d.Domain)
		}
		add(&ofPeople, name, title, "Standard protocol.", selected(d.logs, standard, game.Human, game.Own))
		add(&ofPeople, name+"-paper", title, "Paper protocol.", selected(d.logs, paper, game.Human))
	}
	if len(st.domains) > 0 {
		ofPeople = append(ofPeople, st.timeFigure())
	}
	return append(ofPeople, ofSimulated...)
}

func (st study) successFigure(name, title, note string, logs []*log) section.Figure {
	note += " Bands are " + st.Percent() + " bootstrap intervals over interactions."
	if slices.ContainsFunc(logs, (*log).flattersAveraged) {
		note += " " + averagedNote
	}
	if len(logs) > maxPanels {
		note += fmt.Sprintf(" The first %d of %d conditions.", maxPanels, len(logs))
		logs = logs[:maxPanels]
	}
	return section.Figure{
		Name: name, Domain: logs[0].domain, Caption: figures.Caption{Title: title, Note: note},
		Draw: func(caption figures.Caption) figures.Figure {
			panels := make([]figures.Panel, len(logs))
			for i, l := range logs {
				panels[i].Title = fmt.Sprintf("%s (n = %d)", l.Name, len(l.Interactions))
				for _, s := range l.scores {
					panels[i].Curves = append(panels[i].Curves, st.successCurve(l, s))
				}
			}
			return figures.Success(caption, panels)
		},
	}
}

func (st study) successCurve(l *log, s *score) figures.Curve {
	turns, rises := drawnTurns(l.Turns), slices.Clone(s.rises)
	for i, rise := range rises {
		rises[i].Step, _ = slices.BinarySearch(turns, rise.Step+1)
	}
	curve := figures.Curve{Name: s.listener}
	for i, e := range st.Bootstrap(l.id()).Curve(rises, len(l.Interactions), len(turns)) {
		curve.Points = append(curve.Points, point(turns[i], e))
	}
	for _, p := range printedValues {
		if l.Protocol == paper && p.domain == l.domain && p.log == l.Name && p.listener == s.listener {
			curve.Printed = &p.value
		}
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

func (st study) timeFigure() section.Figure {
	note := "One core. Medians over rounds, with " + st.Percent() + " intervals."
	if slices.ContainsFunc(st.domains, func(d domain) bool { return d.Simulated }) {
		note += " Timed on simulated speakers where a panel says so."
	}
	return section.Figure{
		Name: "figure8-time", Caption: figures.Caption{Title: "Figure 8: wall-clock time of each turn", Note: note},
		Draw: func(caption figures.Caption) figures.Figure {
			var panels []figures.Panel
			for _, d := range st.domains {
				panels = append(panels, st.timePanel(d))
			}
			return figures.TurnTime(caption, panels)
		},
	}
}

func (st study) timePanel(d domain) figures.Panel {
	panel := figures.Panel{Title: d.Domain}
	if d.Simulated {
		panel.Title += " (simulated)"
	}
	for _, info := range d.Data.Listeners {
		curve := figures.Curve{Name: info.Name}
		for _, turn := range drawnTurns(len(info.Timing.ByTurn)) {
			curve.Points = append(curve.Points, point(turn, stats.Median(info.Timing.ByTurn[turn-1], st.Level)))
		}
		panel.Curves = append(panel.Curves, curve)
	}
	return panel
}
