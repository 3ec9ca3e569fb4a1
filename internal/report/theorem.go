package report

import (
	"context"
	"fmt"
	"strings"

	"pragrank/experiments/theorem"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
	"pragrank/stats"
)

func theoremSection(_ context.Context, run *section.Run, s *section.Section) error {
	claim := section.Claim{
		ID: "theorem", Place: "Sec. 6", Statement: "theorem: listeners without a ranking",
		Printed: table.Count(0), Verdict: section.NotRun,
		Rule: "Exact if no listener of 10,000 or more lexicons, drawn as the paper says, breaks its ranking. One violation in any run refutes it.",
	}
	files, err := section.Load[theorem.Result](run, "theorem")
	if err != nil {
		return err
	}
	for _, f := range files {
		p, err := section.Params[theorem.Params](f)
		if err != nil {
			return err
		}
		r := f.Data
		if r.Lexicons < 1 || r.Violating < 0 {
			return f.Damaged(fmt.Errorf("it has %d violating lexicons of %d", r.Violating, r.Lexicons))
		}
		bound := stats.RateBound(r.Violating, r.Lexicons, run.Level)
		s.AddTable(section.Digest, theoremTable(p, r, bound, run.Options))
		s.AddTable(section.Digest, counterexampleTable(r))

		m := s.Measure(f.Header)
		m.Setup["lexicons"] = fmt.Sprintf("%d of sizes %d to %d at p = %v, with %d listeners", p.Lexicons, p.MinSize, p.MaxSize, p.P, p.Listeners)
		m.Add(results.Counted("theorem/lexicons", r.Lexicons), results.Counted("theorem/listeners", r.Listeners),
			results.Counted("theorem/violations", r.Violations), results.Plain("theorem/rate-bound", bound, results.Number, results.Ungated),
			results.Timed("theorem/seconds", r.Seconds))

		claim.Ours, claim.Remark = table.Count(r.Violations), "This run is not at the paper's sizes."
		paper := theorem.Defaults()
		if r.Violations > 0 || p.Lexicons >= paper.Lexicons && p.Listeners >= paper.Listeners && p.MinSize == paper.MinSize && p.MaxSize == paper.MaxSize {
			claim.Verdict = section.Exact.If(r.Violations == 0)
			claim.Remark = fmt.Sprintf("Of %s listeners of %s lexicons.", table.Count(r.Listeners), table.Count(r.Lexicons))
		}
	}
	s.Claims = append(s.Claims, claim)
	return nil
}

func theoremTable(p theorem.Params, r theorem.Result, bound float64, o Options) table.Table {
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
