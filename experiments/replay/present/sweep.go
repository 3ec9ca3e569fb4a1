package present

import (
	"cmp"
	"fmt"
	"slices"

	"pragrank/figures"
	"pragrank/game"
	"pragrank/internal/distinct"
	"pragrank/internal/tuned"
	"pragrank/section"
)

// A sweep is a built-in listener at several values of one setting.
type sweep struct{ base, key string }

// place returns a listener's value of the setting, and its name without it. It is not ok for one outside the sweep.
func (s sweep) place(listener string) (value float64, rest string, ok bool) {
	name := tuned.Parse(listener)
	i := slices.IndexFunc(name.Settings, func(each tuned.Setting) bool { return each.Key == s.key })
	if name.Base != s.base || i < 0 {
		return 0, "", false
	}
	value = name.Settings[i].Value
	name.Settings = slices.Delete(name.Settings, i, i+1)
	return value, name.String(), true
}

// sweepsOf returns the sweeps among some listeners.
func sweepsOf(listeners []string) (sweeps []sweep) {
	first := map[sweep]float64{}
	for _, listener := range listeners {
		name := tuned.Parse(listener)
		for _, setting := range name.Settings {
			s := sweep{name.Base, setting.Key}
			if value, seen := first[s]; !seen {
				first[s] = setting.Value
			} else if value != setting.Value {
				sweeps = distinct.Append(sweeps, s)
			}
		}
	}
	return sweeps
}

// sweepFigures draws each sweep of a group: on people's logs, or else on the simulated ones.
func (r replays) sweepFigures(g *group) (drawn []section.Figure) {
	logs, suffix := selected(g.logs, standard, g.source), ""
	if g.second {
		suffix = "-" + string(g.source)
	}
	shown := slices.DeleteFunc(r.listenersOf(logs), func(name string) bool { return !r.Shows(name) })
	for _, s := range sweepsOf(shown) {
		swept := func(_ *log, each *score) bool { _, _, ok := s.place(each.listener); return ok }
		caption := figures.Caption{Title: fmt.Sprintf("Success of %s by %s on %s", s.base, s.key, g.title())}
		caption.Note, caption.Caveat = r.intervalNote(), figureCaveat(logs)
		if l, _ := r.Listener(s.base); l.Caution != "" && g.source == game.Human {
			caption = caption.Adding(l.Caution)
		}
		drawn = append(drawn, section.Figure{
			Name: fmt.Sprintf("sweep-%s-%s-%s%s", g.Domain, s.base, s.key, suffix), From: recipesOf(logs, swept), Caption: caption,
			Draw: func(caption figures.Caption) figures.Figure {
				var panels []figures.Panel
				for _, l := range logs {
					panels = append(panels, r.sweepPanel(l, s))
				}
				success := figures.Axis{Label: "success by the last turn", Format: figures.FormatPercent}
				setting := figures.Axis{Label: s.key, Format: figures.FormatDecimal}
				return figures.Panels(caption, panels, figures.Chart{X: setting, Y: success, Style: figures.Bars})
			},
		})
	}
	return drawn
}

// sweepPanel has a curve for each combination of the listener's other settings.
func (r replays) sweepPanel(l *log, s sweep) figures.Panel {
	panel := figures.Panel{Title: l.panelTitle()}
	for _, each := range l.scores {
		value, rest, ok := s.place(each.listener)
		if !ok || !r.Shows(each.listener) {
			continue
		}
		i := slices.IndexFunc(panel.Curves, func(c figures.Curve) bool { return c.Name == rest })
		if i < 0 {
			curve := r.Curve(rest)
			curve.Hidden = false // its points are the listeners
			i, panel.Curves = len(panel.Curves), append(panel.Curves, curve)
		}
		curve, e := &panel.Curves[i], each.success
		curve.Points = append(curve.Points, figures.Point{X: value, Y: e.Value, Lo: e.Lo, Hi: e.Hi})
		slices.SortFunc(curve.Points, func(a, b figures.Point) int { return cmp.Compare(a.X, b.X) })
	}
	return panel
}
