package report

import (
	"bytes"
	"context"
	"fmt"
	"io"

	"pragrank/figures"
	"pragrank/internal/owned"
	"pragrank/internal/parallel"
	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

// PageFile is the name of the page in a results folder.
const PageFile = "report.html"

// Files returns all that is derived from the results: metrics.csv, tables/,
// figures/, rankings/ and the page.
func (r *Report) Files(ctx context.Context) ([]owned.File, error) {
	pending := []section.File{{Path: section.MetricsFile, Write: func(w io.Writer) error { return section.WriteMetrics(w, r.Metrics()) }}}
	for _, format := range table.Formats() {
		pending = append(pending, tableFile(r.ClaimsDocument(format).Tables[0], nil, format))
	}
	for _, t := range r.topics {
		pending = append(pending, t.files()...)
	}
	files := make([]owned.File, len(pending))
	err := parallel.For(ctx, r.options.Workers, len(pending), func(i int) (err error) {
		files[i], err = made(pending[i])
		return err
	})
	if err != nil {
		return nil, err
	}
	pictures, err := r.pictures(ctx)
	if err != nil {
		return nil, err
	}
	page, err := made(section.File{Path: PageFile, Write: r.page(files, pictures).write})
	return append(files, page), err
}

func made(f section.File) (owned.File, error) {
	var content bytes.Buffer
	if err := f.Write(&content); err != nil {
		return owned.File{}, fmt.Errorf("making %s: %w", f.Path, err)
	}
	return owned.File{Path: f.Path, Content: content.Bytes()}, nil
}

// files lists the figures format by format, so that workers seldom wait for the same one.
func (t topic) files() (files []section.File) {
	for _, format := range figures.Formats() {
		for _, f := range t.Figures {
			files = append(files, section.File{Path: figurePath(f, format), Write: func(w io.Writer) error {
				content, err := f.Draw(f.Caption).Render(format)
				if err == nil {
					_, err = w.Write(content)
				}
				return err
			}})
		}
	}
	for _, shown := range t.Tables {
		notes, _ := recipe.Notes(shown.From)
		for _, format := range table.Formats() {
			files = append(files, tableFile(shown.Table, notes, format))
		}
	}
	return append(files, t.Files...)
}

func tableFile(t table.Table, notes []string, format table.Format) section.File {
	d := table.Document{Notes: notes, Tables: []table.Table{t}}
	return section.File{Path: "tables/" + t.Name + format.Extension(), Write: func(w io.Writer) error { return d.Write(w, format) }}
}

func figurePath(f section.Figure, format figures.Format) string {
	return "figures/" + f.Name + "." + string(format)
}
