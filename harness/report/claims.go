package report

import (
	"fmt"
	"slices"
	"strings"

	"pragrank/internal/recipe"
	"pragrank/internal/table"
	"pragrank/section"
)

// Claims returns every claim, judged.
func (r *Report) Claims() []section.Claim {
	var claims []section.Claim
	for _, p := range r.topics {
		claims = append(claims, p.Claims...)
	}
	return claims
}

// ClaimsDocument returns what the claims command prints in a format.
func (r *Report) ClaimsDocument(f table.Format) table.Document {
	list := claimsWithNotes
	if f.ForPrograms() {
		list = claimsInFull
	}
	return table.Document{Notes: r.notes(), Tables: []table.Table{r.marked(list(r.Claims()))}}
}

// marked gives a table of the whole report its caveat.
func (r *Report) marked(t table.Table) table.Table {
	if recipe.AnyQuick(r.recipes()) {
		t.Caveat = quickCaveat
	}
	return t
}

// ClaimRows lists claims without their rules and remarks.
func ClaimRows(claims []section.Claim) table.Table {
	t := table.Table{
		Name: "claims", Title: "The claims, judged",
		Columns: []string{"claim", "place", "printed", "ours", "standard", "verdict"},
		Notes: []string{"A value of Figures 5 to 7 is a listener's success. " +
			"Where the protocol matters, ours is under the paper's, and standard is ours under the standard one."},
	}
	for _, c := range claims {
		t.Add(table.Text(c.Statement), table.Text(c.Place), c.Printed, c.Ours, c.Standard, table.Label(string(c.Verdict)))
	}
	return t
}

// claimsInFull has each claim's rule and remark in its row, for programs.
func claimsInFull(claims []section.Claim) table.Table {
	t := ClaimRows(claims)
	t.Columns = append(t.Columns, "rule", "remark", "id")
	for i, c := range claims {
		t.Rows[i] = append(t.Rows[i], table.Text(c.Rule), table.Text(c.Remark), table.Text(c.ID))
	}
	return t
}

// claimsWithNotes has the rules and remarks as numbered notes, to keep the rows short.
func claimsWithNotes(claims []section.Claim) table.Table {
	t := ClaimRows(claims)
	t.Columns = append(t.Columns, "notes")
	numbers := map[string]int{}
	for i, c := range claims {
		var marks []string
		for _, note := range slices.DeleteFunc([]string{c.Rule, c.Remark}, func(s string) bool { return s == "" }) {
			if numbers[note] == 0 {
				numbers[note] = len(numbers) + 1
				t.Notes = append(t.Notes, fmt.Sprintf("(%d) %s", numbers[note], note))
			}
			marks = append(marks, fmt.Sprint(numbers[note]))
		}
		t.Rows[i] = append(t.Rows[i], table.Label(strings.Join(marks, ",")))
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
				t.Notes = append(t.Notes, fmt.Sprintf("Not reproduced: %s, %s (printed %s, ours %s).", c.Place, c.Statement, c.Printed, c.Ours))
			}
		}
	}
	t.Notes = append(t.Notes, "`reproduce claims` gives each claim with the rule that judges it.")
	return r.marked(t)
}
