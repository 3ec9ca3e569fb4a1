package report

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"slices"
	"sync"

	"pragrank/figures"
	"pragrank/internal/report/derived"
	"pragrank/internal/report/page"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
)

// PageFile is the name of the page in a results folder.
const PageFile = "report.html"

// Write brings the folder's derived files up to date: metrics.csv, tables/,
// figures/, rankings/ and the page. It draws only the figures whose results or
// options have changed, and removes only stale files that it wrote itself.
func (r *Report) Write(ctx context.Context, folder *results.Folder) error {
	update := derived.Begin(folder.Dir)
	err := update.Make(ctx, r.run.Workers, slices.Concat(r.tableFiles(), r.costlyFiles())...)
	if err == nil {
		err = update.Make(ctx, 1, written(PageFile, func(w io.Writer) error { return r.writePage(w, update) }))
	}
	return update.Finish(err)
}

func written(path string, write func(io.Writer) error) derived.File {
	return derived.File{Path: path, Content: func() ([]byte, error) {
		var b bytes.Buffer
		err := write(&b)
		return b.Bytes(), err
	}}
}

func (r *Report) tableFiles() []derived.File {
	files := []derived.File{written(results.MetricsFile, func(w io.Writer) error { return results.WriteMetrics(w, r.Metrics()) })}
	for _, f := range table.Formats() {
		for _, t := range slices.Concat(r.document(section.Filed).Tables, r.ClaimsDocument(f).Tables) {
			files = append(files, written("tables/"+t.Name+f.Extension(), func(w io.Writer) error { return table.Write(w, f, t) }))
		}
	}
	return files
}

func figurePath(f section.Figure, format figures.Format) string {
	return "figures/" + f.Name + "." + string(format)
}

// costlyFiles lists the figures format by format, so that workers seldom wait for the same one.
func (r *Report) costlyFiles() []derived.File {
	byFormat := make([][]derived.File, len(figures.Formats()))
	var others []derived.File
	for _, p := range r.parts {
		for _, f := range p.Figures {
			figure := sync.OnceValue(func() figures.Figure { return f.Draw(f.Caption) })
			for i, format := range figures.Formats() {
				byFormat[i] = append(byFormat[i], derived.File{
					Path: figurePath(f, format), Key: r.key(p.sources(f.Domain)),
					Content: func() ([]byte, error) { return figure().Render(format) },
				})
			}
		}
		for _, f := range p.Files {
			file := written(f.Path, f.Write)
			file.Key = r.key(p.sources(f.Domain))
			others = append(others, file)
		}
	}
	return append(slices.Concat(byFormat...), others...)
}

// key changes whenever a figure of these results could.
func (r *Report) key(sources []results.Stored) string {
	h := sha256.New()
	fmt.Fprintln(h, results.Build(), r.run.Level, r.run.Resamples, r.run.CI, r.run.Horizon)
	for _, f := range sources {
		h.Write(f.Digest[:])
	}
	return fmt.Sprintf("%.12x", h.Sum(nil))
}

func (r *Report) writePage(w io.Writer, update *derived.Update) error {
	content := page.Page{Notes: r.notes(), Verdicts: section.ByVerdict(r.Claims())}
	for _, p := range r.parts {
		for _, f := range p.Figures {
			svg, err := update.Read(figurePath(f, figures.SVG))
			if err != nil {
				return err
			}
			content.Figures = append(content.Figures, page.Figure{Name: f.Name, Title: f.Caption.Title, SVG: svg})
		}
		if len(p.Tables) > 0 {
			content.Topics = append(content.Topics, page.Topic{Title: p.title, Tables: p.Tables})
		}
		for _, f := range p.files {
			content.Results = append(content.Results, f.Header)
		}
	}
	return content.Write(w)
}
