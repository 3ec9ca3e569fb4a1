package report

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"slices"
	"strings"

	"pragrank/figures"
	"pragrank/internal/owned"
	"pragrank/internal/recipe"
	"pragrank/section"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
)

// A page is one HTML file that needs no other, and no script: verdicts first,
// then figures, tables and provenance.
type page struct {
	Notes    []string // above everything
	Verdicts []section.Group
	Figures  []pageFigure
	Topics   []pageTopic
	Runs     []recipe.Recipe
}

type pageFigure struct {
	Name, Title string
	svg         []byte
}

// Source returns an image's attribute that holds the figure. Base64 needs no escaping.
func (f pageFigure) Source() template.HTMLAttr {
	return template.HTMLAttr(`src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString(f.svg) + `"`)
}

type pageTopic struct {
	Title  string
	Tables []section.Table
}

// page takes its pictures from the files.
func (r *Report) page(files []owned.File) page {
	p := page{Notes: r.notes(), Verdicts: section.ByVerdict(r.Claims()), Runs: byRun(r.recipes())}
	for _, t := range r.topics {
		for _, f := range t.Figures {
			svg := slices.IndexFunc(files, func(file owned.File) bool { return file.Path == figurePath(f, figures.SVG) })
			p.Figures = append(p.Figures, pageFigure{f.Name, f.Caption.Title, files[svg].Content})
		}
		if len(t.Tables) > 0 {
			p.Topics = append(p.Topics, pageTopic{t.title, t.Tables})
		}
	}
	return p
}

// byRun merges the recipes of the parts that one run left in one file.
func byRun(recipes []recipe.Recipe) (runs []recipe.Recipe) {
	for _, r := range recipes {
		i := slices.IndexFunc(runs, func(run recipe.Recipe) bool {
			return run.Name() == r.Name() && run.Command == r.Command && run.Build == r.Build && run.Machine == r.Machine
		})
		if i < 0 {
			runs = append(runs, r)
		} else {
			runs[i] = recipe.Merge([]recipe.Recipe{runs[i], r})
		}
	}
	return runs
}

func (p page) write(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"anchor": func(v section.Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
		"folded": func(t section.Table) bool { return t.Shown&section.InSummary == 0 && len(t.Rows) > 12 },
		"notRun": func(v section.Verdict) bool { return v == section.NotRun },
	}).Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}
