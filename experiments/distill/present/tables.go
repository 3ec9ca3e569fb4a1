package present

import (
	"fmt"
	"slices"

	"pragrank/experiments/distill"
	"pragrank/internal/table"
	"pragrank/stats"
)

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
			pairwise, top1 := agreements(m)
			row := []table.Cell{table.Text(r.Domain), table.Text(m.Name), {}, {}, {}, {}, {}, {}}
			if m.Seeded {
				row[2] = table.Count(len(m.Runs))
			}
			if r.Dataset != nil {
				copy(row[3:], slices.Concat(spreadCells(pairwise, m.Seeded), spreadCells(top1, m.Seeded)))
			}
			if !given(m) {
				row[7] = table.Seconds(m.Seconds())
			}
			t.Add(row...)
		}
		for _, note := range notesOf(r) {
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

func notesOf(r distill.Result) []string {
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
