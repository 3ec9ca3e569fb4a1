// Package present makes the tables, metrics and claim of the theorem's check.
package present

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"pragrank/experiments/theorem"
	"pragrank/internal/table"
	"pragrank/section"
	"pragrank/stats"
)

// Chapter introduces the results on the page.
var Chapter = section.Chapter{
	ID: "theorem", Place: 6, Title: "The theorem",
	Intro: "The paper proves that after a single example, one ranking gives exactly the order of L1, and likewise for each deeper " +
		"listener (L2, L3 and so on). This looks for a counterexample among random lexicons.",
}

// Section presents the one result that there may be.
func Section(_ context.Context, results []section.Result[theorem.Result], o section.Options) (s section.Section, err error) {
	claim := section.Claim{
		ID: "theorem", Place: "Sec. 6", Statement: "theorem: listeners without a ranking",
		Printed: table.Count(0), Verdict: section.NotRun, Evidence: "theorem",
		Rule: "Exact if no listener of 10,000 or more lexicons, drawn as the paper says, breaks its ranking. " +
			"One violation in any run refutes it.",
	}
	for _, result := range results {
		r, made := result.Data, result.Recipes[0]
		p, err := section.Params[theorem.Params](made)
		if err != nil {
			return s, err
		}
		bound := stats.RateBound(r.Violating, r.Lexicons, o.Level)
		s.AddTable(section.Everywhere, theoremTable(p, r, bound, o))
		s.AddTable(section.Everywhere, counterexampleTable(r))
		lexicons := fmt.Sprintf("%d of sizes %d to %d at p = %v, with %d listeners", p.Lexicons, p.MinSize, p.MaxSize, p.P, p.Listeners)
		s.Measure(made, section.Setup{"lexicons": lexicons},
			section.Counted("theorem/lexicons", r.Lexicons),
			section.Counted("theorem/listeners", r.Listeners),
			section.Counted("theorem/violations", r.Violations),
			section.Plain("theorem/rate-bound", bound, section.Number, section.Ungated),
			section.Timed("theorem/seconds", r.Seconds))
		judge(&claim, p, r)
	}
	s.Claims = []section.Claim{claim}
	if headline, judged := headlines[claim.Verdict]; judged {
		text := fmt.Sprintf("It says that after one example, a ranking gives exactly a pragmatic listener's order. "+
			"Of %s listeners, %s broke it.", table.Count(results[0].Data.Listeners), claim.Ours)
		s.Findings = []section.Finding{{Headline: headline, Text: text, Evidence: claim.Evidence}}
	}
	return s, nil
}

var headlines = map[section.Verdict]string{
	section.Exact: "The theorem holds on random lexicons.", section.NotReproduced: "The theorem is violated.",
}

func judge(claim *section.Claim, p theorem.Params, r theorem.Result) {
	paper := theorem.Defaults()
	deviations := slices.Concat(
		// More lexicons or listeners include the paper's.
		section.Deviation("--lexicons", min(p.Lexicons, paper.Lexicons), paper.Lexicons),
		section.Deviation("--listeners", min(p.Listeners, paper.Listeners), paper.Listeners),
		section.Deviation("--min-size", p.MinSize, paper.MinSize),
		section.Deviation("--max-size", p.MaxSize, paper.MaxSize),
		section.Deviation("--p", p.P, paper.P))
	claim.Ours = table.Count(r.Violations)
	if len(deviations) > 0 && r.Violations == 0 {
		claim.Remark = deviations.Remark()
		return
	}
	claim.Verdict = section.Exact.If(r.Violations == 0)
	claim.Remark = fmt.Sprintf("Of %s listeners of %s lexicons.", table.Count(r.Listeners), table.Count(r.Lexicons))
}

func theoremTable(p theorem.Params, r theorem.Result, bound float64, o section.Options) table.Table {
	t := table.Table{
		Name: "theorem", Title: "The theorem: one ranking explains each single-example listener",
		Columns: []string{"lexicons", "listeners", "violations", "rate at most", "time"},
		Notes: []string{fmt.Sprintf("Random lexicons of %d to %d rows and columns at p = %v. The bound is one-sided, %s, on the share of lexicons with a violation.",
			p.MinSize, p.MaxSize, p.P, o.Percent())},
	}
	t.Add(table.Count(r.Lexicons), table.Count(r.Listeners), table.Count(r.Violations), table.Percent(bound, 3), table.Seconds(r.Seconds))
	return t
}

func counterexampleTable(r theorem.Result) table.Table {
	t := table.Table{Name: "counterexamples", Title: "Lexicons that violate the theorem", Columns: []string{"draw", "listener", "rows"}}
	for _, c := range r.Counterexamples {
		t.Add(table.Count(c.Lexicon), table.Text(fmt.Sprint("L", c.Listener)), table.Text(strings.Join(c.Rows, " ")))
	}
	return t
}
