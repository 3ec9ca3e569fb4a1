package report

import (
	"cmp"
	"html/template"
	"regexp"
	"slices"
	"strings"

	"pragrank/harness/catalog"
	"pragrank/internal/table"
	"pragrank/internal/tuned"
)

// A glossary links terms to their definitions.
type glossary struct {
	Terms []catalog.Term
	// These match any term, and any that is no everyday word. Both have it as their second group.
	every, distinctive *regexp.Regexp
}

func newGlossary(terms []catalog.Term) glossary {
	matching := func(pick func(catalog.Term) bool) *regexp.Regexp {
		var names []string
		for _, t := range terms {
			if pick(t) {
				names = append(names, regexp.QuoteMeta(t.Name))
			}
		}
		slices.SortFunc(names, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
		return regexp.MustCompile(`(^|[\s(])(` + strings.Join(names, "|") + `)\b`)
	}
	return glossary{terms, matching(func(catalog.Term) bool { return true }), matching(func(t catalog.Term) bool { return !t.Word })}
}

func anchor(name string) string { return strings.ReplaceAll(name, " ", "-") }

func link(term, text string) string {
	return `<a class="term" href="#term-` + anchor(term) + `">` + template.HTMLEscapeString(text) + `</a>`
}

// linked escapes the text, and links the first use of each term that the pattern finds.
func linked(text string, pattern *regexp.Regexp) template.HTML {
	var out strings.Builder
	text, done, seen := table.Printable(text), 0, map[string]bool{}
	for _, match := range pattern.FindAllStringSubmatchIndex(text, -1) {
		if term := text[match[4]:match[5]]; !seen[term] {
			out.WriteString(template.HTMLEscapeString(text[done:match[4]]) + link(term, term))
			done, seen[term] = match[5], true
		}
	}
	return template.HTML(out.String() + template.HTMLEscapeString(text[done:]))
}

// Names is for text in which every term is meant as one, and Prose for any other.
func (g glossary) Names(text string) template.HTML { return linked(text, g.every) }
func (g glossary) Prose(text string) template.HTML { return linked(text, g.distinctive) }

// Cell links a cell that is a term, with or without settings.
func (g glossary) Cell(text string) template.HTML {
	text = table.Printable(text)
	if base := tuned.Parse(text).Base; slices.ContainsFunc(g.Terms, func(t catalog.Term) bool { return t.Name == base }) {
		return template.HTML(link(base, text))
	}
	return template.HTML(template.HTMLEscapeString(text))
}
