package present

import (
	"pragrank/algolisp/model"
	"pragrank/figures"
	"pragrank/section"
)

const lossTitle = "Loss while training"

func (r reporter) figures() []section.Figure {
	return []section.Figure{{
		Name: "algolisp-accuracy", Draw: r.accuracyFigure,
		Caption: figures.Caption{
			Title: "From a description to a program that passes the tests",
			Note:  "Bars are " + r.Percent() + " intervals.", Caveat: r.caveat(),
		},
	}, {
		Name: "algolisp-loss", Draw: r.lossFigure,
		Caption: figures.Caption{Title: lossTitle, Note: "Compare only models with the same tokens. Of several seeds, the first is drawn.", Caveat: r.caveat()},
	}}
}

func (r reporter) accuracyFigure(caption figures.Caption) figures.Figure {
	var names []string
	for _, e := range r.rows {
		names = append(names, e.Name)
	}
	var panels []figures.Panel
	for _, split := range r.splits() {
		panel := figures.Panel{Title: split}
		for _, c := range []column{top, masked, anyOf, guided} {
			curve := figures.Curve{Name: c.heading}
			for i, row := range r.rows {
				if j := row.on(split); j != nil {
					share := j.byRecord(c.measure).share(r.Level)
					curve.Points = append(curve.Points, figures.Point{X: float64(i), Y: share.Value, Lo: share.Lo, Hi: share.Hi})
				}
			}
			panel.Curves = append(panel.Curves, curve)
		}
		panels = append(panels, panel)
	}
	solved := figures.Axis{Label: "records solved", Format: figures.FormatPercent, Covers: []float64{1}}
	return figures.DotRows(caption, solved, names, panels)
}

func (r reporter) lossFigure(caption figures.Caption) figures.Figure {
	var train, dev []figures.Curve
	for _, e := range r.rows {
		train = append(train, lossCurve(e, func(p model.Point) float64 { return p.Train }))
		dev = append(dev, lossCurve(e, func(p model.Point) float64 { return p.Dev }))
	}
	return figures.Panels(caption, []figures.Panel{{Title: "train", Curves: train}, {Title: "dev, or its held-out part", Curves: dev}}, figures.Chart{
		X:     figures.Axis{Label: "steps", Format: figures.FormatCount, Whole: true, Covers: []float64{0}},
		Y:     figures.Axis{Label: "cross-entropy (nats a token)", Format: figures.FormatDecimal, Log: true},
		Style: figures.Threads,
	})
}

func lossCurve(e row, loss func(model.Point) float64) figures.Curve {
	curve := figures.Curve{Name: e.Name}
	for _, p := range e.History.Curve {
		curve.Points = append(curve.Points, figures.Point{X: float64(p.Step), Y: loss(p)})
	}
	return curve
}
