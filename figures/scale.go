package figures

// A ScaleRow is one domain at growing sizes. Each point's X is a number of programs.
type ScaleRow struct {
	Domain  string
	Turn    []Curve // seconds: Y the median turn, Hi the worst
	Memory  []Curve // bytes
	Setup   []Curve // seconds to distil a ranking, or to build L1's tables
	Success []Curve // shares
}

// Scale draws cost and accuracy against size: a row of panels for each measure,
// and a column for each domain.
func Scale(caption Caption, domains []ScaleRow) Figure {
	g := grid{caption: caption, columns: max(len(domains), 1), rowHeight: 118}
	measures := []struct {
		y      axis
		curves func(ScaleRow) []Curve
	}{
		{secondsAxis("turn: median, to worst"), func(r ScaleRow) []Curve { return r.Turn }},
		{axis{label: "memory", format: formatBytes, log: true}, func(r ScaleRow) []Curve { return r.Memory }},
		{secondsAxis("time to distil or set up"), func(r ScaleRow) []Curve { return r.Setup }},
		{axis{label: "success", format: formatPercent, covers: []float64{0}}, func(r ScaleRow) []Curve { return r.Success }},
	}
	for i, measure := range measures {
		for _, domain := range domains {
			c := chart{x: axis{format: formatCount, log: true}, y: measure.y, style: bars}
			c.Curves = measure.curves(domain)
			for _, curve := range domain.Turn { // a column's panels show the same sizes
				for _, p := range curve.Points {
					c.x.covers = append(c.x.covers, p.X)
				}
			}
			if i == 0 {
				c.Title = domain.Domain
			}
			if i == len(measures)-1 {
				c.x.label = "programs"
			}
			g.charts = append(g.charts, c)
		}
		shareY(g.charts[i*len(domains):])
	}
	return g.figure()
}
