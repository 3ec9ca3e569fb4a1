package present

import (
	"fmt"
	"slices"

	"pragrank/figures"
	"pragrank/game"
	"pragrank/section"
	"pragrank/stats"
)

// maxPanels is the most logs in a figure. The tables have the rest.
const maxPanels = 6

// figures returns the paper's own first, then those of every listener on people's logs, then on simulated ones.
func (r replays) figures() []section.Figure {
	var ofPeople, ofSimulated []section.Figure
	add := func(to *[]section.Figure, name, title string, logs []*log) {
		if len(logs) > 0 {
			*to = append(*to, r.successFigure(name, figures.Caption{Title: title}, logs))
		}
	}
	for _, g := range r.groups {
		name, title, own := "success-"+g.Domain, "Success by turn on "+g.Domain, ""
		standardTitle := title + ", standard protocol"
		add(&ofSimulated, name+"-simulated", standardTitle, selected(g.logs, standard, game.Simulated))
		if g.second {
			own = "-own"
		}
		if number, numbered := figureNumbers[g.Domain]; !numbered {
			name += own // the human logs' figure has the plain name
		} else if g.source == game.Human {
			name = fmt.Sprintf("figure%d-%s", number, g.Domain)
		}
		people := selected(g.logs, standard, game.Human, game.Own)
		add(&ofPeople, name, standardTitle, people)
		ofPeople = append(ofPeople, r.differenceFigures("difference-"+g.Domain+own, people)...)
		add(&ofPeople, name+"-paper", title+", paper protocol", selected(g.logs, paper, game.Human))
		ofPeople = append(ofPeople, r.sweepFigures(g)...)
	}
	if timed := r.timedGroups(); len(timed) > 0 {
		caption := figures.Caption{Title: "Wall-clock time of each turn"}
		ofPeople = append(ofPeople, r.timeFigure("figure8-time", caption.Adding(r.commandsNote()), timed))
	}
	return slices.Concat(r.mirroredFigures(), ofPeople, ofSimulated)
}

// ofLogs returns a figure, yet without Draw, with what its caption must say of the logs. It also returns the logs
// that it has room for.
func (r replays) ofLogs(name string, caption figures.Caption, logs []*log) (section.Figure, []*log) {
	for _, caution := range r.humanCautions(logs) {
		caption = caption.Adding(caution)
	}
	if len(logs) > maxPanels {
		caption = caption.Adding(fmt.Sprintf("The first %d of %d conditions.", maxPanels, len(logs)))
		logs = logs[:maxPanels]
	}
	caption.Caveat = figureCaveat(logs)
	shown := func(_ *log, s *score) bool { return r.Shows(s.listener) }
	return section.Figure{Name: name, From: recipesOf(logs, shown), Caption: caption}, logs
}

func (l *log) panelTitle() string { return fmt.Sprintf("%s (n = %d)", l.Name, len(l.Interactions)) }

func (r replays) successFigure(name string, caption figures.Caption, logs []*log) section.Figure {
	caption = caption.Adding("Intervals are " + r.Percent() + ", by the bootstrap over interactions.")
	f, logs := r.ofLogs(name, caption, logs)
	f.Draw = func(caption figures.Caption) figures.Figure {
		panels := make([]figures.Panel, len(logs))
		for i, l := range logs {
			panels[i].Title = l.panelTitle()
			for _, s := range l.scores {
				panels[i].Curves = append(panels[i].Curves, r.successCurve(l, s))
			}
		}
		return figures.Success(caption, panels)
	}
	return f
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
