package main

import (
	"fmt"

	"pragrank/internal/table"
)

// twoWorkerTarget is the speed-up asked of a second worker.
const twoWorkerTarget = 1.7

func tables(outcomes []outcome, cores int) []table.Table {
	one := table.Table{
		Name: "one-core", Title: "One core each",
		Columns: []string{"job", "NumPy", "pragrank", "ratio", "target", "met", "our set-up"},
		Notes:   []string{"Set-up is building a listener's tables from the lexicon, once. It is outside both sides' turns."},
	}
	all := table.Table{
		Name: "all-cores", Title: fmt.Sprintf("All %d cores", cores),
		Columns: []string{"job", "NumPy", "pragrank", "ratio", "two workers over one", "target", "met"},
	}
	for _, o := range outcomes {
		var setup table.Cell
		if seconds := o.ours[1].setup; seconds > 0 {
			setup = table.Seconds(seconds)
		}
		target, met := verdict(o.ratio(1), o.target)
		one.Add(append(o.cells(1), target, met, setup)...)
		if o.parallel && cores > 1 {
			speedUp := o.ours[1].seconds / o.ours[2].seconds
			target, met := verdict(speedUp, twoWorkerTarget)
			all.Add(append(o.cells(cores), table.Decimal(speedUp, 2), target, met)...)
		}
	}
	if len(all.Rows) == 0 {
		return []table.Table{one}
	}
	return []table.Table{one, all}
}

func (o outcome) ratio(cores int) float64 { return o.numpy[cores].seconds / o.ours[cores].seconds }

func (o outcome) cells(cores int) []table.Cell {
	places := 1
	if o.ratio(cores) < 1 {
		places = 2
	}
	return []table.Cell{table.Text(o.name), table.Seconds(o.numpy[cores].seconds), table.Seconds(o.ours[cores].seconds), table.Decimal(o.ratio(cores), places)}
}

// verdict returns empty cells for a job without a target.
func verdict(ratio, goal float64) (target, met table.Cell) {
	if goal == 0 {
		return target, met
	}
	met = table.Text("yes")
	if ratio < goal {
		met = table.Text("no")
	}
	return table.Number(goal, fmt.Sprint(goal)), met
}
