package report

import (
	"context"
	"fmt"
	"io"
	"regexp"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/figures"
	"pragrank/internal/report/section"
	"pragrank/internal/results"
	"pragrank/internal/table"
	"pragrank/ranking"
	"pragrank/stats"
)

func distillSection(_ context.Context, run *section.Run, s *section.Section) error {
	files, err := section.Load[distill.Result](run, "distill")
	if err != nil {
		return err
	}
	var all []distill.Result
	for _, f := range files {
		if err := validateDistill(f.Data); err != nil {
			return f.Damaged(err)
		}
		all = append(all, f.Data)
		measureDistill(f.Data, s.Measure(f.Header))
		s.Files = append(s.Files, rankingFiles(f)...)
	}
	s.AddTable(section.Digest, datasetTable(all))
	s.AddTable(section.Printed, agreementTable(all))
	if slices.ContainsFunc(all, func(r distill.Result) bool { return len(annealings(r)) > 0 }) {
		s.Figures = append(s.Figures, section.Figure{
			Name: "annealing", Caption: figures.Caption{Title: "Annealing: swaps in each window of draws", Note: "It has converged when the curve is flat; cycles keep it above zero."},
			Draw: func(c figures.Caption) figures.Figure { return figures.Swaps(c, all) },
		})
	}
	return nil
}

func validateDistill(r distill.Result) error {
	fileName := regexp.MustCompile(`^[a-z]+$`)
	for _, m := range r.Methods {
		if len(m.Runs) == 0 || slices.ContainsFunc(m.Runs, func(a distill.Attempt) bool {
			return a.Scores != nil && (len(a.Scores) != len(r.Programs) || !fileName.MatchString(m.Name))
		}) {
			return fmt.Errorf("%q is not a ranking of its programs", m.Name)
		}
	}
	return nil
}

func annealings(r distill.Result) []distill.Annealing {
	var all []distill.Annealing
	for _, m := range r.Methods {
		for _, a := range m.Runs {
			if a.Annealing != nil {
				all = append(all, *a.Annealing)
			}
		}
	}
	return all
}

// rankingFiles names the first seed's ranking DOMAIN-METHOD.csv, and numbers the others.
func rankingFiles(f results.File[distill.Result]) []section.File {
	var files []section.File
	for _, m := range f.Data.Methods {
		for i, a := range m.Runs {
			name := m.Name
			if i > 0 {
				name += fmt.Sprint("-", i+1)
			}
			if a.Scores != nil {
				files = append(files, section.File{Path: results.RankingFile(f.Domain, name), Domain: f.Domain,
					Write: func(w io.Writer) error { return ranking.Write(w, f.Data.Programs, a.Scores) }})
			}
		}
	}
	return files
}

// attempts is a method's measurements, one for each seed.
type attempts struct{ pairwise, top1, seconds []float64 }

func attemptsOf(m distill.Method) attempts {
	var all attempts
	for _, a := range m.Runs {
		all.pairwise, all.top1 = append(all.pairwise, a.Pairwise), append(all.top1, a.Top1)
		if a.Scores != nil {
			all.seconds = append(all.seconds, a.Seconds)
		}
	}
	return all
}

func measureDistill(r distill.Result, m *section.Measured) {
	prefix := "distill/" + r.Domain + "/"
	if d := r.Dataset; d != nil {
		m.Setup["dataset"] = fmt.Sprint("N = ", d.Length)
		m.Add(results.Counted(prefix+"dataset/records", d.Records), results.Counted(prefix+"dataset/prefixes", d.Prefixes),
			results.Counted(prefix+"dataset/entries", d.Entries), results.Timed(prefix+"dataset/seconds", d.Seconds),
			results.Plain(prefix+"dataset/contradicted", d.Contradicted, results.Share, results.Exact),
			results.Plain(prefix+"dataset/agreement-bound", d.Bound, results.Share, results.Exact))
	}
	for _, method := range r.Methods {
		a := attemptsOf(method)
		if r.Dataset != nil {
			m.Add(agreementMetric(prefix+method.Name+"/pairwise", method, a.pairwise), agreementMetric(prefix+method.Name+"/top1", method, a.top1))
		}
		if len(a.seconds) > 0 {
			m.Add(results.Timed(prefix+method.Name+"/seconds", stats.SpreadOf(a.seconds).Mean))
		}
	}
}

func agreementMetric(name string, method distill.Method, values []float64) results.Metric {
	m := results.Plain(name, stats.SpreadOf(values).Mean, results.Share, results.Exact)
	switch {
	case method.Seeded:
		m.Gate, m.Seeds = results.Trained, slices.Collect(slices.Chunk(values, 1))
	case method.Runs[0].Scores == nil && method.Name != "released":
		m.Gate = results.Ungated // a user's ranking may well get better by agreeing less
	}
	return m
}

func datasetTable(all []distill.Result) table.Table {
	t := table.Table{
		Name: "dataset", Title: "Algorithm 1's dataset, and how far its cycles limit any ranking",
		Columns: []string{"domain", "N", "records", "prefixes", "entries", "time", "contradicted", "best agreement"},
		Notes: []string{"contradicted is the share of L1's pairwise preferences whose opposite occurs too. " +
			"No ranking can keep more of them than best agreement; longer cycles may keep the best one lower."},
	}
	for _, r := range all {
		if d := r.Dataset; d != nil {
			t.Add(table.Text(r.Domain), table.Count(d.Length), table.Count(d.Records), table.Count(d.Prefixes), table.Count(d.Entries),
				table.Seconds(d.Seconds), table.Percent(d.Contradicted, 1), table.Percent(d.Bound, 1))
			if d.Sampled {
				t.Notes = append(t.Notes, "For "+r.Domain+" both are estimated from a sample of the programs.")
			}
		}
	}
	return t
}

func agreementTable(all []distill.Result) table.Table {
	t := table.Table{
		Name: "agreement", Title: "Each ranking's agreement with L1 over the dataset, and its time to distil",
		Columns: []string{"domain", "ranking", "seeds", "pairwise", "pairwise sd", "top-1", "top-1 sd", "to distil"},
		Notes:   []string{"Means over seeds, with their standard deviation. A time includes building the dataset, where the method needs it."},
	}
	for _, r := range all {
		for _, m := range r.Methods {
			a := attemptsOf(m)
			row := []table.Cell{table.Text(r.Domain), table.Text(m.Name), {}, {}, {}, {}, {}, {}}
			if m.Seeded {
				row[2] = table.Count(len(m.Runs))
			}
			if r.Dataset != nil {
				copy(row[3:], slices.Concat(spreadCells(a.pairwise, m.Seeded), spreadCells(a.top1, m.Seeded)))
			}
			if len(a.seconds) > 0 {
				row[7] = table.Seconds(stats.SpreadOf(a.seconds).Mean)
			}
			t.Add(row...)
		}
		for _, note := range distillNotes(r) {
			if !slices.Contains(t.Notes, note) {
				t.Notes = append(t.Notes, note)
			}
		}
	}
	return t
}

func spreadCells(values []float64, seeded bool) []table.Cell {
	spread := stats.SpreadOf(values)
	if seeded && spread.N == 1 {
		return []table.Cell{table.Percent(spread.Mean, 1), table.Text("not measured")}
	}
	return []table.Cell{table.Percent(spread.Mean, 1), table.Percent(spread.SD, 2)}
}

func distillNotes(r distill.Result) []string {
	var notes []string
	for _, m := range r.Methods {
		if m.Settings != "" {
			notes = append(notes, m.Name+": "+m.Settings+".")
		}
	}
	if slices.ContainsFunc(annealings(r), func(a distill.Annealing) bool { return !a.Converged }) {
		notes = append(notes, "On "+r.Domain+" the cap on draws stopped anneal before it converged; see the figure annealing.")
	}
	for _, left := range r.LeftOut {
		notes = append(notes, fmt.Sprintf("On %s, %s was left out: %s.", r.Domain, left.Method, left.Reason))
	}
	return notes
}
