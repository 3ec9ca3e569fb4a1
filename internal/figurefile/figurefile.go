// Package figurefile saves a figure that is no part of a results folder's report.
package figurefile

import (
	"context"

	"pragrank/figures"
	"pragrank/internal/atomicfile"
	"pragrank/internal/parallel"
)

// Write saves f in every format, each at stem with that format's ending.
func Write(ctx context.Context, stem string, f figures.Figure) error {
	formats := figures.Formats()
	return parallel.For(ctx, 0, len(formats), func(i int) error {
		data, err := f.Render(formats[i])
		if err != nil {
			return err
		}
		return atomicfile.WriteBytes(stem+"."+string(formats[i]), data)
	})
}
