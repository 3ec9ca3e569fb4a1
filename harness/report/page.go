package report

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"path"
	"slices"
	"strings"

	"pragrank/harness/catalog"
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

// A page is one HTML file that needs no other, and no script. It opens with the user's
// own results, or else with the findings on the paper, and then follows the paper's argument.
type page struct {
	glossary
	Notes    []string // that qualify everything
	OnInputs []string
	Yours    *chapter
	Findings []section.Finding // on the paper
	Main     []section.Figure  // the figures of the main result
	Claims   claims            // the paper's, if any was judged
	Chapters []*chapter
	Runs     []recipe.Recipe

	Pictures map[string]*picture
	Files    map[string][]byte
}

// page takes its downloads from the files.
func (r *Report) page(files []owned.File, pictures map[string]*picture) page {
	p := page{glossary: newGlossary(catalog.Glossary()), Notes: r.warnings(), Runs: byRun(r.recipes()), Pictures: pictures, Files: map[string][]byte{}}
	p.OnInputs, _ = recipe.Notes(r.recipes())
	for _, f := range files {
		p.Files[f.Path] = f.Content
	}
	chapters := r.chapters()
	for _, c := range chapters {
		if !c.OtherSource {
			p.Claims = append(p.Claims, c.Claims...)
		}
	}
	if !slices.ContainsFunc(p.Claims, judged) {
		p.Claims = nil
	}
	for _, c := range chapters {
		// What no run can test is of interest only beside what was tested.
		if c.Claims = c.Claims.tried(); p.Claims == nil && !c.OtherSource {
			c.Claims = c.Claims.where(func(claim section.Claim) bool { return claim.Verdict == section.NotRun })
		}
		switch {
		case c.Chapter == section.Yours:
			p.Yours = c
		case c.hasResults() || len(c.Claims) > 0 && !c.OtherSource:
			p.add(c)
		}
	}
	return p
}

// add moves a chapter's findings to the head of the page, and shows its main figures there too.
func (p *page) add(c *chapter) {
	p.Findings, c.Findings = append(p.Findings, c.Findings...), nil
	p.Main = append(p.Main, slices.DeleteFunc(slices.Clone(c.Figures), func(f section.Figure) bool { return !f.Main })...)
	p.Chapters = append(p.Chapters, c)
}

// embed returns an attribute whose address holds the content. Base64 needs no escaping.
func embed(attribute, mediaType string, content []byte) template.HTMLAttr {
	return template.HTMLAttr(attribute + `="data:` + mediaType + ";base64," + base64.StdEncoding.EncodeToString(content) + `"`)
}

// HasTable reports whether the page has the named table.
func (p page) HasTable(name string) bool { return p.Files["tables/"+name+".csv"] != nil }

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
		"anchor": anchor, "base": path.Base, "embed": embed, "fields": strings.Fields,
		"page": func() page { return p },
	}).Parse(layout)
	if err != nil {
		return err
	}
	return t.Execute(w, p)
}
