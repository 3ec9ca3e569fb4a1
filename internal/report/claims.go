package report

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/internal/report/section"
	"pragrank/internal/table"
)

// Claims returns every claim, judged.
func (r *Report) Claims() []section.Claim {
	var claims []section.Claim
	for _, p := range r.parts {
		claims = append(claims, p.Claims...)
	}
	return claims
}

// ClaimsDocument returns what the claims command prints in a format.
func (r *Report) ClaimsDocument(f table.Format) table.Document {
	return table.Document{Notes: r.notes(), Tables: []table.Table{r.marked(ClaimsTable(r.Claims(), f))}}
}

// marked gives a table of the whole report its caveat.
func (r *Report) marked(t table.Table) table.Table {
	if r.quick() {
		t.Caveat = quickCaveat
	}
	return t
}

// ClaimsTable lists claims. Programs get each one's rule and remark in its
// row; people get them as numbered notes, to keep the rows short.
func ClaimsTable(claims []section.Claim, f table.Format) table.Table {
	t := table.Table{
		Name: "claims", Title: "The claims, judged",
		Columns: []string{"claim", "place", "printed", "ours", "standard", "verdict"},
		Notes:   []string{"Where the protocol matters, ours is under the paper's, and standard is ours under the standard one."},
	}
	forPrograms := f == table.CSV || f == table.JSON
	if forPrograms {
		t.Columns = append(t.Columns, "rule", "remark", "id")
	} else {
		t.Columns = append(t.Columns, "notes")
	}
	var footnotes []string
	for _, c := range claims {
		row := []table.Cell{table.Text(c.Statement), table.Text(c.Place), c.Printed, c.Ours, c.Standard, table.Text(string(c.Verdict))}
		if forPrograms {
			t.Add(append(row, table.Text(c.Rule), table.Text(c.Remark), table.Text(c.ID))...)
			continue
		}
		var marks []string
		for _, note := range slices.DeleteFunc([]string{c.Rule, c.Remark}, func(s string) bool { return s == "" }) {
			if !slices.Contains(footnotes, note) {
				footnotes = append(footnotes, note)
				t.Notes = append(t.Notes, fmt.Sprintf("(%d) %s", len(footnotes), note))
			}
			marks = append(marks, fmt.Sprint(slices.Index(footnotes, note)+1))
		}
		t.Add(append(row, table.Text(strings.Join(marks, ", ")))...)
	}
	return t
}

// verdictTable counts the verdicts, and names the claims that were not reproduced.
func (r *Report) verdictTable() table.Table {
	t := table.Table{Name: "verdicts", Title: "Verdicts on the claims", Columns: []string{"verdict", "claims"}}
	for _, group := range section.ByVerdict(r.Claims()) {
		t.Add(table.Text(string(group.Verdict)), table.Count(len(group.Claims)))
		for _, c := range group.Claims {
			if c.Verdict == section.NotReproduced {
				t.Notes = append(t.Notes, fmt.Sprintf("Not reproduced: %s (printed %s, ours %s).", c.Statement, c.Printed, c.Ours))
			}
		}
	}
	t.Notes = append(t.Notes, "`reproduce claims` gives each claim with the rule that judges it.")
	return r.marked(t)
}
