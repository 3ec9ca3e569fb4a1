// Package page writes a report as one HTML file that needs no other, and no script.
package page

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"strings"

	"pragrank/internal/report/section"
	"pragrank/internal/results"
)

var (
	//go:embed page.html
	layout string
	//go:embed page.css
	style string
)

// A Page is verdicts first, then figures, tables and provenance.
type Page struct {
	Notes    []string // above everything
	Verdicts []section.Group
	Figures  []Figure
	Topics   []Topic
	Results  []results.Header
}

// A Figure is a rendered one.
type Figure struct {
	Name, Title string
	SVG         []byte
}

// Source returns an image's attribute that holds the figure. Base64 needs no escaping.
func (f Figure) Source() template.HTMLAttr {
	return template.HTMLAttr(`src="data:image/svg+xml;base64,` + base64.StdEncoding.EncodeToString(f.SVG) + `"`)
}

// A Topic is one experiment's tables.
type Topic struct {
	Title  string
	Tables []section.Table
}

// Write writes the page.
func (p Page) Write(w io.Writer) error {
	t, err := template.New("page").Funcs(template.FuncMap{
		"style":  func() template.CSS { return template.CSS(style) },
		"anchor": func(v section.Verdict) string { return strings.ReplaceAll(string(v), " ", "-") },
		"folded": func(t section.Table) bool { return t.Shown&section.Summary == 0 && len(t.Rows) > 12 },
		"notRun": func(v section.Verdict) bool { return v == section.NotRun },
	}).Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}
