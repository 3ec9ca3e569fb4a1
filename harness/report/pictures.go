package report

import (
	"context"
	"errors"

	"pragrank/figures"
	"pragrank/internal/parallel"
	"pragrank/section"
)

// phoneWidth is about that of a phone's screen, so that type keeps its size there.
const phoneWidth = 3.3 * figures.Inch

// A picture is a figure as the page shows it, in SVG.
type picture struct {
	figures.Caption
	Wide, Narrow []byte
}

// pictures returns one for each figure, by its name.
func (r *Report) pictures(ctx context.Context) (map[string]*picture, error) {
	var all []section.Figure
	pictures := map[string]*picture{}
	for _, t := range r.topics {
		for _, f := range t.Figures {
			all, pictures[f.Name] = append(all, f), &picture{}
		}
	}
	return pictures, parallel.For(ctx, r.options.Workers, len(all), func(i int) error {
		drawn := all[i].Draw(all[i].Caption)
		wide, wideErr := drawn.Render(figures.SVG)
		narrow, narrowErr := drawn.RenderAt(figures.SVG, phoneWidth)
		*pictures[all[i].Name] = picture{drawn.Caption(), wide, narrow}
		return errors.Join(wideErr, narrowErr)
	})
}
