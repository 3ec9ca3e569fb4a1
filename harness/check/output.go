package check

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"pragrank/internal/table"
	"pragrank/section"
)

const (
	// Of an absent result's metrics, which all fail alike, this many are listed.
	absentListed = 3
	// A timing is listed if it has changed by this factor.
	notableFactor = 2
)

// Verdict returns the outcome in one line.
func (o Outcome) Verdict() string {
	failed, checked := o.Counts()
	if failed > 0 {
		return fmt.Sprintf("FAIL: %d of %d metrics, against %s.", failed, checked, o.Baseline)
	}
	return fmt.Sprintf("PASS: all %d metrics, against %s.", checked, o.Baseline)
}

// Document returns the outcome for a format. Programs get every metric, as do
// people who ask for all; otherwise only failures, gains and notable timings are listed.
func (o Outcome) Document(format table.Format, all bool) table.Document {
	d := table.Document{Notes: []string{o.Verdict()}}
	d.Notes = slices.Concat(d.Notes, o.gains(), o.Notes)
	if o.Wide > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("%d trained metrics have the wide tolerance: the baseline "+
			"does not hold their values for this seed and processor.", o.Wide))
	}
	if o.Unchecked > 0 {
		d.Notes = append(d.Notes, fmt.Sprintf("The baseline lacks %d of this run's metrics, so they were not checked.", o.Unchecked))
	}
	if o.OtherBuild {
		d.Notes = append(d.Notes, "The results were computed by another build than this one.")
	}
	if format.ForPrograms() {
		d.Tables = []table.Table{o.metricTable(true)}
		return d
	}
	d.Tables = []table.Table{o.resultTable()}
	if t := o.metricTable(all); len(t.Rows) > 0 {
		d.Tables = append(d.Tables, t)
	}
	return d
}

// gains says how many metrics improved, and how to hold later runs to them.
func (o Outcome) gains() []string {
	improved := 0
	for _, r := range o.Results {
		improved += r.count(func(s Status) bool { return s == Improved })
	}
	flags := "--update"
	if o.Embedded {
		flags += " --baseline FILE"
	}
	if improved == 0 {
		return nil
	}
	note := "%d improved. To lock that in, run this again with %s, and commit the baseline."
	if failed, _ := o.Counts(); failed > 0 {
		note = "%d improved. Running this again with %s would lock in the failures too."
	}
	return []string{fmt.Sprintf(note, improved, flags)}
}

func (o Outcome) resultTable() table.Table {
	t := table.Table{
		Name: "results", Title: "Metrics checked, by result", Columns: []string{"result", "passed", "failed", "time"},
		Notes: []string{"time is the geometric mean of the run's timings over the baseline's, which may be from another machine."},
	}
	for _, r := range o.Results {
		var ratios []float64
		for _, f := range r.Findings {
			if ratio := f.timeRatio(); ratio > 0 {
				ratios = append(ratios, ratio)
			}
		}
		failed, ratio := r.count(Status.Failed), stat.GeometricMean(ratios, nil)
		t.Add(table.Text(r.Result), table.Count(r.count(gated)-failed), table.Count(failed), table.Number(ratio, fmt.Sprintf("%.2fx", ratio)))
		if r.Absent {
			t.Notes = append(t.Notes, r.Result+" is absent from the run, so its metrics fail. Run it, or limit the check with --only.")
		}
	}
	return t
}

// timeRatio returns a timing over its baseline, or NaN.
func (f Finding) timeRatio() float64 {
	if f.Unit != section.Seconds || f.Baseline <= 0 {
		return math.NaN()
	}
	return f.Now / f.Baseline
}

func (o Outcome) metricTable(all bool) table.Table {
	t := table.Table{Name: "check", Title: "Metrics against the baseline", Columns: []string{"metric", "turn", "baseline", "now", "tolerance", "status"}}
	add := func(f Finding) {
		var turn table.Cell
		if f.Turn > 0 {
			turn = table.Count(f.Turn)
		}
		t.Add(table.Text(f.Metric), turn, f.cell(f.Baseline), f.cell(f.Now), f.cell(f.Room), table.Text(string(f.Status)))
	}
	var gains, timings []Finding
	for _, r := range o.Results {
		for i, f := range r.Findings {
			switch {
			case all || f.Status.Failed() && (!r.Absent || i < absentListed):
				add(f)
			case f.Status == Improved:
				gains = append(gains, f)
			case math.Abs(math.Log(f.timeRatio())) > math.Log(notableFactor) && f.Now > 0:
				timings = append(timings, f)
			}
		}
	}
	if !all {
		t.Title = "Failures"
		rest := gains
		switch failures := len(t.Rows); {
		case failures > 0 && len(gains) > 0:
			t.Title = "Failures, then gains"
		case len(gains) > 0:
			t.Title = "Gains"
		case failures == 0: // timings would bury the others
			t.Title, rest = fmt.Sprintf("Timings that changed by more than %dx", notableFactor), timings
		}
		for _, f := range rest {
			add(f)
		}
		t.Notes = []string{"--all lists every metric."}
	}
	return t
}

// cell shows a share as metrics.csv has it, with the places that the tight tolerance needs.
func (f Finding) cell(x float64) table.Cell {
	if f.Unit == section.Seconds || f.Unit == section.Count && x == math.Trunc(x) {
		return f.Unit.Cell(x)
	}
	return table.Decimal(x, 6)
}

func (f Finding) String() string {
	where := ""
	if f.Turn > 0 {
		where = fmt.Sprint(" by turn ", f.Turn)
	}
	if math.IsNaN(f.Room) {
		return fmt.Sprintf("%s is %s: baseline %s", f.Metric, f.Status, f.cell(f.Baseline))
	}
	return fmt.Sprintf("%s is %s%s: baseline %s, now %s, tolerance %s", f.Metric, f.Status, where, f.cell(f.Baseline), f.cell(f.Now), f.cell(f.Room))
}
