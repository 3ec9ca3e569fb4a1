package report

import (
	"cmp"
	"slices"

	"pragrank/internal/distinct"
	"pragrank/section"
)

// A chapter is what the page shows under one heading.
type chapter struct {
	section.Chapter
	Findings []section.Finding
	Figures  []section.Figure
	Claims   claims
	Tables   []section.Table
}

// chapters returns them all, in the order of the paper's argument.
func (r *Report) chapters() []*chapter {
	var all []*chapter
	for _, t := range r.topics {
		of := func(named section.Chapter) *chapter {
			named = cmp.Or(named, t.chapter)
			i := slices.IndexFunc(all, func(c *chapter) bool { return c.Chapter == named })
			if i < 0 {
				i, all = len(all), append(all, &chapter{Chapter: named})
			}
			return all[i]
		}
		for _, f := range t.Findings {
			of(f.Chapter).Findings = append(of(f.Chapter).Findings, f)
		}
		for _, f := range t.Figures {
			of(f.Chapter).Figures = append(of(f.Chapter).Figures, f)
		}
		for _, c := range t.Claims {
			of(c.Chapter).Claims = append(of(c.Chapter).Claims, c)
		}
		for _, shown := range t.Tables {
			of(shown.Chapter).Tables = append(of(shown.Chapter).Tables, shown)
		}
	}
	slices.SortStableFunc(all, func(a, b *chapter) int { return cmp.Compare(a.Place, b.Place) })
	return all
}

func (c *chapter) hasResults() bool { return len(c.Findings)+len(c.Figures)+len(c.Tables) > 0 }

// claims is some claims, as the page sorts them.
type claims []section.Claim

func (all claims) where(keep func(section.Claim) bool) claims {
	return slices.DeleteFunc(slices.Clone(all), func(c section.Claim) bool { return !keep(c) })
}

func judged(c section.Claim) bool {
	return c.Verdict != section.NotRun && c.Verdict != section.NotTestable
}

// tried returns those that a run had to do with, or that no run can test.
func (all claims) tried() claims {
	return all.where(func(c section.Claim) bool { return c.Verdict != section.NotRun || c.Remark != "" })
}

// Counts returns those that are only sizes of datasets, and Main the others.
func (all claims) Counts() claims { return all.where(func(c section.Claim) bool { return c.Count }) }
func (all claims) Main() claims   { return all.where(func(c section.Claim) bool { return !c.Count }) }

// Exact returns those that were reproduced exactly, and Failed those that were not reproduced.
func (all claims) Exact() claims {
	return all.where(func(c section.Claim) bool { return c.Verdict == section.Exact })
}

func (all claims) Failed() claims {
	return all.where(func(c section.Claim) bool { return c.Verdict == section.NotReproduced })
}

// Tally groups them by verdict.
func (all claims) Tally() []section.Group { return section.ByVerdict(all) }

// Rules returns their rules, each once.
func (all claims) Rules() (rules []string) {
	for _, c := range all {
		rules = distinct.Append(rules, c.Rule)
	}
	return rules
}
