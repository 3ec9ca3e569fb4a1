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
		pending = append(pending, t.files(r.options.Width)...)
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
func (t topic) files(width figures.Width) (files []section.File) {
	for _, format := range figures.Formats() {
		for _, f := range t.Figures {
			files = append(files, section.File{Path: figurePath(f, format), Write: func(w io.Writer) error {
				content, err := f.Draw(f.Caption).RenderAt(format, width)
				if err == nil {
					_, err = w.Write(content)
				}
				return err
			}})
		}
	}
	for _, f := range t.Figures {
		files = append(files, section.File{Path: "figures/" + f.Name + ".txt", Write: func(w io.Writer) error {
			_, err := fmt.Fprintln(w, table.Printable(f.Draw(f.Caption).Caption().Text()))
			return err
		}}, section.File{Path: "figures/" + f.Name + ".tex", Write: func(w io.Writer) error {
			return writeFloat(w, f, width)
		}})
	}
	for _, shown := range t.Tables {
		notes, _ := recipe.Notes(shown.From)
		for _, format := range table.Formats() {
			files = append(files, tableFile(shown.Table, notes, format))
		}
	}
	return append(files, t.Files...)
}

// writeFloat writes the LaTeX that includes a figure's PDF, across both columns of a page unless it is drawn for one.
func writeFloat(w io.Writer, f section.Figure, width figures.Width) error {
	environment, caption := "figure*", f.Draw(f.Caption).Caption()
	if width <= 3.6*figures.Inch {
		environment = "figure"
	}
	_, err := fmt.Fprintf(w, `%% Needs \usepackage{graphicx}.
\begin{%[1]s}[tp]
\centering\sloppy
\includegraphics[width=\linewidth,height=0.8\textheight,keepaspectratio]{%[2]s}
\caption{%[3]s}%[4]s
\end{%[1]s}
`, environment, figurePath(f, figures.PDF), table.LaTeXProse(caption.Text()), table.LaTeXLabel("fig", f.Name))
	return err
}

func tableFile(t table.Table, notes []string, format table.Format) section.File {
	d := table.Document{Notes: notes, Tables: []table.Table{t}}
	return section.File{Path: "tables/" + t.Name + format.Extension(), Write: func(w io.Writer) error { return d.Write(w, format) }}
}

func figurePath(f section.Figure, format figures.Format) string {
	return "figures/" + f.Name + "." + string(format)
}
