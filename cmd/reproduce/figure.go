package main

import (
	"path/filepath"
	"slices"

	"pragrank/figures"
	"pragrank/internal/atomicfile"
	"pragrank/internal/owned"
)

// mayDraw refuses if a file at stem, with the ending of one of the formats, is not a figure of ours.
func mayDraw(stem string, formats ...figures.Format) error {
	for _, format := range formats {
		if err := owned.MayReplace(stem+"."+string(format), figures.Drew); err != nil {
			return err
		}
	}
	return nil
}

// writeFigure saves a figure that is no part of a results folder's report, and its caption
// beside the formats that do not draw it.
func writeFigure(stem string, figure figures.Figure, formats ...figures.Format) error {
	if err := mayDraw(stem, formats...); err != nil {
		return err
	}
	if slices.Contains(formats, figures.PDF) {
		caption := owned.File{Path: filepath.Base(stem) + ".txt", Content: []byte(figure.Caption().Text() + "\n")}
		if err := owned.Open(filepath.Dir(stem), ".written").Write(caption); err != nil {
			return err
		}
	}
	for _, format := range formats {
		content, err := figure.Render(format)
		if err != nil {
			return err
		}
		if err := atomicfile.WriteBytes(stem+"."+string(format), content); err != nil {
			return err
		}
	}
	return nil
}
